import type { End, Inbox } from '../ends.ts';
import { type Glance, glancesAt } from '../glance.ts';
import type { Reply } from './reply.ts';

/** The client's end of a relay, where the client is a run of HTTP requests. */
export abstract class HttpClient implements End {
  /** Each reply looks after its own slow reader. */
  readonly unread = 0;
  protected readonly replies = new Set<Reply>();
  private lastSeen = performance.now();
  private inbox!: Inbox;
  private resumed: { promise: Promise<void>; resolve(): void } | undefined;
  isClosed = false;

  /** How long no request or stream has been open. */
  get idleMilliseconds(): number {
    return this.replies.size > 0 ? 0 : performance.now() - this.lastSeen;
  }

  /** Set while the server cannot keep up. */
  get ready(): Promise<void> | undefined {
    return this.resumed?.promise;
  }

  /** Takes a POST, and answers it through `reply`. */
  abstract take(line: Buffer, glances: readonly Glance[], reply: Reply): void;

  start(inbox: Inbox): void {
    this.inbox = inbox;
  }

  write(line: Buffer, about?: string): void {
    for (const glance of glancesAt('server', line)) this.route(glance, about);
  }

  setPaused(isPaused: boolean): void {
    this.resumed?.resolve();
    this.resumed = undefined;
    if (!isPaused || this.isClosed) return;
    let resolve = () => {};
    const promise = new Promise<void>((done) => {
      resolve = done;
    });
    this.resumed = { promise, resolve };
  }

  close(): void {
    this.isClosed = true;
    this.setPaused(false);
    for (const reply of this.replies) reply.finish();
  }

  protected abstract route(glance: Glance, about?: string): void;

  protected say(line: Buffer): void {
    this.lastSeen = performance.now();
    this.inbox.together(() => this.inbox.line(line));
  }

  protected keep(reply: Reply, closed?: () => void): void {
    this.replies.add(reply);
    reply.response.once('close', () => {
      this.replies.delete(reply);
      this.lastSeen = performance.now();
      closed?.();
    });
  }
}
