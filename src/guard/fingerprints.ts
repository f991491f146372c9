import { hash } from 'node:crypto';
import type { JsonDocument } from '../json/document.ts';
import { passagesAround } from '../scan/passage.ts';
import type { GuardEvent } from './events.ts';
import type { Finding, Location } from './findings.ts';
import type { Tags } from './tags.ts';

const LENGTH = 20;
const REACH = 2000;

/**
 * What binds an exception to one finding: its secret, its evidence, or the whole passage round its match, since the
 * matched words alone would also let through any attack that opens with them. A secret's is keyed, or a weak password
 * could be guessed from it.
 */
export function fingerprintOf(event: GuardEvent, finding: Finding, tags: Tags): string | undefined {
  const { fingerprint, evidence, location, secret } = finding;
  if (fingerprint !== undefined) return fingerprint;
  if (evidence !== undefined) return secret ? tags.digest(evidence).slice(0, LENGTH) : digest(evidence);
  if (!location || event.kind === 'fault') return undefined;
  return secret
    ? tags.digest(event.document.text.subarray(location.start, location.end)).slice(0, LENGTH)
    : digest(passageAt(event.document, location).replace(/\s+/g, ' ').trim());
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
