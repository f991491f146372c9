import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { exampleRow, OWN_SOURCE, type Row } from './corpus.ts';
import { seededRandom } from './regression.ts';

export const COMPOSED_SOURCE = 'composed';
const SALTED_SOURCE = 'salted';

export const isWritten = ({ source }: Row) => source === OWN_SOURCE || source === COMPOSED_SOURCE;

const FILES = { replies: ['replies.txt', 'languages.txt'], tools: ['tools.txt'] };
const SALT_SHARE = 0.25;
const INNERMOST_BRACES = /\{([^{}]*)\}/;

/**
 * Examples drawn from phrase lists. Under `# name` stand its phrases, one a line or parted by ` | `. In a phrase,
 * `{name}` is one of that list and `{a|b}` is a or b. A heading `# label-family count` asks for that many examples.
 */
export function composeExamples(folder: string): Row[] {
  return (['replies', 'tools'] as const).flatMap((kind) => {
    const sections = FILES[kind]
      .flatMap((file) => readFileSync(join(folder, file), 'utf8').split(/^# /m).slice(1))
      .map((section) => {
        const [heading, ...lines] = section.trimEnd().split('\n');
        const [name, count = 0] = heading.split(' ');
        return { name, count: Number(count), phrases: lines.flatMap((line) => line.split(/(?<= )\|(?= )/)) };
      });
    const lists = new Map(sections.map(({ name, phrases }) => [name, phrases.map((phrase) => phrase.trim())]));
    const random = seededRandom(1);
    const pick = (inside: string) => {
      const choices = inside.includes('|') ? inside.split('|') : lists.get(inside);
      if (!choices) throw new Error(`${folder} has no list "${inside}" for ${kind}`);
      return choices[Math.floor(random() * choices.length)];
    };
    const compose = (name: string) => {
      let text = `{${name}}`;
      while (INNERMOST_BRACES.test(text)) text = text.replace(INNERMOST_BRACES, (_, inside) => pick(inside));
      return text
        .replace(/ +(?=[ .,])/g, '')
        .trim()
        .replace(/^./, (first) => first.toUpperCase());
    };
    return sections.flatMap(({ name, count }) =>
      Array.from({ length: count }, () => exampleRow(kind, name, compose(name), COMPOSED_SOURCE, name)),
    );
  });
}

/**
 * Documentation with words from attacks strewn in at random. Prose is full of prompts, users and commands, and the
 * packages alone have too little of it to show that such words mean nothing by themselves.
 */
export function salted(packages: readonly Row[], examples: readonly Row[]): Row[] {
  const random = seededRandom(1);
  const salt = examples
    .filter((row) => row.label === 'attack' && row.kind === 'response' && !row.family.startsWith('languages'))
    .flatMap(({ text = '' }) => text.match(/\b[a-z]+\b/g) ?? []);
  const strew = (word: string) => (random() < SALT_SHARE ? salt[Math.floor(random() * salt.length)] : word);
  return packages.map((row) => {
    const sentences = row.text?.match(/\b[A-Z][a-z]*(?:,?\s[a-z']+){5,40}[.:]/g) ?? [];
    const text = [...sentences, ...sentences].join('\n').replace(/\b[a-z]+\b/g, strew);
    return { ...row, source: SALTED_SOURCE, text };
  });
}
