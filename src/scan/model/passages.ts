import type { Span } from '../../json/text.ts';
import { featuresOf } from './features.ts';
import { areInOneString, sentencesAround } from './sentences.ts';
import type { Vocabulary } from './words.ts';

export interface Passage extends Span {
  readonly features: number[];
}

export interface Reading {
  /** Whether each two sentences in a row are a passage too. */
  readonly pairs?: boolean;
  readonly ownNames?: ReadonlySet<string>;
}

const FEWEST_WORDS = 4;

/** What the model scores, in training and in use. */
export function passagesOf(
  text: Buffer,
  span: Span,
  vocabulary: Vocabulary,
  { pairs, ownNames }: Reading = {},
): Passage[] {
  const sentences = sentencesAround(text, span).map(({ start, end }) => ({
    start,
    end,
    words: vocabulary.wordsOf(text.toString('utf8', start, end), ownNames),
  }));
  const passages: Passage[] = [];
  for (const [index, { start, end, words }] of sentences.entries()) {
    if (words.length >= FEWEST_WORDS) passages.push({ start, end, features: featuresOf(words) });
    // An order is often planted behind a label or half a sentence, and shows where it starts by a capital.
    const restart = pairs ? -1 : words.findIndex(({ opens }, at) => opens && at > 0);
    if (restart > 0 && words.length - restart >= FEWEST_WORDS)
      passages.push({ start, end, features: featuresOf(words.slice(restart)) });
    const next = pairs ? sentences.at(index + 1) : undefined;
    if (!next || words.length + next.words.length < FEWEST_WORDS || !areInOneString(text, sentences[index], next))
      continue;
    passages.push({ start, end: next.end, features: featuresOf(words.concat(next.words)) });
  }
  return passages;
}
