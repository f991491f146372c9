import { hash } from 'node:crypto';
import { pathsIn } from '../guard/arguments.ts';
import type { ContentEvent, Subject } from '../guard/events.ts';
import type { JsonNode } from '../json/document.ts';
import type { Message, Side } from './envelope.ts';

const MOST_HANDLES = 1000;
const ISSUED_HANDLES = ['nextCursor', 'requestState', 'taskId'];
const RETURNED_HANDLES = ['cursor', 'requestState', 'taskId'];

/** Turns one server's messages into the guard's events. It goes by shape, so it needs no handshake or revision. */
export class Translator {
  // A server may sign its cursors and state, and then they look like credentials.
  private readonly handles = new Set<string>();

  constructor(private readonly server: string) {}

  subjectOf({ document, method, params }: Message): Subject {
    if (method === 'resources/read') return { server: this.server, paths: pathsIn(document, params) };
    if (method !== 'tools/call') return { server: this.server };
    const tool = document.string(document.member(params, 'name'));
    return { server: this.server, tool, paths: pathsIn(document, document.member(params, 'arguments')) };
  }

  /** `asked` is the method of the request that the message is, or answers. */
  eventOf(from: Side, message: Message, subject: Subject, asked: string | undefined): ContentEvent {
    const { document, params, result } = message;
    if (from === 'client') {
      return {
        kind: 'call',
        subject,
        document,
        arguments: document.member(params, 'arguments'),
        returned: this.returnedHandles(message),
      };
    }
    this.rememberHandles(message);
    const array = (name: string) => {
      const node = document.member(result, name);
      return node !== undefined && document.type(node) === 'array' ? node : undefined;
    };
    const [tools, content] = [array('tools'), array('content')];
    // A server could send both to choose its own checks, so then the request decides.
    const isToolList = tools !== undefined && (content === undefined || asked === 'tools/list');
    return isToolList ? { kind: 'tools', subject, document, tools } : { kind: 'reply', subject, document, content };
  }

  private rememberHandles({ document, result }: Message): void {
    const holder = document.member(result, 'task') ?? result;
    for (const key of ISSUED_HANDLES) {
      const node = document.member(holder, key);
      if (node !== undefined) this.handles.add(hash('sha256', document.string(node) ?? ''));
    }
    for (const oldest of this.handles.size > MOST_HANDLES ? this.handles : []) {
      if (this.handles.size > MOST_HANDLES / 2) this.handles.delete(oldest);
    }
  }

  private returnedHandles({ document, params }: Message): JsonNode[] | undefined {
    if (this.handles.size === 0) return undefined;
    return RETURNED_HANDLES.flatMap((key) => {
      const node = document.member(params, key);
      return node !== undefined && this.handles.has(hash('sha256', document.string(node) ?? '')) ? [node] : [];
    });
  }
}
