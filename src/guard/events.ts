import type { JsonDocument, JsonNode } from '../json/document.ts';
import type { WebRequest, WebResponse } from './web/events.ts';

/** Whom an event concerns. Exceptions are matched against it. A call and its reply share one object. */
export interface Subject {
  readonly server: string;
  /** What the server's pins are kept under, where it has any. */
  readonly identity?: string;
  readonly tool?: string;
  /** The files that the call names. */
  readonly paths?: readonly string[];
  /** The folders that the server serves: the client's roots, or else those of its command. */
  readonly served?: readonly string[];
}

/** Anything that the agent sends out. */
export interface CallEvent {
  readonly kind: 'call';
  readonly subject: Subject;
  readonly document: JsonDocument;
  readonly arguments?: JsonNode;
  /** Whether it runs a tool, reads a resource or makes a web request. Those are recorded, and subject to policy. */
  readonly isAction?: boolean;
  /** Where its relative paths start, if not in Sluice's own working folder. */
  readonly cwd?: string;
  /** Whether its text is sure to stay on this machine, as that of a client's built-in write or sub-agent prompt is. */
  readonly staysLocal?: boolean;
  /** Set where the client asks its user about a hold, so Sluice opens no question of its own. `unattended`: it would not. */
  readonly asker?: 'client' | 'unattended';
  readonly web?: WebRequest;
}

/** Anything that comes back to the agent. */
export interface ReplyEvent {
  readonly kind: 'reply';
  readonly subject: Subject;
  readonly document: JsonDocument;
  /** An array of content blocks, to which a notice for the model can be added. */
  readonly content?: JsonNode;
  /** The result or parameters, whose text blocks the model reads as one text. */
  readonly body?: JsonNode;
  /** Whether giving the model instructions is its purpose, as it is a prompt's. */
  readonly instructs?: boolean;
  /** Whether it is the server's first word, which may hold its `instructions`. */
  readonly isGreeting?: boolean;
  /** The call that it answers, where this guard was not the one to judge that. */
  readonly call?: CallEvent;
  /** Whether the call failed. */
  readonly failed?: boolean;
  /** Whether it reaches the model as it is whatever the verdict, so that a finding can only be a warning. */
  readonly isDelivered?: boolean;
  /** Whether it can be delivered or withheld, but not edited, so that what would be masked or cut out withholds it. */
  readonly isFixed?: boolean;
  readonly web?: WebResponse;
}

export interface ToolListEvent {
  readonly kind: 'tools';
  readonly subject: Subject;
  readonly document: JsonDocument;
  /** The array of definitions. */
  readonly tools: JsonNode;
  /** Set where it is the server's own list, which is pinned: whether more of it is to come. */
  readonly page?: 'partial' | 'last';
}

/** A message that cannot be inspected, or that breaks its protocol. */
export interface FaultEvent {
  readonly kind: 'fault';
  readonly subject: Subject;
  readonly direction: 'call' | 'reply';
  readonly fault: string;
  readonly cause: string;
  /** Whether the entrance could pass it on, should the config only warn. */
  readonly forwardable: boolean;
}

export type ContentEvent = CallEvent | ReplyEvent | ToolListEvent;
export type GuardEvent = ContentEvent | FaultEvent;
