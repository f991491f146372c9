import type { GuardEvent } from '../guard/events.ts';
import type { Verdict } from '../guard/findings.ts';
import type { Guard } from '../guard/guard.ts';

/** Judges the requests that arrive together in one transaction, since a commit costs more than a small one's scan. */
export class Batch {
  private events: GuardEvent[] = [];
  private verdicts: Promise<Verdict[]> | undefined;

  constructor(private readonly guard: Guard) {}

  /** Settles once the event's record has been committed. */
  async judge(event: GuardEvent): Promise<Verdict> {
    const index = this.events.push(event) - 1;
    this.verdicts ??= new Promise((resolve) => setImmediate(resolve)).then(() => this.judgeAll());
    return (await this.verdicts)[index];
  }

  private judgeAll(): Verdict[] {
    const { guard, events } = this;
    this.events = [];
    this.verdicts = undefined;
    const judgeEach = () => events.map((event) => guard.judge(event));
    if (events.length === 1 || !guard.store) return judgeEach();
    try {
      return guard.store.database.transaction(judgeEach);
    } catch {
      // Nothing was recorded. Asked one by one, the guard meets the store's failure itself and says what follows.
      return judgeEach();
    }
  }
}
