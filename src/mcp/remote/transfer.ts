import type { IncomingHttpHeaders } from 'node:http';
import type { Transform } from 'node:stream';
import { createParser, type EventSourceParser } from 'eventsource-parser';
import type { Dispatcher } from 'undici';
import { tooLargeCause } from '../../config/errors.ts';
import type { Config } from '../../config/schema.ts';
import { CODECS } from '../../scan/decode/codecs.ts';
import { asLine } from '../lines.ts';
import { networkCause } from './network.ts';
import type { Outcome } from './outcome.ts';
import type { Stopper } from './stopper.ts';

export interface Receiver {
  head?(headers: IncomingHttpHeaders): void;
  /** `line` is missing where the event has no data. */
  event(type: string, line: Buffer | undefined, id: string | undefined): void;
  retry(milliseconds: number): void;
}

/** The bytes of unfinished messages in all of a process's responses. */
export interface Budget {
  used: number;
  limits(): Config['limits'];
}

// Room for an event's field names.
const EVENT_OVERHEAD = 16;
const REFUSAL_MILLISECONDS = 5000;
const LINE_FEED = 0x0a;
const STOPPED = new Error('stopped');
const BYTE_ORDER_MARK = '\xef\xbb\xbf';

/** Reads one HTTP response: an event stream as it arrives, and any other body whole. */
export class Transfer implements Dispatcher.DispatchHandler {
  private readonly outcome: Outcome = { status: 0, headers: {}, isStream: false };
  private readonly parts: Buffer[] = [];
  private controller: Dispatcher.DispatchController | undefined;
  private decoder: Transform | undefined;
  private parser: EventSourceParser | undefined;
  private timer: NodeJS.Timeout | undefined;
  private held = 0;
  private unfed = '';
  private endsInReturn = false;
  private isOver = false;

  constructor(
    private readonly stopper: Stopper,
    private readonly receiver: Receiver | undefined,
    private readonly budget: Budget,
    private readonly resolve: (outcome: Outcome) => void,
  ) {
    stopper.running = this;
  }

  abort(): void {
    this.finish(STOPPED);
  }

  resume(): void {
    (this.decoder ?? this.controller)?.resume();
  }

  onRequestStart(controller: Dispatcher.DispatchController): void {
    this.controller = controller;
    if (this.stopper.isStopped || this.isOver) controller.abort(STOPPED);
  }

  onResponseStart(_controller: unknown, status: number, headers: IncomingHttpHeaders): void {
    if (status < 200) return;
    this.outcome.status = status;
    this.outcome.headers = headers;
    // Sluice asks for no compression, since it holds up events. Some gateways compress all the same.
    const coding = String(headers['content-encoding']).toLowerCase();
    this.decoder = CODECS.get(coding)
      ?.stream()
      .on('data', (chunk) => this.read(chunk))
      .on('drain', () => this.controller?.resume())
      .on('error', (error) => this.finish(error));
    if (status >= 300) {
      // The status says enough, so a body that never ends is not waited for.
      this.timer = setTimeout(() => this.finish(), REFUSAL_MILLISECONDS);
      return;
    }
    this.receiver?.head?.(headers);
    if (coding === 'zstd' && !this.decoder) {
      this.outcome.failure = 'it compresses with zstd, which needs Node 22.15 or later';
      this.abort();
      return;
    }
    this.outcome.isStream = /^text\/event-stream/i.test(headers['content-type'] ?? '');
    if (this.outcome.isStream) this.parser = this.newParser();
  }

  onResponseData(controller: Dispatcher.DispatchController, chunk: Buffer): void {
    if (!this.decoder) this.read(chunk);
    else if (!this.decoder.write(chunk)) controller.pause();
  }

  onResponseEnd(): void {
    this.controller = undefined;
    this.finishOnceRead();
  }

  onResponseError(_controller: unknown, error: Error): void {
    this.finishOnceRead(error);
  }

  /** What arrived before a connection broke may still be in the decoder, and may be the answer. */
  private finishOnceRead(error?: Error): void {
    if (!this.decoder || this.isOver) this.finish(error);
    else this.decoder.once('end', () => this.finish(error)).end();
  }

  private read(chunk: Buffer): void {
    if (this.isOver) return;
    const { max_message_bytes: longest, max_buffered_bytes: most } = this.budget.limits();
    this.hold(chunk.length);
    if (this.parser) this.feed(this.parser, chunk);
    else if (this.held > longest) this.overflow();
    else this.parts.push(chunk);
    const room = Math.max(most, 2 * longest);
    if (this.budget.used > room && this.held > 0)
      this.overflow(`the answers on their way exceed the limit of ${room} bytes (limits.max_buffered_bytes)`);
    if (this.stopper.flow.isPaused && !this.isOver) {
      (this.decoder ?? this.controller)?.pause();
      this.stopper.flow.paused.add(this);
    }
  }

  /** Latin-1 maps each byte to itself, so the parser hands back the very bytes, however characters were split. */
  private feed(parser: EventSourceParser, chunk: Buffer): void {
    if (chunk.length === 0) return;
    // A carriage return alone ends a line too, but the parser would wait to see whether a line feed follows.
    const text = this.unfed + chunk.toString('latin1', Number(this.endsInReturn && chunk[0] === LINE_FEED));
    this.endsInReturn = text.endsWith('\r');
    // The parser knows the mark only in one piece.
    this.unfed = BYTE_ORDER_MARK.startsWith(text) ? text : '';
    if (!this.unfed) parser.feed(this.endsInReturn ? `${text}\n` : text);
  }

  private newParser(): EventSourceParser {
    const longest = this.budget.limits().max_message_bytes;
    return createParser({
      maxBufferSize: longest + EVENT_OVERHEAD,
      onEvent: ({ event = 'message', data, id }) => {
        this.hold(-this.held);
        if (data.length > longest) this.overflow();
        if (!this.isOver) this.receiver?.event(event, lineOf(data), id);
      },
      onComment: (comment) => this.hold(-Math.min(this.held, comment.length + EVENT_OVERHEAD)),
      onRetry: (milliseconds) => this.receiver?.retry(milliseconds),
      onError: ({ type }) => type === 'max-buffer-size-exceeded' && this.overflow(),
    });
  }

  private hold(bytes: number): void {
    this.held += bytes;
    this.budget.used += bytes;
  }

  private overflow(sharedCause?: string): void {
    if (this.isOver) return;
    this.outcome.exceeded = sharedCause ? 'buffer' : 'message';
    this.outcome.failure = sharedCause ?? tooLargeCause('a message', this.budget.limits().max_message_bytes);
    this.abort();
  }

  private finish(error?: Error): void {
    if (this.isOver) return;
    this.isOver = true;
    const { outcome, controller } = this;
    if (error) {
      outcome.wasSent = controller !== undefined && outcome.status === 0;
      outcome.failure ??= networkCause(error, outcome.wasSent || outcome.status !== 0);
    } else if (!this.parser) outcome.line = asLine(this.parts);
    clearTimeout(this.timer);
    this.decoder?.destroy();
    this.hold(-this.held);
    this.stopper.release(this);
    controller?.abort(STOPPED);
    this.resolve(outcome);
  }
}

/** An event's data as a line, in one copy. Folded data is rare, and takes the way of a body. */
function lineOf(data: string): Buffer | undefined {
  if (!data.startsWith('{') || data.includes('\n')) return asLine([Buffer.from(data, 'latin1')]);
  const line = Buffer.allocUnsafe(data.length + 1);
  line[line.write(data, 'latin1')] = LINE_FEED;
  return line;
}
