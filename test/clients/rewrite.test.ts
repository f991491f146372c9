import fc from 'fast-check';
import { parse } from 'jsonc-parser';
import { expect, test } from 'vitest';
import { rewrite } from '../../src/clients/settings/rewrite.ts';
import { runs } from '../support/runs.ts';

const RUNS = runs(300);
const keys = fc.constantFrom('a', 'b', 'c', '1', '2', 'a b');
const { value: values } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(1, 'x', '// y,', null, true),
    fc.array(tie('value'), { maxLength: 4 }),
    fc.dictionary(keys, tie('value'), { noNullPrototype: true }),
  ),
}));
const objects = fc.dictionary(keys, values, { minKeys: 1, noNullPrototype: true });
const gaps = fc.infiniteStream(fc.constantFrom('', ' ', '\n\t', '\r\n  ', ' /* , */ ', ' // c,\n'));

function written(value, gap) {
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  const isList = Array.isArray(value);
  const parts = Object.entries(value).map(
    ([key, inner]) => `${gap()}${isList ? '' : `"${key}"${gap()}:`}${written(inner, gap)}${gap()}`,
  );
  const trailing = parts.length > 0 && gap() === ' ' ? ',' : '';
  return `${isList ? '[' : '{'}${parts.join(',')}${trailing}${gap()}${isList ? ']' : '}'}`;
}

test('any text can be made to hold any value', () => {
  fc.assert(
    fc.property(objects, objects, gaps, (from, to, stream) => {
      const errors = [];
      const text = rewrite(
        written(from, () => stream.next().value),
        to,
      );
      expect(parse(text, errors, { allowTrailingComma: true })).toEqual(to);
      expect(errors).toEqual([]);
    }),
    RUNS,
  );
});

test('taking out a member that was put in gives the old bytes back', () => {
  fc.assert(
    fc.property(objects, values, gaps, (from, added, stream) => {
      const text = written(from, () => stream.next().value);
      expect(rewrite(rewrite(text, { ...from, added }), from)).toBe(text);
    }),
    RUNS,
  );
});

test.each([
  ['{"a":["x"]}', '{"a":["new","x"],"b":{"c":1}}'],
  ['{\n  "a": ["x"]\n}\n', '{\n  "a": ["new", "x"],\n  "b": {\n    "c": 1\n  }\n}\n'],
  [
    '{\r\n\t"a": [\r\n\t\t"x",\r\n\t],\r\n}',
    '{\r\n\t"a": [\r\n\t\t"new",\r\n\t\t"x",\r\n\t],\r\n\t"b": {\r\n\t\t"c": 1\r\n\t},\r\n}',
  ],
])('what is added to %j follows its layout', (text, expected) => {
  expect(rewrite(text, { a: ['new', 'x'], b: { c: 1 } })).toBe(expected);
  expect(rewrite(expected, { a: ['x'] })).toBe(text);
});

test('comments beside a removed member stay', () => {
  const text = rewrite('{\n  "a": 1, // about a\n  "b": 2 /* after b */, \n  "c": 3\n}', { a: 1, c: 3 });
  expect(text).toContain('// about a');
  expect(text).toContain('/* after b */');
});

test('of a repeated key, the one that counts is changed', () => {
  expect(rewrite('{"a":1,"a":2}', { a: 3 })).toBe('{"a":1,"a":3}');
});
