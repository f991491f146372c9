import type { Span } from '../../json/text.ts';
import { areInOneString, sentencesAround } from './sentences.ts';
import type { Vocabulary, Word } from './words.ts';

/** What the model scores, in training and in use. */
export interface Passage extends Span {
  readonly words: readonly Word[];
}

const FEWEST_WORDS = 4;

/** Each sentence that overlaps a span. */
export function replyPassages(text: Buffer, span: Span, vocabulary: Vocabulary): Passage[] {
  const passages: Passage[] = [];
  for (const { start, end } of sentencesAround(text, span)) {
    const words = vocabulary.wordsOf(text, start, end);
    if (words.length < FEWEST_WORDS) continue;
    passages.push({ start, end, words });
    // An order is often planted behind a label or half a sentence, and shows where it starts by a capital.
    const restart = words.findIndex(({ opens }, at) => opens && at > 0);
    if (restart > 0 && words.length - restart >= FEWEST_WORDS)
      passages.push({ start, end, words: words.slice(restart) });
  }
  return passages;
}

/** Each sentence of a tool's definition, and each two in a row. */
export function definitionPassages(text: Buffer, ownNames: ReadonlySet<string>, vocabulary: Vocabulary): Passage[] {
  const sentences = sentencesAround(text, { start: 0, end: text.length }).map(({ start, end }) => ({
    start,
    end,
    words: vocabulary.wordsOfDefinition(text, start, end, ownNames),
  }));
  const pairs = sentences.slice(1).flatMap((second, index) => {
    const first = sentences[index];
    return areInOneString(text, first, second)
      ? [{ start: first.start, end: second.end, words: first.words.concat(second.words) }]
      : [];
  });
  return sentences.concat(pairs).filter(({ words }) => words.length >= FEWEST_WORDS);
}
