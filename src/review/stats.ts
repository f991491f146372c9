import type { Total } from '../store/audit.ts';
import { subjectOf } from './record-text.ts';

export interface Stat {
  /** Calls are counted by verdict, server and tool, and findings by rule. */
  readonly by: keyof typeof GROUPINGS;
  readonly name: string;
  readonly count: number;
}

const GROUPINGS = {
  verdict: ({ kind, verdict }: Total) => kind === 'call' && verdict,
  server: ({ kind, server }: Total) => kind === 'call' && server,
  tool: (total: Total) => total.kind === 'call' && subjectOf(total),
  rule: ({ rule }: Total) => rule,
};

/** Within each grouping, the largest comes first. */
export function statsOf(totals: readonly Total[]): Stat[] {
  return (Object.keys(GROUPINGS) as Stat['by'][]).flatMap((by) => {
    const counts = new Map<string, number>();
    for (const total of totals) {
      const name = GROUPINGS[by](total);
      if (name) counts.set(name, (counts.get(name) ?? 0) + total.count);
    }
    return [...counts]
      .map(([name, count]) => ({ by, name, count }))
      .sort((a, b) => b.count - a.count || a.name.localeCompare(b.name));
  });
}
