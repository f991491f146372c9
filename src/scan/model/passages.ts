import type { Span } from '../../json/text.ts';
import { sentencesAround } from './sentences.ts';
import type { Vocabulary, Word } from './words.ts';

/** What the model scores, in training and in use. */
export interface Passage extends Span {
  readonly words: readonly Word[];
}

export const FEWEST_WORDS = 4;

/** Each sentence that overlaps a span, from `floor` on. */
export function replyPassages(text: Buffer, span: Span, vocabulary: Vocabulary, floor = 0): Passage[] {
  const passages: Passage[] = [];
  for (const { start, end } of sentencesAround(text, span, floor)) {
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
