import { setTimeout as sleep } from 'node:timers/promises';
import type { Config } from '../config/schema.ts';
import type { CallEvent, FaultEvent, ReplyEvent, Subject } from '../guard/events.ts';
import type { Verdict } from '../guard/findings.ts';
import type { Guard } from '../guard/guard.ts';
import { type RequestParts, requestEvent, type WebCall } from '../guard/web/events.ts';
import { WebMemory } from '../guard/web/memory.ts';
import { Refusal } from './failure.ts';
import { Stats } from './stats.ts';

const POLL_MILLISECONDS = 100;

/** A body that cannot be inspected. */
export class Unreadable extends Error {
  constructor(
    readonly fault: 'too-large' | 'overloaded' | 'undecodable',
    cause: string,
  ) {
    super(cause);
  }
}

/** Whoever waits for a verdict. A hold ends when it has gone. */
export interface Client {
  readonly destroyed: boolean;
}

/** Asks the guard, waits out a hold, and throws a refusal. */
export class Gate {
  readonly stats = new Stats();
  private readonly memory = new WebMemory();
  private scannedUnder: Config | undefined;

  constructor(private readonly guard: Guard) {}

  get config(): Config {
    return this.guard.config;
  }

  call(parts: RequestParts): WebCall {
    if (this.scannedUnder !== this.config) this.memory.forgetClean();
    this.scannedUnder = this.config;
    return requestEvent({ ...parts, memory: this.memory });
  }

  /** Gives the event's edited document, if there is one. */
  async pass(event: CallEvent | ReplyEvent, client?: Client): Promise<Buffer | undefined> {
    const verdict = this.judge(event);
    if (verdict.type === 'pass') return undefined;
    if (verdict.type === 'edit') return verdict.bytes;
    if (verdict.type === 'hold' && client && (await this.isApproved(verdict, client))) return undefined;
    throw this.refusal(event.kind, verdict);
  }

  /** Returns where the config lets such a body go on unread. Any other error is thrown again. */
  passUnread(error: unknown, subject: Subject, direction: FaultEvent['direction']): void {
    const failure = error instanceof Unreadable ? this.refusalOfUnread(error, subject, direction, true) : error;
    if (failure) throw failure;
  }

  refusalOfUnread(
    { fault, message: cause }: Unreadable,
    subject: Subject,
    direction: FaultEvent['direction'],
    forwardable = false,
  ): Refusal | undefined {
    const verdict = this.judge({ kind: 'fault', subject, direction, fault, cause, forwardable });
    return verdict.type === 'refuse' ? this.refusal(direction, verdict) : undefined;
  }

  private judge(event: CallEvent | ReplyEvent | FaultEvent): Verdict {
    const verdict = this.guard.judge(event);
    this.stats.noteFindings(verdict.findings);
    return verdict;
  }

  private async isApproved(_verdict: Verdict, client: Client): Promise<boolean> {
    const deadline = performance.now() + this.config.approvals.wait_seconds * 1000;
    while (performance.now() < deadline && !client.destroyed) await sleep(POLL_MILLISECONDS);
    return false;
  }

  private refusal(kind: 'call' | 'reply', verdict: Verdict & { type: 'refuse' | 'hold' }): Refusal {
    const { type, findings, reason, advice } = verdict;
    const { rule } = findings.find(({ action }) => action === (type === 'hold' ? 'ask' : 'block')) ?? findings[0];
    this.stats.noteRefusal(rule);
    return new Refusal(kind === 'call' ? 'request' : 'response', rule, reason, advice);
  }
}
