import type { FindingDetail, NewRecord } from '../store/records.ts';

type FindingRecord = NewRecord & { readonly detail: FindingDetail };

const WINDOW_MILLISECONDS = 10_000;
const MOST_COPIES = 5;
const MOST_DISTINCT = 1000;

/** Keeps a finding that comes again and again as a few records and a count, so that it cannot push the rest out. */
export class Floods {
  private readonly seen = new Map<string, { id: number; record: FindingRecord; copies: number; repeats: number }>();
  private windowEnd = 0;

  /** Returns the id of the record that stands for this very finding, if one does. */
  admit(record: FindingRecord, append: () => number): number | undefined {
    if (this.seen.size === 0) this.windowEnd = Date.now() + WINDOW_MILLISECONDS;
    const { rule, server, tool, verdict, detail } = record;
    const exact = JSON.stringify([rule, server, tool, verdict, detail.fingerprint]);
    // A flood that varies its text is counted by its rule.
    const key =
      this.seen.has(exact) || this.seen.size < MOST_DISTINCT ? exact : JSON.stringify([rule, server, verdict]);
    const earlier = this.seen.get(key);
    if (earlier?.copies === MOST_COPIES) {
      earlier.repeats += record.count ?? 1;
      return key === exact ? earlier.id : undefined;
    }
    const id = append();
    this.seen.set(key, { id, record, copies: (earlier?.copies ?? 0) + 1, repeats: 0 });
    return id;
  }

  /** The repeats, once their window is over or the process ends. */
  counts(isLast: boolean): NewRecord[] {
    if (!isLast && Date.now() < this.windowEnd) return [];
    const counts = [...this.seen.values()].flatMap(({ record, repeats }) =>
      repeats > 0 ? [{ ...record, count: repeats }] : [],
    );
    this.seen.clear();
    return counts;
  }
}
