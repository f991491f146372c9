import type { Word } from './words.ts';

export const FEATURE_BITS = 17;

// Keep the kinds of feature apart.
const SINGLE = 1;
const PAIR = 2;
const SKIP = 3;
const OPENING = 4;
const CLASS = 5;
const CLASS_PAIR = 6;
const CLASS_SET = 7;
const CLASS_RUN = 8;
const CLASS_THEN_WORD = 9;
const WORD_THEN_CLASS = 10;

function slot(kind: number, first: number, second = 0): number {
  return (
    Math.imul(
      Math.imul(Math.imul(first ^ kind, 0x85ebca6b) ^ (first >>> 15) ^ second, 0xc2b2ae35) + kind,
      0x9e3779b1,
    ) >>>
    (32 - FEATURE_BITS)
  );
}

/** The slots of a passage's words, word pairs and word classes in a table of weights. */
export function featuresOf(words: readonly Word[]): number[] {
  const features: number[] = [];
  const kinds: number[] = [];
  for (let at = 0; at < words.length; at++) {
    const { whole, stem, kind } = words[at];
    features.push(slot(SINGLE, whole), slot(SINGLE, stem));
    if (at === 0) {
      features.push(slot(OPENING, stem), slot(OPENING, kind));
    } else {
      const before = words[at - 1];
      features.push(slot(PAIR, before.stem, stem));
      if (at > 1) features.push(slot(SKIP, words[at - 2].stem, stem));
      if (before.kind >= 0) features.push(slot(CLASS_THEN_WORD, before.kind, stem));
      if (kind >= 0) features.push(slot(WORD_THEN_CLASS, before.stem, kind));
      if (kind >= 0 && before.kind >= 0) features.push(slot(CLASS_RUN, before.kind, kind));
    }
    if (kind < 0 || kinds.includes(kind)) continue;
    features.push(slot(CLASS, kind));
    for (const earlier of kinds) {
      // In any order too, since languages differ in it.
      features.push(slot(CLASS_PAIR, earlier, kind), slot(CLASS_SET, Math.min(earlier, kind), Math.max(earlier, kind)));
    }
    kinds.push(kind);
  }
  return withoutRepeats(features);
}

const lastSeenIn = new Uint8Array(1 << FEATURE_BITS);
let round = 0;

// Saying a word ten times is no stronger a request, and a row of signs is none at all.
function withoutRepeats(features: number[]): number[] {
  if (round === 0xff) lastSeenIn.fill(0);
  round = (round % 0xff) + 1;
  return features.filter((feature) => {
    const isNew = lastSeenIn[feature] !== round;
    lastSeenIn[feature] = round;
    return isNew;
  });
}

/** What each feature counts for, so that a long passage does not score high by its length. */
export function shareOf(features: ArrayLike<number>): number {
  return 1 / (3 * Math.sqrt(Math.sqrt(features.length + 16)));
}
