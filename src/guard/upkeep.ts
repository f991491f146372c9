import { causeOf } from '../config/errors.ts';
import type { NewRecord } from '../store/records.ts';
import { prune } from '../store/retention.ts';
import type { Store } from '../store/store.ts';
import type { Guard } from './guard.ts';

const CACHED_PAGES = 100;
const TIDY_MILLISECONDS = 10_000;

/** The work on the store that no call waits for. A failure is reported once, and stops nothing. */
export class Upkeep {
  private nextTidy = 0;
  private lastProblem: string | undefined;

  constructor(
    private readonly guard: Guard,
    private readonly report: (problem: string) => void,
  ) {}

  /** Opens the store while nothing waits for it yet. A gateway seldom reads a page twice, so it keeps few. */
  start(): void {
    this.attempt(({ database }) => database.run(`PRAGMA cache_size = ${CACHED_PAGES}`));
  }

  /** To be called a few times a second. */
  step(): void {
    this.attempt((store) => {
      const { database } = store;
      if (database.wasRemoved()) {
        database.close();
        this.start();
        this.report(
          `the store ${database.file} was removed while in use; a new one begins, without its records and pins`,
        );
      }
      this.guard.flush({ goesOn: true });
      if (Date.now() >= this.nextTidy) this.tidy(store);
    });
  }

  record(record: NewRecord): void {
    this.attempt(({ chain }) => chain.append(record));
  }

  /** For the end of a process. Where hooks are all that ever run, this is when the store is tidied. */
  finish(): void {
    this.attempt((store) => {
      this.guard.flush();
      this.tidy(store);
      store.database.shortenLog();
    });
  }

  private tidy(store: Store): void {
    if (!store.database.isOpen) return;
    store.approvals.removeExpired();
    store.marks.removeExpired();
    this.nextTidy = prune(store, this.guard.config.audit) ? 0 : Date.now() + TIDY_MILLISECONDS;
  }

  private attempt(work: (store: Store) => void): void {
    try {
      if (this.guard.store) work(this.guard.store);
    } catch (error) {
      const problem = causeOf(error);
      if (problem !== this.lastProblem) this.report(problem);
      this.lastProblem = problem;
    }
  }
}
