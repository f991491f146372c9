import type { Store } from '../../store/store.ts';
import { type Survey, survey } from '../tuning/groups.ts';

// A survey reads every finding, so surveys get about a tenth of the time at most.
const REST_FACTOR = 10;

/** The tuning survey, for a page that asks every second. */
export class Surveys {
  private latest: { result: Promise<Survey>; staleAt: number } | undefined;

  constructor(private readonly store: Store) {}

  get(): Promise<Survey> {
    if (this.latest && Date.now() < this.latest.staleAt) return this.latest.result;
    const start = Date.now();
    const latest = {
      staleAt: Infinity,
      result: survey(this.store).finally(() => {
        latest.staleAt = start + (Date.now() - start) * REST_FACTOR;
      }),
    };
    this.latest = latest;
    return latest.result;
  }

  forget(): void {
    this.latest = undefined;
  }
}
