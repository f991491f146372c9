import { type ServerResponse, STATUS_CODES } from 'node:http';
import type { Duplex } from 'node:stream';
import { causeOf } from '../config/errors.ts';

/** An answer that Sluice gives in place of the origin's. */
export class Failure extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }

  static from(error: unknown): Failure {
    return error instanceof Failure
      ? error
      : new Failure(502, `Sluice got no answer from the origin: ${causeOf(error)}`);
  }

  get headers(): Record<string, string> {
    return {};
  }

  toJSON(): object {
    return { error: this.message };
  }
}

export class Refusal extends Failure {
  constructor(
    readonly direction: 'request' | 'response',
    readonly rule: string,
    readonly reason: string,
    readonly advice: string,
  ) {
    const what = direction === 'request' ? 'refused this request' : 'sent this request, and withheld its response';
    super(403, `Sluice ${what}: ${reason}. ${advice}`.trimEnd());
  }

  // Clients drop the body of a refused CONNECT, and some show its headers.
  override get headers(): Record<string, string> {
    return { 'x-sluice-rule': encodeURI(this.rule) };
  }

  // npm and most SDKs show the member `error`, and nothing else.
  override toJSON(): object {
    return { error: this.message, blocked: true, rule: this.rule, reason: this.reason, advice: this.advice };
  }
}

export function sendJson(response: ServerResponse, status: number, value: unknown, headers = {}): void {
  const body = `${JSON.stringify(value)}\n`;
  response.writeHead(status, STATUS_CODES[status], { ...headers, ...jsonHeaders(body) }).end(body);
}

export function sendFailure(response: ServerResponse, error: unknown): void {
  const failure = Failure.from(error);
  // Half a body must not pass for a whole one.
  if (response.headersSent) response.socket?.destroySoon();
  else sendJson(response, failure.status, failure, failure.headers);
}

/** For a connection that the HTTP server has let go of. */
export function closeWithFailure(socket: Duplex, error: unknown): void {
  const failure = Failure.from(error);
  const body = `${JSON.stringify(failure)}\n`;
  const headers = Object.entries({ ...failure.headers, ...jsonHeaders(body), connection: 'close' }).flat();
  socket.resume().end(Buffer.concat([responseHead(failure.status, headers), Buffer.from(body)]));
}

export function responseHead(status: number, headers: readonly string[]): Buffer {
  const lines = headers.map((text, at) => (at % 2 === 0 ? `${text}: ` : `${text}\r\n`));
  return Buffer.from(`HTTP/1.1 ${status} ${STATUS_CODES[status] ?? ''}\r\n${lines.join('')}\r\n`, 'latin1');
}

function jsonHeaders(body: string): Record<string, string> {
  return {
    'content-type': 'application/json; charset=utf-8',
    'content-length': String(Buffer.byteLength(body)),
    'cache-control': 'no-store',
    'x-content-type-options': 'nosniff',
  };
}
