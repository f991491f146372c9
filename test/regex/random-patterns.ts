import fc from 'fast-check';

// Each piece of a pattern comes with a way to write text that it probably matches, for chance alone rarely would.

const LETTERS = [...'aaabbbcckA1_-. \n*+\\/<éÉσςΣя漢😀'];
const pick = (random, options) => options[random(options.length)];
const quote = (text) => text.replace(/[.*+\\]/g, '\\$&');
const oneOf = (source, members) => ({ source, write: (random) => pick(random, [...members]) });

const word = fc
  .string({ unit: fc.constantFrom(...LETTERS), minLength: 1, maxLength: 6 })
  .map((text) => ({ source: quote(text), write: () => text }));

const single = fc.constantFrom(
  ...Object.entries({
    '.': 'a é😀\n',
    '[ab]': 'ab',
    '[a-c]': 'abcB',
    '[^a]': 'b \n漢',
    '[^ab\\n]': 'c1 é',
    '[^\\W1]': 'ab_',
    '[^\\S\\n]': ' \t',
    '[^\\x00-\\x7f]': 'é漢😀',
    '[^\\x00-`d-\\x{10FFFF}]': 'abc',
    '[]a]': ']a',
    '[^]a]': 'b-',
    '[a-]': 'a-',
    '[\\d-a]': '1-a',
    '[*-.]': '*+-.',
    '[(?<]': '(<P',
    '[ a]': ' a',
    '[éσ]': 'éÉσςΣ',
    '[а-я]': 'яЯ',
    '[[:alpha:]]': 'aA',
    '[[:^alpha:]1]': '1 é',
    '[^[:space:]]': 'a漢',
    '[\\pL1]': 'aя1',
    '\\p{Greek}': 'σΣ',
    '\\PL': '1 ',
    '\\d': '1',
    '\\D': 'a é',
    '\\w': 'abk1_',
    '\\W': ' -é',
    '\\s': ' \n\t',
    '\\S': 'a*é\v',
    '\\x61': 'a',
    '\\x{e9}': 'éÉ',
    '\\x{17F}': 'sS',
    '\\x{212A}': 'kK',
    '\\141': 'a',
    '\\n': '\n',
    '\\v': '\v',
    '\\-': '-',
    '\\/': '/',
    '\\_': '_',
    '\\Qa.\\E': ['a.'],
    '\\Q/\\E': '/',
    'a{,2}': ['a{,2}'],
    '\\}': '}',
  }).map(([source, members]) => oneOf(source, members)),
);

const assertion = fc
  .constantFrom('^', '$', '\\b', '\\b', '\\B', '\\A', '\\z', '(?i)', '(?s)', '(?-m)', '(?U)', '(?:)')
  .map((source) => oneOf(source, source === '^' || source === '$' ? ['\n', ''] : ['']));

const count = fc.constantFrom(
  ['?', 0, 1],
  ['??', 0, 1],
  ['*', 0, 12],
  ['*?', 0, 3],
  ['+', 1, 40],
  ['+?', 1, 3],
  ['{1,}', 60, 70],
  ['{0}', 0, 0],
  ['{1}', 1, 1],
  ['{3}', 3, 3],
  ['{9}', 9, 9],
  ['{0,5}', 0, 5],
  ['{2,4}', 2, 4],
  ['{2,}', 2, 9],
  ['{8,}', 8, 20],
);

const repeated = ([part, [sign, least, most]]) => ({
  source: part.source + sign,
  write: (random) => Array.from({ length: least + random(most - least + 1) }, () => part.write(random)).join(''),
});
const inRow = (parts) => ({
  source: parts.map(({ source }) => source).join(''),
  write: (random) => parts.map((part) => part.write(random)).join(''),
});
const grouped = ([opener, options]) => ({
  source: `${opener}${options.map(({ source }) => source).join('|')})`,
  write: (random) => pick(random, options).write(random),
});

function sequence(depth) {
  const parts = [word, word, word, single, fc.tuple(single, count).map(repeated), assertion];
  if (depth > 0) {
    const opener = fc.constantFrom('(', '(?:', '(?i:', '(?s:', '(?-i:');
    const group = fc.tuple(opener, fc.array(sequence(depth - 1), { minLength: 1, maxLength: 3 })).map(grouped);
    parts.push(group, fc.tuple(group, count).map(repeated));
  }
  return fc.array(fc.oneof(...parts), { minLength: 1, maxLength: 4 }).map(inRow);
}

function textFor(pattern, seed) {
  let state = seed;
  const random = (below) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * below);
  };
  const sample = () => [...pattern.write(random)].slice(0, 300);
  const writers = [
    () => sample().join(''),
    () => sample().join(''),
    () => sample().join('').toUpperCase(),
    () => sample().toSpliced(random(8), random(2), pick(random, LETTERS)).join(''),
    () => Array.from({ length: random(12) }, () => pick(random, LETTERS)).join(''),
    () => pick(random, LETTERS).repeat(random(90)),
    () => pick(random, ['#', '#\n', '#ü ']).repeat(random(150)),
  ];
  return Array.from({ length: 1 + random(24) }, () => pick(random, writers)()).join('');
}

/** A pattern such as a user might write, with texts that hold matches, near misses and long stretches of neither. */
export const patternsWithTexts = fc
  .tuple(fc.constantFrom('', '', '(?i)'), sequence(2), fc.nat())
  .map(([flags, pattern, seed]) => ({
    source: flags + pattern.source,
    texts: [0, 1, 2].map((index) => textFor(pattern, seed + index * 7919)),
  }));
