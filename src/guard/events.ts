import type { JsonDocument, JsonNode } from '../json/document.ts';

/** Whom an event concerns. Exceptions are matched against it. */
export interface Subject {
  readonly server: string;
  readonly tool?: string;
  /** The files that the call names. */
  readonly paths?: readonly string[];
}

/** Anything that the agent sends out. */
export interface CallEvent {
  readonly kind: 'call';
  readonly subject: Subject;
  readonly document: JsonDocument;
  readonly arguments?: JsonNode;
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
}

export interface ToolListEvent {
  readonly kind: 'tools';
  readonly subject: Subject;
  readonly document: JsonDocument;
  /** The array of definitions. */
  readonly tools: JsonNode;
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
