import type { IncomingHttpHeaders } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Receiver } from './transfer.ts';

const FIRST_DELAY_MILLISECONDS = 250;
const LONGEST_DELAY_MILLISECONDS = 30_000;
const LONGEST_RETRY_MILLISECONDS = 3_600_000;
// A connection that lasted this long did its job, though it brought no message.
const STEADY_MILLISECONDS = 5000;

/** One stream of messages over all the connections that carry it: where it has got to, and when to try again. */
export class EventStream implements Receiver {
  lastId: string | undefined;
  /** How many connections in a row have come to nothing. */
  misses = 0;
  onEndpoint: (() => void) | undefined;
  namedEndpoint = false;
  private retryMilliseconds: number | undefined;
  private openedAt = Number.POSITIVE_INFINITY;
  private hasMoved = false;

  constructor(
    private readonly receive: (line: Buffer) => void,
    private readonly opened?: (headers: IncomingHttpHeaders) => void,
  ) {}

  get headers(): Record<string, string> {
    return this.lastId
      ? { accept: 'text/event-stream', 'last-event-id': this.lastId }
      : { accept: 'text/event-stream' };
  }

  head(headers: IncomingHttpHeaders): void {
    this.openedAt = Date.now();
    this.opened?.(headers);
  }

  event(type: string, line: Buffer | undefined, id: string | undefined): void {
    if (id !== undefined && id !== this.lastId) this.hasMoved = true;
    this.lastId = id ?? this.lastId;
    if (line && type === 'message') this.receive(line);
    this.namedEndpoint ||= type === 'endpoint' && this.onEndpoint !== undefined;
    if (this.namedEndpoint) this.onEndpoint?.();
  }

  retry(milliseconds: number): void {
    this.retryMilliseconds = Math.min(milliseconds, LONGEST_RETRY_MILLISECONDS);
  }

  /** Waits as long as the server asked, and longer after each miss. */
  async pause(): Promise<void> {
    const wasUseful = this.hasMoved || Date.now() - this.openedAt > STEADY_MILLISECONDS;
    this.misses = wasUseful ? 0 : this.misses + 1;
    this.hasMoved = false;
    this.openedAt = Number.POSITIVE_INFINITY;
    const backOff = Math.min(FIRST_DELAY_MILLISECONDS * 2 ** this.misses, LONGEST_DELAY_MILLISECONDS);
    await sleep(Math.max(this.retryMilliseconds ?? backOff, wasUseful ? 0 : backOff));
  }
}
