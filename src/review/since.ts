import { DURATION, millisecondsIn } from '../config/duration.ts';
import { UserError } from '../config/errors.ts';

/** The time that `--since` names, by an age such as `7d` or by a date. */
export function timeSince(written: string | undefined, now = Date.now()): number {
  if (written === undefined) return 0;
  const age = written.trim().toLowerCase();
  if (DURATION.test(age)) return now - millisecondsIn(age);
  // A bare date would be taken as UTC, and a date with a time as local.
  const time = Date.parse(written.length === 10 ? `${written}T00:00` : written);
  // V8 would take the 31st of February for a day in March.
  const day = written.slice(0, 10);
  if (Number.isNaN(time) || new Date(day).toJSON()?.slice(0, 10) !== day)
    throw new UserError('--since takes an age, such as 30m, 12h or 7d, or a date, such as 2027-01-31');
  return time;
}
