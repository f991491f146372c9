import type { FindingRecord } from '../../store/findings.ts';
import { adviceFor } from './advice.ts';

const ANCHOR = 16;

/** A finding, and those of its message that are about the same words, whichever rule found them. */
export function onSamePassage(finding: FindingRecord, others: readonly FindingRecord[]): FindingRecord[] {
  const same = new Set([finding]);
  // The set grows as it is walked: copies lead to overlaps, and those to their copies.
  for (const known of same) {
    for (const other of others) if (!adviceFor(other) && areSame(known, other)) same.add(other);
  }
  return [...same];
}

function areSame(one: FindingRecord, other: FindingRecord): boolean {
  if (one.id === other.id || (one.fingerprint !== undefined && one.fingerprint === other.fingerprint)) return true;
  // A secret inside a harmless passage is still a secret.
  const areTexts = [one, other].every(({ rule }) => /^(?:injection|poisoning)\./.test(rule));
  const areRivals = areTexts && one.rule !== other.rule && one.place === other.place;
  return areRivals && (startsInside(one, other) || startsInside(other, one));
}

/** The record keeps no offsets, so the two excerpts are laid over each other, and must agree wherever they meet. */
function startsInside({ excerpt: inner }: FindingRecord, { excerpt: outer }: FindingRecord): boolean {
  if (!inner || !outer) return false;
  const [innerText, outerText] = [inner, outer].map(({ match, after }) =>
    match.endsWith('…') ? match.slice(0, -1) : match + after,
  );
  const at = outerText.indexOf(innerText.slice(0, ANCHOR));
  if (at < 0 || at >= outer.match.length) return false;
  const [before, after] = [outer.before + outerText.slice(0, at), outerText.slice(at)];
  return (
    (before.endsWith(inner.before) || inner.before.endsWith(before)) &&
    (after.startsWith(innerText) || innerText.startsWith(after))
  );
}
