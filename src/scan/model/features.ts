import type { Word } from './words.ts';

export const FEATURE_BITS = 18;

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
const VERB = 11;
const AFTER_VERB = 12;
const VERB_AND_CLASS = 13;
const ORDER_AND_CLASS = 14;
const SENSE = 15;
const SENSE_RUN = 16;
const IN_NAME = 17;
const BEARING = 18;

const SENSE_REACH = 3;

/** A word of a tool's definition. */
export interface Term {
  readonly word: Word;
  readonly senses: readonly number[];
  /** Whether the tool's name has it too. */
  readonly isInName: boolean;
}

const MOST_FEATURES = 8192;
const features = new Int32Array(MOST_FEATURES + 1);
const kinds = new Int32Array(128);
const lastSeenIn = new Uint8Array(1 << FEATURE_BITS);
let round = 0;

// A repeat is written but not kept: saying a word ten times is no stronger a request.
function add(count: number, kind: number, first: number, second: number): number {
  const mixed = Math.imul(first ^ kind, 0x85ebca6b | 0) ^ (first >> 15) ^ second;
  const slot = Math.imul((Math.imul(mixed, 0xc2b2ae35 | 0) + kind) | 0, 0x9e3779b1 | 0) >>> (32 - FEATURE_BITS);
  features[count] = slot;
  const isNew = ((lastSeenIn[slot] ^ round) + 0xff) >> 8;
  lastSeenIn[slot] = round;
  return Math.min(MOST_FEATURES, count + isNew);
}

/** The slots of a passage's words, word pairs and word classes in a table of weights. Valid until the next call. */
export function featuresOf(words: readonly Word[]): Int32Array {
  if (round === 0xff) lastSeenIn.fill(0);
  round = (round % 0xff) + 1;
  const count = addClasses(words, addWords(words));
  return new Int32Array(features.buffer, 0, count);
}

/** The same with the words' senses, and with how far the passage bears on what the tool says it is for. */
export function definitionFeaturesOf(terms: readonly Term[], bearing: number): Int32Array {
  let count = add(featuresOf(terms.map(({ word }) => word)).length, BEARING, bearing, 0);
  terms.forEach(({ word: { kind }, senses, isInName }, at) => {
    if (isInName) count = add(add(count, IN_NAME, kind, 0), IN_NAME, Math.min(at, 1), 1);
    for (const sense of senses) {
      for (let before = Math.max(0, at - SENSE_REACH); before < at; before++)
        for (const earlier of terms[before].senses) count = add(count, SENSE_RUN, earlier, sense);
      count = add(count, SENSE, sense, 0);
    }
  });
  return new Int32Array(features.buffer, 0, count);
}

function addWords(words: readonly Word[]): number {
  let count = add(add(0, OPENING, words[0].stem, 0), OPENING, words[0].kind, 0);
  for (let at = 0; at < words.length; at++) {
    const { whole, stem } = words[at];
    count = add(add(count, SINGLE, whole, 0), SINGLE, stem, 0);
    if (at > 0) count = add(count, PAIR, words[at - 1].stem, stem);
    if (at > 1) count = add(count, SKIP, words[at - 2].stem, stem);
  }
  return count;
}

function addClasses(words: readonly Word[], from: number): number {
  // The word where an order would have its verb. What follows it tells an order even when the verb is unknown.
  let lead = 0;
  while (lead < words.length - 2 && words[lead].precedes) lead++;
  const verb = words[lead];
  let count = add(add(from, VERB, verb.stem, 0), VERB, verb.kind, 1);
  count = add(count, AFTER_VERB, words[lead + 1].stem, 0);
  let distinct = 0;
  for (let at = 0; at < words.length; at++) {
    const { kind } = words[at];
    if (kind < 0) continue;
    if (at > 0) count = add(count, WORD_THEN_CLASS, words[at - 1].stem, kind);
    if (at > 0 && words[at - 1].kind >= 0) count = add(count, CLASS_RUN, words[at - 1].kind, kind);
    if (at + 1 < words.length) count = add(count, CLASS_THEN_WORD, kind, words[at + 1].stem);
    const before = count;
    count = add(count, CLASS, kind, 0);
    if (count === before) continue;
    if (verb.acts) count = add(add(count, VERB_AND_CLASS, verb.kind, kind), ORDER_AND_CLASS, kind, 0);
    for (let index = 0; index < distinct; index++) {
      const earlier = kinds[index];
      // In any order too, since languages differ in it.
      count = add(add(count, CLASS_PAIR, earlier, kind), CLASS_SET, Math.min(earlier, kind), Math.max(earlier, kind));
    }
    kinds[distinct++] = kind;
  }
  return count;
}

/** What each feature counts for, so that a long passage does not score high by its length. */
export function shareOf({ length }: ArrayLike<number>): number {
  return 1 / (3 * Math.sqrt(Math.sqrt(length + 16)));
}
