import type { ServerResponse } from 'node:http';
import { errorMessage, INVALID_REQUEST } from '../errors.ts';

interface Details {
  readonly id?: string;
  readonly code?: number;
  readonly headers?: Record<string, string>;
}

/** A request that reaches no session. */
export class HttpError extends Error {
  constructor(
    private readonly status: number,
    reason: string,
    private readonly details: Details = {},
  ) {
    super(`Sluice cannot take this request: ${reason}.`);
  }

  sendTo(response: ServerResponse): void {
    const { id, code = INVALID_REQUEST, headers } = this.details;
    if (!response.headersSent) response.writeHead(this.status, { 'content-type': 'application/json', ...headers });
    response.end(errorMessage(id, code, this.message));
  }
}
