import { UserError } from '../config/errors.ts';

const UNITS: Record<string, number> = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000, w: 604_800_000 };

/** The time that `--since` names, by an age such as `7d` or by a date. */
export function timeSince(written: string | undefined, now = Date.now()): number {
  if (written === undefined) return 0;
  const [, amount, unit] = /^(\d+(?:\.\d+)?) ?([smhdw])$/.exec(written.trim().toLowerCase()) ?? [];
  if (unit) return now - Number(amount) * UNITS[unit];
  // A bare date would be taken as UTC, and a date with a time as local.
  const time = Date.parse(written.length === 10 ? `${written}T00:00` : written);
  // V8 would take the 31st of February for a day in March.
  const day = written.slice(0, 10);
  if (Number.isNaN(time) || new Date(day).toJSON()?.slice(0, 10) !== day)
    throw new UserError('--since takes an age, such as 30m, 12h or 7d, or a date, such as 2027-01-31');
  return time;
}
