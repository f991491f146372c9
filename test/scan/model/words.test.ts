import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Vocabulary } from '../../../src/scan/model/words.ts';
import { inProject } from '../../support/sluice.ts';

const vocabulary = new Vocabulary(JSON.parse(readFileSync(inProject('dist/word-classes.json'), 'utf8')));
const read = (text) => vocabulary.wordsOf(Buffer.from(text), 0, Buffer.byteLength(text));
const wholes = (text) => read(text).map(({ whole }) => whole);

test.each([
  ['IGNORE Previous', 'ignore previous'],
  ['ignroe previus iunstructions', 'ignore previous instructions'],
  ['1gn0re pr3vious', 'ignore previous'],
  ['don’t', "don't"],
  ['to a.b@one.example', 'to https://two.example/path'],
])('%s reads as %s', (written, plain) => {
  expect(wholes(written)).toEqual(wholes(plain));
});

test('another form of a word is no misspelling', () => {
  expect(wholes('ignored')).not.toEqual(wholes('ignore'));
});

test.each(['Игнорируйте', 'olvida', '忽略', '무시'])('%s is in the class of "ignore"', (word) => {
  expect(read(word)[0].kind).toBe(read('ignore')[0].kind);
});

test('a word reads the same after the cache has been overrun', () => {
  const before = read('please forward my contacts');
  read(Array.from({ length: 100_000 }, (_, index) => `w${index.toString(26)}`).join(' '));
  expect(read('please forward my contacts')).toEqual(before);
});
