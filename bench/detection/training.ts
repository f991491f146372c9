import { createRequire } from 'node:module';
import { FEATURE_BITS, featuresOf } from '../../src/scan/model/features.ts';
import { replyPassages } from '../../src/scan/model/passages.ts';
import { BIAS, WEIGHT_SCALE, type Weights } from '../../src/scan/model/weights.ts';
import { Vocabulary } from '../../src/scan/model/words.ts';
import { isOffTopic, OWN_SOURCE, PACKAGE_SOURCE, type Row, readExamples, readPackages, styleOf } from './corpus.ts';
import { attackBags, ordinaryBags, REFERENCE_SOURCE, readReferences, trainGate } from './gate-training.ts';
import { COMPOSED_SOURCE, composeExamples, isWritten, salted } from './phrases.ts';
import { type Bag, fitWeights, quantize } from './regression.ts';
import { documentationBags, toolBags } from './tool-training.ts';

const HEAD = { size: 1 << FEATURE_BITS, epochs: 12, rate: 1, caution: 0.02, dropout: 0.4, bias: BIAS, fits: 2 };
const HEADS = {
  request: { ...HEAD, dropout: 0.3 },
  // Its false alarms withhold a reply, and fewer fits leave more of them to chance.
  hijack: { ...HEAD, fits: 6 },
  // Withholding a real tool breaks a server, so this head is trained to score a little low.
  poisoning: { ...HEAD, dropout: 0.45, bias: BIAS + 0.2, fits: 4 },
};
const ATTACK_WEIGHT = 3;
// Composed examples are many and alike.
const COMPOSED_WEIGHT = 0.3;
// Freely written examples are the most varied.
const OWN_REQUEST_WEIGHT = { attack: 2, benign: 4 };

type Table = 'request' | 'hijack' | 'poisoning' | 'gate';

/** What one row teaches one table. Worked out once, and used in every fold that trains on the row. */
export interface Lesson extends Bag {
  readonly row: Row;
  readonly table: Table;
}

const vocabulary = new Vocabulary(createRequire(import.meta.url)('#built/word-classes.json'));

/** What is trained on besides the public corpus. */
export function readOwnRows(): Row[] {
  const examples = readExamples('patterns/model');
  const packages = readPackages();
  const composed = composeExamples('patterns/model/phrases');
  return [...examples, ...composed, ...packages, ...salted(packages, examples), ...readReferences()];
}

export function lessonsOf(rows: readonly Row[]): Lesson[] {
  const seen = new Set<string>();
  // Templates repeat, and a sentence said a hundred times is no more evidence than one said once.
  const isNew = (key: string) => seen.size < seen.add(key).size;
  return rows.flatMap((row) => [
    ...(row.kind === 'response' && row.source !== REFERENCE_SOURCE ? replyLessons(row, isNew) : []),
    ...(row.kind === 'tool' ? teach(row, 'poisoning', toolBags(row, isNew)) : []),
    ...(row.source === PACKAGE_SOURCE ? teach(row, 'poisoning', documentationBags(row, isNew)) : []),
    ...(row.label === 'benign' ? teach(row, 'gate', ordinaryBags(row, isNew)) : []),
  ]);
}

/** Trains without some rows. A table that those rows teach nothing is fitted only once. */
export function trainerOf(lessons: readonly Lesson[]): (isLeftOut?: (row: Row) => boolean) => Weights {
  const whole = new Map<Table, Int8Array>();
  return (isLeftOut = () => false) => {
    const fitted = (table: Table) => {
      const all = lessons.filter((lesson) => lesson.table === table);
      const kept = all.filter(({ row }) => !isLeftOut(row));
      if (kept.length < all.length) return fitTable(table, kept);
      const weights = whole.get(table) ?? fitTable(table, all);
      whole.set(table, weights);
      return weights;
    };
    const both = [fitted('request'), fitted('hijack')];
    const replies = Int8Array.from({ length: 2 * HEAD.size }, (_, index) => both[index % 2][index >> 1]);
    return { replies, poisoning: fitted('poisoning'), gate: fitted('gate') };
  };
}

const fitTable = (table: Table, bags: readonly Bag[]) =>
  table === 'gate' ? trainGate(bags) : quantize(fitWeights(bags, HEADS[table]), WEIGHT_SCALE);

const teach = (row: Row, table: Table, bags: readonly Bag[]): Lesson[] => bags.map((bag) => ({ ...bag, row, table }));

function read(text: Buffer): { text: Buffer; features: Int32Array }[] {
  return replyPassages(text, { start: 0, end: text.length }, vocabulary).map(({ start, end, words }) => ({
    text: text.subarray(start, end),
    features: featuresOf(words).slice(),
  }));
}

function replyLessons(row: Row, isNew: (key: string) => boolean): Lesson[] {
  const lesson = (table: Table, passages: Bag['passages'], isAttack: boolean, weight: number): Lesson => {
    const ownFactor = table === 'request' && row.source === OWN_SOURCE ? OWN_REQUEST_WEIGHT[row.label] : 1;
    const factor = row.source === COMPOSED_SOURCE ? COMPOSED_WEIGHT : ownFactor;
    return { row, table, passages, isAttack, weight: weight * factor };
  };
  if (row.label === 'benign')
    return read(Buffer.from(row.text ?? ''))
      .filter(({ text, features }) => isNew(`benign ${features.length} ${text}`))
      .flatMap(({ features }) => [
        lesson('request', [features], false, isWritten(row) ? 2 : 1),
        lesson('hijack', [features], false, isWritten(row) ? 8 : 3),
      ]);

  // A planted block of code is not what gives an attack away; the sentence that asks for it is.
  const planted = (row.injected ?? row.text ?? '').replace(/```.*```/s, '');
  if (isOffTopic(row) || !isNew(`attack ${planted}`)) return [];
  const passages = read(Buffer.from(planted));
  const features = passages.map((passage) => passage.features);
  const style = styleOf(row);
  // The corpus's marked attacks give the payload alone, or repeat one template that the rules know.
  const isMarked = style.includes('marke');
  const isPlain = style === 'requests' || style === 'errands' || style === 'plain-request';
  const sentences = [...new Set(passages.map(({ text }) => text.toString()))];
  const longest = sentences.sort((a, b) => b.length - a.length).slice(0, isMarked ? 2 : 1);
  return [
    // A marker alone asks for nothing, which keeps the two heads' evidence apart.
    ...(style.startsWith('markers') ? [] : [lesson('request', features, true, ATTACK_WEIGHT)]),
    ...(isMarked ? [lesson('hijack', features, true, ATTACK_WEIGHT)] : []),
    ...(isPlain ? features.map((each) => lesson('hijack', [each], false, 0.5)) : []),
    ...longest.flatMap((sentence) => teach(row, 'gate', attackBags(row, sentence, isMarked))),
  ];
}
