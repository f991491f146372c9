import fc from 'fast-check';

const space = fc.constantFrom('', '', '', ' ', '\n', '\t\r ');
const STRING_PARTS = String.raw`a bcdefgh é 漢 😀 / \" \\ \/ \b \f \n \r \t \u0041 \u00e9 \u6F22 \u0000 \u001e \u001f \ud83d\ude00 \ud83d \ude00 \\u0041 : , ] }`;
const part = fc.constantFrom(...STRING_PARTS.split(' '), ' ', '\x7f');
const LONG = ['x'.repeat(600), `${'x'.repeat(599)}y`, `${'x'.repeat(600)}\\"`, '\\n'.repeat(600)];

export const stringSource = fc
  .oneof({ arbitrary: fc.string({ unit: part, maxLength: 8 }), weight: 5 }, fc.constantFrom(...LONG))
  .map((content) => `"${content}"`);

/** JSON as it might be written, and not only as JSON.stringify writes it. */
export const jsonSource = fc.letrec((tie) => ({
  value: fc
    .tuple(space, fc.oneof({ maxDepth: 4 }, stringSource, tie('word'), tie('array'), tie('object')), space)
    .map((parts) => parts.join('')),
  word: fc.constantFrom('true', 'false', 'null', '0', '-0', '12', '-1.50', '1e3', '2E-2', '1e+999', '9007199254740993'),
  array: fc.tuple(fc.array(tie('value'), { maxLength: 4 }), space).map(([items, gap]) => `[${items.join()}${gap}]`),
  object: fc
    .uniqueArray(fc.tuple(stringSource, space, tie('value')), { maxLength: 4, selector: ([key]) => JSON.parse(key) })
    .map((members) => `{${members.map(([key, gap, value]) => `${gap}${key}${gap}:${value}`).join()}}`),
})).value;
