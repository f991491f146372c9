import { percentile } from '../table.ts';
import { seededRandom } from './regression.ts';

const RESAMPLES = 1000;

/** A share with its 95% interval. Rows of a group stand or fall together, so it is the groups that are resampled. */
export function rate(rows: readonly { group: string; hit: boolean }[]): string {
  const groups = new Map<string, { hits: number; size: number }>();
  for (const { group, hit } of rows) {
    const { hits, size } = groups.get(group) ?? { hits: 0, size: 0 };
    groups.set(group, { hits: hits + Number(hit), size: size + 1 });
  }
  const all = [...groups.values()];
  const shareOf = (sample: typeof all) =>
    sample.reduce((sum, { hits }) => sum + hits, 0) / sample.reduce((sum, { size }) => sum + size, 0);
  const random = seededRandom(1);
  const shares = Array.from({ length: RESAMPLES }, () =>
    shareOf(all.map(() => all[Math.floor(random() * all.length)])),
  );
  const share = shareOf(all);
  // Resampling says nothing when every group is alike; the rule of three does.
  const margin = Math.min(1, 3 / all.length);
  const [low, high] =
    share === 0 ? [0, margin] : share === 1 ? [1 - margin, 1] : [percentile(shares, 0.025), percentile(shares, 0.975)];
  const percent = (value: number) => (value * 100).toFixed(share < 0.05 ? 2 : 1);
  return `${percent(share)}% (${percent(low)}–${percent(high)})`;
}
