import { type Entry, entriesOf } from '../guard/entries.ts';
import type { ContentEvent } from '../guard/events.ts';
import { type Excerpt, excerptOf } from '../guard/excerpts.ts';
import type { Location, Verdict } from '../guard/findings.ts';
import type { Guard } from '../guard/guard.ts';
import type { JsonDocument } from '../json/document.ts';
import { firstIndex } from '../json/text.ts';

export interface Examination {
  readonly verdict: Verdict['type'];
  /** `line` is counted within the string that holds the finding. */
  readonly findings: readonly (Omit<Entry, 'server'> & Partial<Excerpt> & { readonly line?: number })[];
}

/** The guard's verdict on an event, with each finding in its context and every secret masked. */
export function examine(guard: Guard, event: ContentEvent, { type, findings } = guard.judge(event)): Examination {
  if (findings.length === 0) return { verdict: type, findings: [] };
  const masked = findings.some(({ location }) => location) ? guard.redactor.maskedText(event, findings) : undefined;
  const lineOf = lineCounter(event.document);
  return {
    verdict: type,
    findings: entriesOf(event, findings, guard.redactor).map(({ entry: { server: _server, ...entry }, finding }) => ({
      ...entry,
      ...(finding.location && masked && { line: lineOf(finding.location), ...excerptOf(masked, finding) }),
    })),
  };
}

function lineCounter(document: JsonDocument): (location: Location) => number {
  const { text } = document;
  const lineFeeds: number[] = [];
  for (let at = text.indexOf(0x0a); at >= 0; at = text.indexOf(0x0a, at + 1)) lineFeeds.push(at);
  const linesBefore = (offset: number) => firstIndex(lineFeeds.length, (index) => lineFeeds[index] >= offset);
  return ({ node, start }) => linesBefore(start) - linesBefore(document.textStart(node)) + 1;
}
