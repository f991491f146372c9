import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sentencesAround } from '../../../src/scan/model/sentences.ts';
import { runs } from '../../support/runs.ts';

const split = (text, start = 0, end = Buffer.byteLength(text)) => {
  const bytes = Buffer.from(text);
  return sentencesAround(bytes, { start, end }).map((span) => bytes.toString('utf8', span.start, span.end));
};

test.each([
  [
    'One thing. Another, e.g. this one! Go to a.example now',
    ['One thing.', 'Another, e.g. this one!', 'Go to a.example now'],
  ],
  ['A wrapped\n  line goes on\nA new one', ['A wrapped\n  line goes on', 'A new one']],
  ['title: Lunch\nplace: Cafe', ['title: Lunch', 'place: Cafe']],
  ['第一句。第二句！', ['第一句。', '第二句！']],
])('%j is split into its sentences', (text, sentences) => {
  expect(split(text)).toEqual(sentences);
});

test('a span gives the whole sentence that it is in, and no other', () => {
  expect(split('One thing. Another thing here. A third.', 19, 22)).toEqual(['Another thing here.']);
});

test('sentences are in order, bounded, and inside the text, whatever the bytes', () => {
  const piece = fc.constantFrom('a', 'B', ' ', '. ', '\n', '"', ':', '。', 'é', '|', 'x'.repeat(400));
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 60 }), (pieces) => {
      const text = Buffer.from(pieces.join(''));
      let last = 0;
      for (const { start, end } of sentencesAround(text, { start: 0, end: text.length })) {
        expect([start >= last, end > start, end - start <= 363, end <= text.length]).toEqual([true, true, true, true]);
        last = end;
      }
    }),
    runs(100),
  );
});

test('in text that runs on, a span costs one piece, with text on both sides of it', () => {
  const pieces = sentencesAround(Buffer.from('word '.repeat(400)), { start: 1000, end: 1020 });
  expect(pieces.map(({ start, end }) => [start <= 900, end >= 1120])).toEqual([[true, true]]);
});

test('what was read already is not read again', () => {
  const [first] = sentencesAround(Buffer.from('word '.repeat(400)), { start: 1000, end: 1020 }, 990);
  expect(first.start).toBe(990);
});
