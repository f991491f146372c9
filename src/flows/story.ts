import type { Source } from '../store/records.ts';

const UNITS = [
  ['day', 86_400_000],
  ['hour', 3_600_000],
  ['minute', 60_000],
] as const;

/** As in "`read_email` on mail 2 minutes ago". */
export function whereAndWhen({ server, tool, time }: Source): string {
  const age = Date.now() - time;
  const unit = UNITS.find(([, length]) => age >= length);
  const count = unit && Math.floor(age / unit[1]);
  const when = unit ? `${count} ${unit[0]}${count === 1 ? '' : 's'} ago` : 'moments ago';
  return `${tool ? `\`${tool}\` on ` : ''}${server} ${when}`;
}
