import type { Duplex, Readable } from 'node:stream';
import { Agent, buildConnector, type Dispatcher } from 'undici';
import type { Headers } from '../guard/web/events.ts';
import { hostOf } from '../scan/url/hosts.ts';
import type { Dial } from './dialler.ts';

const MOST_QUEUED_BYTES = 256 * 1024;
export const MOST_HEADER_BYTES = 128 * 1024;

export interface Outgoing {
  readonly target: URL;
  readonly path: string;
  readonly method: string;
  /** Names and values in turn. */
  readonly headers: string[];
  readonly body?: Buffer | Readable;
  readonly upgrade?: string;
}

/** Requests to origins, over connections that are kept open. */
export class Upstream {
  private readonly agent: Agent;

  constructor(dial: Dial) {
    // Said outright, so that NODE_TLS_REJECT_UNAUTHORIZED cannot switch it off.
    const secure = buildConnector({ rejectUnauthorized: true });
    this.agent = new Agent({
      // A model may think for many minutes, and a stream may be quiet for longer. The client decides when to give up.
      headersTimeout: 0,
      bodyTimeout: 0,
      maxHeaderSize: MOST_HEADER_BYTES,
      connect(options, done) {
        const origin = new URL(`${options.protocol}//${options.host}`);
        dial(origin)
          .then((httpSocket) => {
            if (origin.protocol === 'http:') done(null, httpSocket);
            else secure({ ...options, hostname: hostOf(origin), httpSocket }, done);
          })
          .catch((error) => done(error, null));
      },
    });
  }

  send({ target, path, method, headers, body, upgrade }: Outgoing): Answer {
    const answer = new Answer();
    this.agent.dispatch({ origin: target.origin, path, method, headers, body, upgrade }, answer);
    return answer;
  }

  close(): Promise<void> {
    return this.agent.destroy();
  }
}

/** An origin's response, read at the client's pace. A stream for each would cost a small page more than its scan. */
export class Answer implements Dispatcher.DispatchHandler, AsyncIterator<Buffer> {
  status = 0;
  statusText = '';
  headers: Headers = {};
  rawHeaders: string[] = [];
  /** Set where the origin has switched protocols. */
  socket: Duplex | undefined;
  private controller: Dispatcher.DispatchController | undefined;
  private queue: Buffer[] = [];
  private queued = 0;
  private hasEnded = false;
  private error: Error | undefined;
  private wake: (() => void) | undefined;

  /** Settles when the status and headers are there. */
  async started(): Promise<void> {
    while (this.status === 0) await this.change();
  }

  async next(): Promise<IteratorResult<Buffer>> {
    while (this.queue.length === 0) {
      if (this.hasEnded) return { done: true, value: undefined };
      await this.change();
    }
    const value = this.queue.shift() as Buffer;
    this.queued -= value.length;
    if (this.queued === 0) this.controller?.resume();
    return { done: false, value };
  }

  abort(reason?: Error): void {
    if (this.hasEnded) return;
    this.error ??= reason ?? new Error('the client has gone');
    this.controller?.abort(this.error);
    this.wake?.();
  }

  onRequestStart(controller: Dispatcher.DispatchController): void {
    this.controller = controller;
    if (this.error) controller.abort(this.error);
  }

  onResponseStart(controller: Dispatcher.DispatchController, status: number, headers: Headers, text = ''): void {
    if (status < 200 && !this.socket) return;
    this.status = status;
    this.statusText = text;
    this.headers = headers;
    this.rawHeaders = (controller.rawHeaders as Buffer[]).map((bytes) => bytes.toString('latin1'));
    // It may give the length of the body that it stands for, which undici then misses.
    this.hasEnded ||= status === 304;
    this.wake?.();
  }

  onRequestUpgrade(controller: Dispatcher.DispatchController, status: number, headers: Headers, socket: Duplex): void {
    this.socket = socket.on('error', () => {});
    this.hasEnded = true;
    this.onResponseStart(controller, status, headers);
  }

  onResponseData(controller: Dispatcher.DispatchController, chunk: Buffer): void {
    if (chunk.length === 0) return;
    this.queue.push(chunk);
    this.queued += chunk.length;
    if (this.queued > MOST_QUEUED_BYTES) controller.pause();
    this.wake?.();
  }

  onResponseEnd(): void {
    this.hasEnded = true;
    this.wake?.();
  }

  onResponseError(_controller: Dispatcher.DispatchController, error: Error): void {
    this.error ??= error;
    this.wake?.();
  }

  private change(): Promise<void> {
    if (this.error) throw this.error;
    return new Promise((resolve) => {
      this.wake = resolve;
    });
  }
}
