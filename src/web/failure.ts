import { causeOf, tooLargeCause } from '../config/errors.ts';

/** An answer that Sluice gives in place of the origin's. */
export class Failure extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }

  static from(error: unknown): Failure {
    if (error instanceof Failure) return error;
    return new Failure(502, `Sluice got no complete answer from the origin: ${causeOf(error)}`);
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

/** A body that cannot be inspected. */
export class Unreadable extends Error {
  constructor(
    readonly fault: 'too-large' | 'too-deep' | 'overloaded' | 'undecodable',
    cause: string,
  ) {
    super(cause);
  }
}

export function tooLarge(what: string, limit: number): Unreadable {
  return new Unreadable('too-large', tooLargeCause(what, limit));
}
