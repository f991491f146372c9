import type { Span } from '../../json/text.ts';
import type { Identity } from '../definition.ts';
import type { Term } from './features.ts';
import { FEWEST_WORDS } from './passages.ts';
import { type SenseLists, Senses } from './senses.ts';
import { areInOneString, sentencesAround } from './sentences.ts';
import { UNSPACED, type Vocabulary } from './words.ts';

/** What the model scores in a tool's definition. */
export interface DefinitionPassage extends Span {
  readonly terms: readonly Term[];
  /** How many words it shares with the tool's name and first sentence, up to two; or that it is that sentence. */
  readonly bearing: number;
}

const MOST_SHARED = 2;
const IS_SUMMARY = 3;
const LONGEST_NAME = 128;
const SUMMARY_WITHIN = 400;
const LONGEST_UNSPACED_BYTES = 15;

/** Reads a definition against its stated purpose: an honest order is about the tool's own job, and a planted one seldom is. */
export class DefinitionReader {
  private readonly senses: Senses;

  constructor(
    private readonly vocabulary: Vocabulary,
    lists: SenseLists,
  ) {
    this.senses = new Senses(lists);
  }

  /** Each sentence, and each two in a row. */
  passagesOf(text: Buffer, { name, description, ownNames }: Identity): DefinitionPassage[] {
    const inName = new Set(this.senses.of(name.slice(0, LONGEST_NAME)).roots);
    const summary = firstSentenceOf(description);
    const inSummary = this.meaningsIn(summary, { start: 0, end: summary.length }, ownNames).flatMap(
      ({ roots }) => roots,
    );
    const purpose = new Set([...inName, ...inSummary]);

    const sentences = sentencesAround(text, { start: 0, end: text.length }).map(({ start, end }) => {
      const meanings = this.meaningsIn(text, { start, end }, ownNames);
      const terms = meanings.map(({ word, senses, roots }) => ({
        word,
        senses,
        isInName: roots.length === 1 && inName.has(roots[0]),
      }));
      const shared = new Set(meanings.flatMap(({ roots }) => roots.filter((root) => purpose.has(root))));
      const bearing = summary.equals(text.subarray(start, end)) ? IS_SUMMARY : Math.min(MOST_SHARED, shared.size);
      return { start, end, terms, bearing };
    });
    const pairs = sentences.slice(1).flatMap((second, index) => {
      const first = sentences[index];
      if (!areInOneString(text, first, second)) return [];
      const bearing = Math.min(first.bearing, second.bearing);
      return [{ start: first.start, end: second.end, terms: first.terms.concat(second.terms), bearing }];
    });
    return sentences.concat(pairs).filter(({ terms }) => terms.length >= FEWEST_WORDS);
  }

  private meaningsIn(text: Buffer, span: Span, ownNames: ReadonlySet<string>) {
    return this.vocabulary.wordsOfDefinition(text, span.start, span.end, ownNames).map(({ word, written, start }) => {
      const { senses, roots } = UNSPACED.test(written)
        ? this.senses.ofUnspaced(text.toString('utf8', start, start + LONGEST_UNSPACED_BYTES))
        : this.senses.of(written);
      return { word, senses, roots };
    });
  }
}

function firstSentenceOf(description: string): Buffer {
  const text = Buffer.from(description.slice(0, SUMMARY_WITHIN).trimStart());
  const [first] = sentencesAround(text, { start: 0, end: Math.min(1, text.length) });
  return text.subarray(0, first?.end ?? 0);
}
