import { hash } from 'node:crypto';
import type { JsonDocument } from '../json/document.ts';
import { passagesAround } from '../scan/passage.ts';
import type { GuardEvent } from './events.ts';
import type { Finding, Location } from './findings.ts';
import type { Tags } from './tags.ts';

const LENGTH = 20;
const REACH = 2000;
const TIME = /\[?(?:\d{4}[-/]\d\d[-/]\d\d[T ])?\d\d:\d\d:\d\d(?:[.,]\d{1,9})?(?:Z|[+-]\d\d:?\d\d)?\]?/;
// What a reader, grep, a diff or a log puts before a line, and changes while the line does not. grep's file is kept.
const LINE_LEAD = new RegExp(
  `^[ \\t]{0,16}(?:${TIME.source}|\\d{1,7} ?[\\t→:|]|([^\\s:]{1,240}):\\d{1,7}:)?[ \\t]{0,16}[-+]?`,
  'gm',
);

/**
 * What binds an exception to one finding: its secret, its evidence, or the whole passage round its match, since the
 * matched words alone would also let through any attack that opens with them. A secret's is keyed, or a weak password
 * could be guessed from it.
 */
export function fingerprintOf(event: GuardEvent, finding: Finding, tags: Tags): string | undefined {
  return fingerprintsOf(event, finding, tags)[0];
}

/** An exception may also be bound to a passage as it stands, with what its lines begin with. */
export function fingerprintsOf(event: GuardEvent, finding: Finding, tags: Tags): string[] {
  const { fingerprint, evidence, location, secret } = finding;
  if (fingerprint !== undefined) return [fingerprint];
  if (evidence !== undefined) return [secret ? tags.digest(evidence).slice(0, LENGTH) : digest(evidence)];
  if (!location || event.kind === 'fault') return [];
  if (secret) return [tags.digest(event.document.text.subarray(location.start, location.end)).slice(0, LENGTH)];
  const passage = passageAt(event.document, location);
  return [passage.replace(LINE_LEAD, '$1'), passage].map((text) => digest(text.replace(/\s+/g, ' ').trim()));
}

const digest = (text: string) => hash('sha256', text).slice(0, LENGTH);

function passageAt(document: JsonDocument, { node, start, end }: Location): string {
  const from = Math.max(document.textStart(node), start - REACH);
  const near = document.text.subarray(from, Math.min(document.textEnd(node), end + REACH));
  const match = { start: start - from, end: end - from };
  const passages = passagesAround(near, [match]);
  return near.toString(
    'utf8',
    Math.min(match.start, passages[0]?.start ?? Infinity),
    Math.max(match.end, passages.at(-1)?.end ?? 0),
  );
}
