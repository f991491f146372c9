import { entryAnswered, type Glance, rawParam } from '../glance.ts';
import { HttpClient } from './http-client.ts';
import { HttpError } from './http-error.ts';
import type { Reply } from './reply.ts';

interface Asked {
  readonly reply: Reply;
  /** The ids of this POST that have had no answer. */
  readonly open: Set<string>;
  /** The answers so far, if it is a batch. */
  readonly batch: Buffer[] | undefined;
  readonly progressToken: string | undefined;
}

const MOST_WAITING_BYTES = 1 << 20;

/** A client with a session of its own, as in the revisions with a handshake. */
export class SessionClient extends HttpClient {
  private readonly asked = new Map<string, Asked>();
  private stream: Reply | undefined;
  /** What the server said while no stream was open to carry it. */
  private readonly waiting: Buffer[] = [];
  private waitingBytes = 0;
  private isGreeted = false;

  /** `abandon` is called if the handshake comes to nothing. */
  constructor(private readonly abandon: () => void) {
    super();
  }

  take(line: Buffer, glances: readonly Glance[], reply: Reply): void {
    const ids = glances.flatMap(({ kind, id }) => (kind === 'request' && id !== undefined ? id : []));
    // The answers could not be told apart.
    const taken = ids.find((id) => this.asked.has(id));
    if (taken) throw new HttpError(400, 'its id belongs to a request that is still open', { id: taken });
    const [{ line: first, message }] = glances;
    const progressToken = rawParam(message, '_meta', 'progressToken');
    const asked = { reply, open: new Set(ids), batch: first === line ? undefined : [], progressToken };
    for (const id of ids) this.asked.set(id, asked);
    if (ids.length > 0) {
      this.keep(reply, () => this.isGreeted || this.abandon());
      if (!this.stream?.isOpen) this.flushTo(reply);
    }
    this.say(line);
    if (ids.length === 0) reply.finish();

    const cancelled = message?.method === 'notifications/cancelled' && rawParam(message, 'requestId');
    if (cancelled) this.settle(cancelled);
  }

  /** Takes a GET. A new stream replaces the old, which may have died unseen. */
  listen(reply: Reply): void {
    this.stream?.finish();
    this.stream = reply;
    this.keep(reply);
    reply.startStream();
    this.flushTo(reply);
  }

  protected route({ kind, id, line, message }: Glance, about = ''): void {
    if (kind === 'response') {
      this.isGreeted ||= message === undefined || message.result !== undefined;
      if (id !== undefined) this.settle(id, line);
      return;
    }
    // Beside an open request, a message stays in order with the answer.
    const token = rawParam(message, 'progressToken');
    const open = [...this.asked.values()].filter(({ reply }) => reply.isOpen && reply.canStream);
    const own = token ? open.find(({ progressToken }) => progressToken === token) : undefined;
    const beside = own ?? open.find((asked) => asked.open.has(about)) ?? open.at(-1);
    const reply = beside?.reply ?? this.stream;
    if (reply?.isOpen) {
      reply.send(line);
      return;
    }
    this.waiting.push(line);
    this.waitingBytes += line.length;
    while (this.waitingBytes > MOST_WAITING_BYTES && this.waiting.length > 1)
      this.waitingBytes -= this.waiting.shift()?.length ?? 0;
  }

  /** A cancelled request has no answer. */
  private settle(answeredId: string, answer?: Buffer): void {
    const [id, asked] = entryAnswered(this.asked, answeredId) ?? [];
    if (id === undefined || !asked) return;
    const { reply, open, batch } = asked;
    this.asked.delete(id);
    open.delete(id);
    if (answer) batch?.push(answer);
    if (open.size > 0) return;
    if (!answer && reply.canStream && reply.isOpen) reply.startStream();
    reply.finish(batch?.length ? Buffer.from(`[${batch.map((line) => line.toString().trim())}]\n`) : answer);
  }

  private flushTo(reply: Reply): void {
    if (!reply.canStream) return;
    for (const line of this.waiting.splice(0)) reply.send(line);
    this.waitingBytes = 0;
  }
}
