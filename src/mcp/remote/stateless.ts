import type { Message } from '../envelope.ts';
import { rawParam } from '../glance.ts';
import { encodeHeader, HEADER_MISMATCH, META_PREFIX, StatelessHeaders } from '../stateless-headers.ts';
import { Connection, type Wire } from './connection.ts';
import { type Outcome, rpcErrorIn } from './outcome.ts';
import type { Post } from './post.ts';

const MOST_PAGES = 100;
const LISTING_KEYS = ['protocolVersion', 'clientCapabilities', 'clientInfo'].map((key) => META_PREFIX + key);

/** The revisions with no handshake, where each request stands alone. */
export class Stateless {
  readonly headers = new StatelessHeaders();
  private readonly connection: Connection;

  constructor(private readonly wire: Wire) {
    this.connection = new Connection(wire);
  }

  async send(post: Post, message: Message): Promise<Outcome | undefined> {
    const sent = this.headersOf(message);
    const outcome = await this.connection.post(post, sent);
    const isMismatch = outcome?.status === 400 && rpcErrorIn(outcome.line)?.code === HEADER_MISMATCH;
    if (!isMismatch || message.method !== 'tools/call') return outcome;
    // A client may call from a list that it kept, and then the schema has never passed through here.
    await this.listTools(message);
    const mended = this.headersOf(message);
    return JSON.stringify(mended) === JSON.stringify(sent) ? outcome : this.connection.post(post, mended);
  }

  private headersOf(message: Message): Record<string, string> {
    const headers: Record<string, string> = {};
    for (const [name, value] of this.headers.of(message)) headers[name] = encodeHeader(value);
    return headers;
  }

  private async listTools(call: Message): Promise<void> {
    const meta = LISTING_KEYS.flatMap((key) => {
      const value = rawParam(call, '_meta', key);
      return value ? `"${key}":${value}` : [];
    });
    let cursor: string | undefined;
    for (let page = 0; page === 0 || (cursor !== undefined && page < MOST_PAGES); page++) {
      const from = cursor === undefined ? '' : `"cursor":${JSON.stringify(cursor)},`;
      const post = this.wire.privatePost('tools/list', `{${from}"_meta":{${meta}}}`);
      if (post.message) await this.send(post, post.message);
      const { document, result } = post.answer ?? {};
      cursor = document?.string(document.member(result, 'nextCursor'));
    }
  }
}
