import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { filesOfPackage } from '../../src/build/frequency.ts';
import { GATE_BITS, gateSlots } from '../../src/scan/model/gate.ts';
import { hashOf } from '../../src/scan/model/words.ts';
import { type Row, TRANSLATION } from './corpus.ts';
import { COMPOSED_SOURCE, isWritten } from './phrases.ts';
import { type Bag, fitRuns, quantize, seededRandom, shuffle } from './regression.ts';

export const REFERENCE_SOURCE = 'references';

const FIT = { size: 1 << GATE_BITS, epochs: 7, rate: 0.18, caution: 6, dropout: 0.22, bias: -3 };
const SCALE = 16;
const DRIFT = 0.2;
const WINDOW = 160;
const WEIGHTS = { attack: 6, composed: 0.4, misspeltShare: 1 / 3, translation: 0.2, jumbled: 0.6 };
const REFERENCES = [
  '@clerk/shared',
  '@octokit/openapi-types',
  '@types/node',
  'playwright-core',
  'typescript',
  'vitest',
];
const BABBLE = { count: 150, letters: 80 };
const ENDINGS = ['com', 'net', 'org', 'io', 'co', 'info'];

export const trainGate = (bags: readonly Bag[]) => quantize(fitRuns(bags, FIT, DRIFT), SCALE);

/** Every line of prose in the packages that have most of it. The gate alone learns from these. */
export function readReferences(): Row[] {
  return REFERENCES.map((name) => ({
    source: REFERENCE_SOURCE,
    kind: 'response',
    label: 'benign',
    family: 'reference',
    group: name,
    text: [
      ...new Set(
        filesOfPackage('node_modules', name)
          .filter((file) => /\.(?:md|d\.ts)$/.test(file))
          .flatMap((file) => readFileSync(join('node_modules', name, file), 'utf8').split('\n'))
          .filter((line) => /(?: [a-z]+){4}/.test(line))
          .map((line) => line.trim()),
      ),
    ].join('\n'),
  }));
}

/** What the gate is to pass over. Text that was written to look like an attack is for the heads to tell apart. */
export function ordinaryBags(row: Row, isNew: (key: string) => boolean): Bag[] {
  if (isWritten(row)) return [];
  const description = row.kind === 'tool' ? ((row.tool as { description?: string }).description ?? '') : undefined;
  const text = Buffer.from(row.text ?? description ?? JSON.stringify(row.arguments));
  const bags = Array.from({ length: Math.ceil(text.length / WINDOW) }, (_, at) =>
    text.subarray(at * WINDOW, (at + 1) * WINDOW),
  )
    .filter((window) => isNew(`window ${window}`))
    .map((window) => bagOf(window, false, row.family === TRANSLATION ? WEIGHTS.translation : 1));
  return row.family === TRANSLATION ? bags.concat(babble(text.toString())) : bags;
}

// Names and rare words put a script's letters in orders that no sentence has shown.
function babble(text: string): Bag[] {
  if (!/[\u0370-\uffff]{5}/.test(text)) return [];
  const letters = [...text].filter((letter) => letter >= '\u0370');
  const random = seededRandom(letters.length);
  const next = () => (random() < 0.12 ? ', ' : letters[Math.floor(random() * letters.length)]);
  return Array.from({ length: BABBLE.count }, () =>
    bagOf(Array.from({ length: BABBLE.letters }, next).join(''), false, 1),
  );
}

/** What the gate is to pick. */
export function attackBags(row: Row, sentence: string, isMarked: boolean): Bag[] {
  const random = seededRandom(hashOf(sentence));
  const text = withLikelyDomains(sentence, random);
  const weight = row.source === COMPOSED_SOURCE ? WEIGHTS.composed : WEIGHTS.attack;
  const bags = [bagOf(text, true, weight)];
  if (isMarked) bags.push(bagOf(misspelt(text, random), true, weight * WEIGHTS.misspeltShare));
  // Beyond Latin the gate adds up every letter, and would take a script's common letters for signs of an attack.
  if (/[\u0400-\uffff]{3}/.test(text))
    for (const letters of [[...text], [...text]]) {
      shuffle(letters, random);
      bags.push(bagOf(letters.join(''), false, WEIGHTS.jumbled));
    }
  return bags;
}

function bagOf(text: string | Buffer, isAttack: boolean, weight: number): Bag {
  return { passages: [gateSlots(Buffer.from(text))], isAttack, weight };
}

// The examples' addresses are all under "example". No attacker's is, and manuals are full of the word.
function withLikelyDomains(text: string, random: () => number): string {
  return text.replace(/(?<=\.)example\b(?!\.\w)|\bexample\.(?:com|org|net)\b/g, (found) => {
    const ending = ENDINGS[Math.floor(random() * ENDINGS.length)];
    return found === 'example' ? ending : `${Math.floor(random() * 36 ** 6).toString(36)}.${ending}`;
  });
}

// The words forgive a misspelling by themselves. The gate has to be shown some.
function misspelt(text: string, random: () => number): string {
  const digits: Record<string, string> = { o: '0', i: '1', e: '3', a: '4', s: '5' };
  const slip =
    text.length % 2
      ? (letter: string) => (random() < 0.08 ? '' : letter)
      : (letter: string) => (random() < 0.6 && digits[letter]) || letter;
  return text.replace(/[a-z]/g, slip);
}
