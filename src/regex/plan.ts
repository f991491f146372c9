import { quoteRegex } from './engine.ts';
import { type Clause, type Frequency, frequencyByLength, isTooShort, partsOf, requiredClauses } from './literals.ts';
import { type Reach, reachOf } from './reach.ts';
import type { Screens } from './screens.ts';
import { GRAM_LENGTH, LONG_GRAM_LENGTH } from './sieve.ts';
import { shapeOf } from './syntax.ts';

/** A literal, and the offset of its rarest four bytes. */
export type Trigger = readonly [literal: string, gramOffset: number];

/** What lets a search pass over most text without running the pattern. It is plain data, so the build can store it. */
export interface Plan {
  /** Every match, squeezed, contains one of these, ASCII case aside. */
  readonly triggers: readonly Trigger[];
  /** Alternations of literals. Every match, squeezed, contains a match of each. */
  readonly required: readonly string[];
  /** A sign, such as `@`, that every match contains. It costs less to look for than an alternation. */
  readonly sign?: number;
  /** Only the build makes these, as it takes a while. */
  readonly screens?: Screens;
  /** How far a match can stretch on each side of its trigger. */
  readonly before: Reach;
  readonly after: Reach;
}

// The index takes many literals for the price of one. A regex does not.
const WIDEST_TRIGGER = 200;
const WIDEST_REQUIRED = 32;
const MOST_REQUIRED = 3;
// One of many single characters is in any text.
const FEW_SIGNS = 3;
const MOST_SPELLINGS = 48;
const COST_OF_A_SHORT_GRAM = 8;

/** Gives `undefined` for a pattern with no usable literal, which then has to run over whole texts. */
export function planOf(pattern: string, frequency: Frequency = frequencyByLength): Plan | undefined {
  const shape = shapeOf(pattern);
  if (!shape) return undefined;
  const [rarest] = requiredClauses(shape, frequency, WIDEST_TRIGGER);
  const spellings = rarest?.clause.flatMap(spellingsOf);
  if (!spellings || spellings.some(isTooShort)) return undefined;
  const addsNothing = (clause: Clause) =>
    rarest.clause.every((trigger) => clause.some((literal) => trigger.includes(literal))) ||
    (clause.length > FEW_SIGNS && clause.some((literal) => literal.length === 1));
  const clauses = requiredClauses(shape, frequency, WIDEST_REQUIRED)
    .map(({ clause }) => clause)
    .filter((clause) => !addsNothing(clause));
  const sign = clauses.find((clause) => clause.length === 1 && /^(?![a-z])[!-~]$/.test(clause[0]));
  return {
    triggers: [...new Set(spellings)].map((literal) => [literal, rarestGram(literal, frequency)]),
    required: clauses
      .filter((clause) => clause !== sign)
      .slice(0, MOST_REQUIRED)
      .map((clause) => clause.map(quoteRegex).join('|')),
    sign: sign?.[0].charCodeAt(0),
    before: reachOf({ kind: 'sequence', parts: partsOf(shape).slice(0, rarest.within) }),
    after: reachOf(shape),
  };
}

function rarestGram(literal: string, frequency: Frequency): number {
  const bytes = Buffer.from(literal);
  const frequencyAt = (at: number) => frequency(bytes.toString('latin1', Math.max(0, at), at + GRAM_LENGTH));
  let best = { offset: 0, frequency: Infinity };
  for (let offset = 0; offset + GRAM_LENGTH <= bytes.length; offset++) {
    // At an odd offset of a text, the index knows a gram by the four bytes that start just before it.
    const found =
      (frequencyAt(offset) + frequencyAt(offset - 1)) *
      (offset + LONG_GRAM_LENGTH <= bytes.length ? 1 : COST_OF_A_SHORT_GRAM);
    if (found < best.frequency) best = { offset, frequency: found };
  }
  return best.offset;
}

/** The index folds ASCII case only. Other cased letters are spelt out, for as long a prefix as stays a short list. */
function spellingsOf(literal: string): string[] {
  let spellings = [''];
  for (const character of literal) {
    const cases = casesOf(character);
    if (spellings.length * cases.length > MOST_SPELLINGS) break;
    spellings = spellings.flatMap((prefix) => cases.map((letter) => prefix + letter));
  }
  return spellings;
}

let casedLetters: string | undefined;

// Upper and lower case are not all: Greek has a final sigma, for one. A case-blind regex knows the whole set.
function casesOf(character: string): string[] {
  if (character < '\x80' || !/\p{Cased}/u.test(character)) return [character];
  casedLetters ??= Array.from({ length: 0x20000 }, (_, code) => String.fromCodePoint(code))
    .filter((letter) => /\p{Cased}/u.test(letter))
    .join('');
  return casedLetters.match(new RegExp(character, 'giu')) ?? [character];
}
