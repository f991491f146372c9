import type { ContentEvent } from '../guard/events.ts';
import type { Verdict } from '../guard/findings.ts';
import type { Guard } from '../guard/guard.ts';
import { type Entry, entriesOf } from '../guard/record.ts';
import { type Excerpt, excerpter } from './excerpts.ts';

export interface Examination {
  readonly verdict: Verdict['type'];
  readonly findings: readonly (Omit<Entry, 'server'> & Partial<Excerpt>)[];
}

/** The guard's verdict on an event, with each finding in its context and every secret masked. */
export function examine(guard: Guard, event: ContentEvent): Examination {
  const { type, findings } = guard.judge(event);
  if (findings.length === 0) return { verdict: type, findings: [] };
  const excerptAt = findings.some(({ location }) => location)
    ? excerpter(event.document, guard.redactor.secretsIn(event))
    : undefined;
  return {
    verdict: type,
    findings: entriesOf(event, findings, guard.redactor).map(
      ({ entry: { server: _server, ...entry }, finding: { location } }) => ({
        ...entry,
        ...(location && excerptAt?.(location)),
      }),
    ),
  };
}
