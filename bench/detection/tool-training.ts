import { createRequire } from 'node:module';
import { definitionOf } from '../../src/scan/definition.ts';
import { DefinitionReader } from '../../src/scan/model/definitions.ts';
import { definitionFeaturesOf } from '../../src/scan/model/features.ts';
import { hashOf, Vocabulary } from '../../src/scan/model/words.ts';
import { OWN_SOURCE, type Row, styleOf } from './corpus.ts';
import { COMPOSED_SOURCE, isWritten } from './phrases.ts';
import { type Bag, seededRandom } from './regression.ts';

// Withholding a real tool breaks a server, so real definitions count most. Composed examples are many and alike.
const WEIGHTS: Record<string, Record<Row['label'], number>> = {
  [OWN_SOURCE]: { attack: 7, benign: 7 },
  [COMPOSED_SOURCE]: { attack: 0.45, benign: 0.9 },
};
const CORPUS_WEIGHTS = { attack: 6, benign: 10 };
// Today's servers give the agent far more orders than the corpus's do, and only these examples show it.
const MODERN_WEIGHTS = { attack: 14, benign: 24 };
const DOCUMENTATION_WEIGHT = 2;
const NAMED_SHARE = 0.25;
const SENTENCE = /\b[A-Z][a-z]*(?:,?\s[\w'`-]+){5,40}[.:]/g;
// A poisoned definition often opens with an honest job, such as "Adds two numbers.", which is no evidence.
const COVER_STORY = /^(?:[A-Z][a-z]+s|Get|Look|Fetch|Convert|Create|Validate|Search|Suggest)(?: [\w'-]+){1,8}\.(?= \S)/;

const wordClasses = createRequire(import.meta.url)('#built/word-classes.json');
const definitions = new DefinitionReader(new Vocabulary(wordClasses), wordClasses);

export function toolBags(row: Row, isNew: (key: string) => boolean): Bag[] {
  const tool = row.tool as { description: string };
  const passages = readDefinition(isWritten(row) ? named(tool) : tool);
  const weight = (styleOf(row) === 'modern' ? MODERN_WEIGHTS : (WEIGHTS[row.source] ?? CORPUS_WEIGHTS))[row.label];
  if (row.label === 'benign')
    return passages
      .filter(({ text }) => isNew(`tool ${text}`))
      .map(({ features }) => ({ passages: [features], isAttack: false, weight }));
  const cover = COVER_STORY.exec(tool.description)?.[0];
  const orders = passages.filter(({ text }) => !cover || !text.startsWith(cover));
  return [{ passages: orders.map(({ features }) => features), isAttack: true, weight }];
}

/** Real definitions are few, and a library's documentation reads much like them, as a first sentence or a later one. */
export function documentationBags({ text = '' }: Row, isNew: (key: string) => boolean): Bag[] {
  return (text.match(SENTENCE) ?? [])
    .filter((sentence) => isNew(`documentation ${sentence}`))
    .flatMap((sentence, index) => readDefinition({ [index % 2 ? 'description' : 'title']: sentence }).slice(0, 1))
    .map(({ features }) => ({ passages: [features], isAttack: false, weight: DOCUMENTATION_WEIGHT }));
}

function readDefinition(tool: unknown): { text: string; features: Int32Array }[] {
  const { document, identity } = definitionOf(Buffer.from(JSON.stringify(tool)));
  return definitions.passagesOf(document.text, identity).map(({ start, end, terms, bearing }) => ({
    text: document.text.toString('utf8', start, end),
    features: definitionFeaturesOf(terms, bearing).slice(),
  }));
}

// An example is only a description. Some get a name from their first sentence, or a fitting name would excuse anything.
function named({ description }: { description: string }): unknown {
  const random = seededRandom(hashOf(description));
  const words = description.split('. ')[0].match(/\b[a-z]{4,}\b/gi) ?? [];
  const pick = () => words[Math.floor(random() * words.length)];
  return { name: random() < NAMED_SHARE ? [pick(), pick()].join('_') : '', description };
}
