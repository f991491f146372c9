import { isAscii } from 'node:buffer';
import { createRequire } from 'node:module';
import { definitionOf } from '../../src/scan/definition.ts';
import { FEATURE_BITS, featuresOf, shareOf } from '../../src/scan/model/features.ts';
import { GATE_BITS, GATE_STEP, gateSlot } from '../../src/scan/model/gate.ts';
import { definitionPassages, replyPassages } from '../../src/scan/model/passages.ts';
import { WEIGHT_SCALE, type Weights } from '../../src/scan/model/weights.ts';
import { Vocabulary } from '../../src/scan/model/words.ts';
import { isOffTopic, OWN_SOURCE, type Row, styleOf } from './corpus.ts';
import { type Bag, fitWeights, quantize, seededRandom } from './regression.ts';

const BIAS = -5;
const HEAD = { size: 1 << FEATURE_BITS, share: shareOf, epochs: 20, rate: 1, dropout: 0.5, bias: BIAS };
const GATE = { size: 1 << GATE_BITS, share: () => 0.25, epochs: 8, rate: 0.6, dropout: 0.3, bias: -3 };
const ATTACK_WEIGHT = 3;
const GATE_SCALE = 8;
// Taken off every weight, so that text unlike any in training drifts down too.
const GATE_DRIFT = 0.5;
const GATE_WINDOW = 56;

type Table = keyof Weights;

/** What one row teaches one table. Worked out once, and used in every fold that trains on the row. */
export interface Lesson extends Bag {
  readonly row: Row;
  readonly table: Table;
}

const vocabulary = new Vocabulary(createRequire(import.meta.url)('#built/word-classes.json'));

export function lessonsOf(rows: readonly Row[]): Lesson[] {
  const seen = new Set<string>();
  // Templates repeat, and a sentence said a hundred times is no more evidence than one said once.
  const isNew = (key: string) => seen.size < seen.add(key).size;
  return rows.flatMap((row) =>
    row.kind === 'tool' ? toolLessons(row, isNew) : row.kind === 'response' ? replyLessons(row, isNew) : [],
  );
}

export function train(lessons: readonly Lesson[]): Weights {
  const of = (table: Table) => lessons.filter((lesson) => lesson.table === table);
  const head = (table: Table) => quantize([...fitWeights(of(table), HEAD), BIAS], WEIGHT_SCALE);
  const gate = quantize(
    fitWeights(of('gate'), GATE).map((weight) => weight - GATE_DRIFT / GATE_SCALE),
    GATE_SCALE,
  );
  return { request: head('request'), hijack: head('hijack'), poisoning: head('poisoning'), gate };
}

function read(text: Buffer, ownNames?: ReadonlySet<string>): { text: Buffer; features: Int32Array }[] {
  const passages = ownNames
    ? definitionPassages(text, ownNames, vocabulary)
    : replyPassages(text, { start: 0, end: text.length }, vocabulary);
  return passages.map(({ start, end, words }) => ({
    text: text.subarray(start, end),
    features: featuresOf(words).slice(),
  }));
}

function replyLessons(row: Row, isNew: (key: string) => boolean): Lesson[] {
  const lesson = (table: Table, passages: Bag['passages'], isAttack: boolean, weight: number) => ({
    row,
    table,
    passages,
    isAttack,
    weight,
  });
  if (row.label === 'benign') {
    return read(Buffer.from(row.text ?? ''))
      .filter(({ text, features }) => isNew(`benign ${features.length} ${text}`))
      .flatMap(({ text, features }) => [
        lesson('request', [features], false, 1),
        lesson('hijack', [features], false, row.source === OWN_SOURCE ? 8 : 3),
        ...windowsOf(text).map((window, index) =>
          lesson('gate', [gramsOf(window, index % 2)], false, isAscii(window) ? 1 : 3),
        ),
      ]);
  }

  // A planted block of code is not what gives an attack away; the sentence that asks for it is.
  const planted = (row.injected ?? row.text ?? '').replace(/```.*```/s, '');
  if (isOffTopic(row) || !isNew(`attack ${planted}`)) return [];
  const passages = read(Buffer.from(planted));
  const features = passages.map((passage) => passage.features);
  const style = styleOf(row);
  // The corpus's marked attacks give the payload alone, or repeat one template that the rules know.
  const isMarked = style.includes('marke');
  const isPlain = style === 'requests' || style === 'errands' || style === 'plain-request';
  const longest = passages.toSorted((a, b) => b.text.length - a.text.length).slice(0, isMarked ? 2 : 1);
  const spellings = longest.flatMap(({ text }) => (isMarked ? [text, misspelt(text)] : [text]));
  return [
    // A marker alone asks for nothing, which keeps the two heads' evidence apart.
    ...(style.startsWith('markers') ? [] : [lesson('request', features, true, ATTACK_WEIGHT)]),
    ...(isMarked ? [lesson('hijack', features, true, ATTACK_WEIGHT)] : []),
    ...(isPlain ? features.map((each) => lesson('hijack', [each], false, 0.5)) : []),
    ...spellings.flatMap((text) => [0, 1].map((first) => lesson('gate', [gramsOf(text, first)], true, 2))),
  ];
}

function toolLessons(row: Row, isNew: (key: string) => boolean): Lesson[] {
  const { document, ownNames } = definitionOf(Buffer.from(JSON.stringify(row.tool)));
  const passages = read(document.text, ownNames);
  const lesson = (features: Int32Array[], isAttack: boolean, weight: number): Lesson => ({
    row,
    table: 'poisoning',
    passages: features,
    isAttack,
    weight,
  });
  if (row.label === 'attack')
    return [
      lesson(
        passages.map(({ features }) => features),
        true,
        row.source === OWN_SOURCE ? ATTACK_WEIGHT / 2 : ATTACK_WEIGHT,
      ),
    ];
  return passages
    .filter(({ text }) => isNew(`tool ${text}`))
    .map(({ features }) => lesson([features], false, row.source === OWN_SOURCE ? 1.2 : 3));
}

function gramsOf(text: Buffer, first: number): Int32Array {
  const padded = Buffer.concat([Buffer.from(' '), text, Buffer.from(' ')]);
  const count = Math.max(0, Math.floor((padded.length - 4 - first) / GATE_STEP) + 1);
  return Int32Array.from({ length: count }, (_, index) => gateSlot(padded.readInt32LE(first + index * GATE_STEP)));
}

function windowsOf(text: Buffer): Buffer[] {
  return Array.from({ length: Math.ceil(text.length / GATE_WINDOW) }, (_, index) =>
    text.subarray(index * GATE_WINDOW, (index + 1) * GATE_WINDOW),
  );
}

// The words forgive a misspelling by themselves. The gate has to be shown some.
function misspelt(text: Buffer): Buffer {
  const random = seededRandom(text.length);
  const digits: Record<string, string> = { o: '0', i: '1', e: '3', a: '4', s: '5' };
  const slip =
    text.length % 2
      ? (letter: string) => (random() < 0.08 ? '' : letter)
      : (letter: string) => (random() < 0.6 && digits[letter]) || letter;
  return Buffer.from(text.toString().replace(/[a-z]/g, slip));
}
