import { setTimeout as sleep } from 'node:timers/promises';
import type { Config } from '../config/schema.ts';
import type { CallEvent, FaultEvent, ReplyEvent, Subject } from '../guard/events.ts';
import type { Verdict } from '../guard/findings.ts';
import type { Guard } from '../guard/guard.ts';
import type { Question } from '../guard/questions.ts';
import { type RequestParts, requestEvent, type WebCall } from '../guard/web/events.ts';
import { WebMemory } from '../guard/web/memory.ts';
import { Batch } from './batch.ts';
import { Refusal, Unreadable } from './failure.ts';
import { Stats } from './stats.ts';

const POLL_MILLISECONDS = 100;
// Other gateways wait for the store while a batch is scanned.
const MOST_BATCHED_BYTES = 2048;
const HOW_TO_PASS_UNREAD = 'Tell the user, who can let it through unread with an exception for this rule and host.';

/** Whoever waits for a verdict. A hold ends when it has gone. */
export interface Client {
  readonly destroyed: boolean;
}

/** Asks the guard, waits out a hold, and throws a refusal. */
export class Gate {
  readonly stats = new Stats();
  private readonly memory = new WebMemory();
  private readonly batch: Batch;

  constructor(private readonly guard: Guard) {
    this.batch = new Batch(guard);
  }

  get config(): Config {
    return this.guard.config;
  }

  call(parts: RequestParts): WebCall {
    return requestEvent(parts, this.memory, this.guard.redactor);
  }

  /** Gives the event's edited document, if there is one. */
  async pass(event: CallEvent | ReplyEvent, client?: Client): Promise<Buffer | undefined> {
    const isSmallCall = event.kind === 'call' && event.document.text.length <= MOST_BATCHED_BYTES;
    let verdict = this.counted(isSmallCall ? await this.batch.judge(event) : this.guard.judge(event));
    if (verdict.type === 'hold' && verdict.question && client) {
      verdict = (await this.answerTo(verdict.question, client)) ?? verdict;
    }
    if (verdict.type === 'pass') return undefined;
    if (verdict.type === 'edit') return verdict.bytes;
    throw this.refusal(event.kind, verdict);
  }

  /** Records how a call that has passed ends, where no response tells the guard. */
  async carryOut<Result>({ subject }: WebCall, client: Client, work: () => Promise<Result>): Promise<Result> {
    try {
      const result = await work();
      this.guard.noteOutcome(subject, 'ok');
      return result;
    } catch (error) {
      const isWithheld = error instanceof Refusal && error.direction === 'response';
      this.guard.noteOutcome(subject, isWithheld ? 'withheld' : client.destroyed ? 'cancelled' : 'error');
      throw error;
    }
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
    const verdict = this.counted(this.guard.judge({ kind: 'fault', subject, direction, fault, cause, forwardable }));
    if (verdict.type !== 'refuse') return undefined;
    return this.refusal(direction, { ...verdict, advice: verdict.advice || (forwardable ? HOW_TO_PASS_UNREAD : '') });
  }

  private counted(verdict: Verdict): Verdict {
    this.stats.noteFindings(verdict.findings);
    return verdict;
  }

  /** A client that has gone leaves the approval for its retry. */
  private async answerTo(question: Question, client: Client): Promise<Verdict | undefined> {
    const deadline = performance.now() + this.config.approvals.wait_seconds * 1000;
    while (performance.now() < deadline) {
      await sleep(POLL_MILLISECONDS);
      const verdict = client.destroyed ? undefined : this.guard.answerTo(question);
      if (verdict || client.destroyed) return verdict;
    }
    return undefined;
  }

  private refusal(kind: 'call' | 'reply', verdict: Verdict & { type: 'refuse' | 'hold' }): Refusal {
    const { type, findings, reason, advice } = verdict;
    const { rule } = findings.find(({ action }) => action === (type === 'hold' ? 'ask' : 'block')) ?? findings[0];
    this.stats.noteRefusal(rule);
    return new Refusal(kind === 'call' ? 'request' : 'response', rule, reason, advice);
  }
}
