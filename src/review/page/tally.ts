import { setImmediate as yieldTurn } from 'node:timers/promises';
import { firstIndex } from '../../json/text.ts';
import type { Store } from '../../store/store.ts';

/** Calls are counted by verdict and server, and findings by rule and by what was done. */
export type Grouping = 'verdict' | 'server' | 'rule' | 'action';

export interface Series {
  readonly name: string;
  /** One for each column. */
  readonly counts: number[];
  total: number;
}

export interface Timeline {
  /** When each column begins. */
  readonly columns: readonly number[];
  readonly step: number;
  /** The largest first. */
  series(grouping: Grouping): Series[];
}

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

// Every time zone is a whole number of these from UTC, so none straddles a local hour.
const QUARTER = 15 * MINUTE;
const STEPS = [MINUTE, 5 * MINUTE, QUARTER, HOUR, 3 * HOUR, 6 * HOUR, DAY, 7 * DAY];
const MOST_COLUMNS = 62;
const SLICE = 10_000;

/** Counts over a span of time that ends now. It reads each record once, in slices that let other work go on. */
export class Tally {
  private readonly periods = new Map<number, Record<Grouping, Map<string, number>>>();
  private readonly step: number;
  private readonly grain: number;
  private through: number | undefined;

  constructor(
    private readonly store: Store,
    span: number,
  ) {
    this.step = STEPS.find((step) => span / step <= MOST_COLUMNS) ?? Math.ceil(span / MOST_COLUMNS / DAY) * DAY;
    this.grain = Math.min(this.step, QUARTER);
  }

  /** `since` may only go forward from one call to the next. */
  async timeline(since: number, now = Date.now()): Promise<Timeline> {
    const { audit, chain } = this.store;
    this.through ??= audit.lastIdBefore(since);
    for (const last = chain.head().id; this.through < last; await yieldTurn()) {
      const through = Math.min(last, this.through + SLICE);
      for (const total of audit.totals({ since, after: this.through, through, periodMilliseconds: this.grain })) {
        const { kind, period, verdict, server, rule, count } = total;
        this.add(period, kind === 'call' ? { verdict, server } : { rule, action: verdict }, count);
      }
      this.through = through;
    }
    for (const period of this.periods.keys()) if (period + this.grain <= since) this.periods.delete(period);
    const columns = columnsOf(since, now, this.step);
    return { columns, step: this.step, series: (grouping) => this.series(grouping, columns) };
  }

  private add(period: number, names: Partial<Record<Grouping, string | null>>, count: number): void {
    const counts = this.periods.get(period) ?? {
      verdict: new Map(),
      server: new Map(),
      rule: new Map(),
      action: new Map(),
    };
    this.periods.set(period, counts);
    for (const [grouping, name] of Object.entries(names) as [Grouping, string | null][])
      counts[grouping].set(name ?? '', (counts[grouping].get(name ?? '') ?? 0) + count);
  }

  private series(grouping: Grouping, columns: readonly number[]): Series[] {
    const byName = new Map<string, Series>();
    for (const [period, counts] of this.periods) {
      const column = Math.max(0, firstIndex(columns.length, (index) => columns[index] > period) - 1);
      for (const [name, count] of counts[grouping]) {
        const series = byName.get(name) ?? { name, counts: columns.map(() => 0), total: 0 };
        byName.set(name, series);
        series.counts[column] += count;
        series.total += count;
      }
    }
    return [...byName.values()].sort((a, b) => b.total - a.total);
  }
}

/** Counted from local midnight. Days go by the calendar, since not all have 24 hours. */
function columnsOf(since: number, now: number, step: number): number[] {
  const edge = new Date(since);
  edge.setHours(0, 0, 0, 0);
  const edges: number[] = [];
  while (edge.getTime() <= now) {
    edges.push(edge.getTime());
    if (step >= DAY) edge.setDate(edge.getDate() + step / DAY);
    else edge.setTime(edge.getTime() + step);
  }
  return edges.slice(edges.findLastIndex((start) => start <= since));
}
