import { type ActivityFilter, activityBetween } from '../../store/activity.ts';
import type { Pending } from '../../store/approvals.ts';
import type { AuditRecord } from '../../store/records.ts';
import type { Store } from '../../store/store.ts';

const MOST_ROWS = 1000;
// Few enough records that a key pressed meanwhile is not kept waiting.
const STEP = 20_000;

/** The newest rows and the totals. Each call does a little of the work, so a long record delays nothing. */
export class Feed {
  /** Newest first. */
  rows: AuditRecord[] = [];
  waiting: Pending[] = [];
  isLocked = false;
  filter: ActivityFilter = { view: 'all', text: '' };
  /** By verdict. */
  readonly totals = { call: new Map<string, number>(), finding: new Map<string, number>() };
  private head: number;
  // Each of the two has covered the ids after the first number, through the second.
  private counted: [number, number];
  private listed: [number, number];

  /** `first` is the id that it starts after. */
  constructor(
    private readonly store: Store,
    private readonly first = 0,
  ) {
    this.head = store.chain.head().id;
    this.counted = [this.head, this.head];
    this.listed = [this.head, this.head];
  }

  get isFiltered(): boolean {
    return this.filter.view !== 'all' || this.filter.text !== '';
  }

  get isCounting(): boolean {
    return this.counted[0] > this.first || this.counted[1] < this.head;
  }

  get isSearching(): boolean {
    return this.listed[0] > this.first && this.rows.length < MOST_ROWS;
  }

  /** Whether there are records newer than the rows. */
  get isBehind(): boolean {
    return this.listed[1] < this.head;
  }

  setFilter(change: Partial<ActivityFilter>): void {
    this.filter = { ...this.filter, ...change };
    this.restart();
    this.searchBack();
  }

  /** While `isPaused`, no newer rows are taken. */
  refresh(isPaused: boolean): void {
    const { database, chain, approvals } = this.store;
    if (database.wasRemoved()) throw database.failure('was removed');
    this.head = chain.head().id;
    this.waiting = approvals.pending();
    this.isLocked = this.store.isLocked;
    if (!isPaused && this.head - this.listed[1] > STEP) this.restart();
    if (!isPaused && this.isBehind) {
      this.rows = [...this.between(this.listed[1], this.head, MOST_ROWS), ...this.rows].slice(0, MOST_ROWS);
      this.listed[1] = this.head;
    }
    this.searchBack();
  }

  countOn(): void {
    const [after, through] = this.counted;
    if (through < this.head) {
      this.counted[1] = Math.min(this.head, through + STEP);
      this.count(through, this.counted[1]);
    } else if (after > this.first) {
      this.counted[0] = Math.max(this.first, after - STEP);
      this.count(this.counted[0], after);
    }
  }

  private restart(): void {
    this.rows = [];
    this.listed = [this.head, this.head];
  }

  private searchBack(): void {
    if (!this.isSearching) return;
    const [through] = this.listed;
    this.listed[0] = Math.max(this.first, through - STEP);
    this.rows = this.rows.concat(this.between(this.listed[0], through, MOST_ROWS - this.rows.length));
  }

  private between(after: number, through: number, count: number): AuditRecord[] {
    return activityBetween(this.store.database, { after, through }, this.filter, count);
  }

  private count(after: number, through: number): void {
    for (const { kind, verdict, count } of this.store.audit.totals({ after, through }))
      this.totals[kind].set(verdict, (this.totals[kind].get(verdict) ?? 0) + count);
  }
}
