import fc from 'fast-check';
import { expect, it } from 'vitest';
import { readRuleFiles } from '../../src/build/rule-files.ts';
import { PatternSet } from '../../src/regex/pattern-set.ts';
import { planOf } from '../../src/regex/plan.ts';
import { builtInRules } from '../../src/scan/rules.ts';
import { fill } from '../support/fakes.ts';
import { PATIENT, runs } from '../support/runs.ts';
import { describeEngines, describeNative, portable } from './engines.ts';
import { fastSearch, wholeTextSearch } from './oracle.ts';

const patterns = builtInRules().flatMap((rule) => rule.patterns);
const sources = readRuleFiles('patterns');
const filled = (templates) =>
  fc.tuple(fc.constantFrom(...templates), fc.nat()).map(([template, seed]) => fill(template, seed));

const example = filled(sources.flatMap((rule) => rule.match));
const counterExample = filled(sources.flatMap((rule) => rule.ignore));
const trigger = fc.constantFrom(
  ...patterns.flatMap(({ source }) => (planOf(source)?.triggers ?? []).map(([literal]) => literal)),
);
const gap = fc.constantFrom(' ', '\n', '\r\n', '\t', '**', '+', '\\', ' \n  ', ' '.repeat(700));
const sign = fc.constantFrom('', '_', '-', '.', '. ', '"', '=', ':', 'a', 'Z', '7', 'é', '\n\x1e\n', '\n\x1f\n');
const filler = fc
  .tuple(fc.constantFrom('lorem ipsum, ', 'x', '9f', 'Привет! ', '漢字', '😀', '’', '.;', '\n'), fc.nat(120))
  .map(([unit, count]) => unit.repeat(count));
const edited = fc.tuple(example, fc.nat(), fc.nat(2), fc.oneof(sign, gap)).map(([text, place, removed, added]) => {
  const characters = [...text];
  return characters.toSpliced(place % characters.length, removed, added).join('');
});
const fragment = fc.tuple(example, fc.nat(60), fc.nat(90)).map(([text, from, size]) => text.slice(from, from + size));
const respaced = fc.tuple(example, gap).map(([text, between]) => text.replaceAll(' ', between));
const shouted = example.map((text) => text.toUpperCase());
const piece = fc.oneof(example, example, counterExample, edited, fragment, respaced, shouted, trigger, filler, filler);
const texts = fc
  .array(fc.tuple(piece, fc.oneof(gap, sign)), { minLength: 1, maxLength: 10 })
  .map((pieces) => pieces.flat().join(''));

describeEngines('the search for the built-in patterns', (engine) => {
  const fast = fastSearch(patterns, new PatternSet(patterns, () => engine));
  const slow = wholeTextSearch(patterns, engine);

  it('finds exactly what each pattern finds in the whole text', PATIENT, () => {
    const matched = new Set();
    fc.assert(
      fc.property(texts, (text) => {
        const expected = slow(Buffer.from(text));
        expect(fast(Buffer.from(text))).toEqual(expected);
        for (const match of expected) matched.add(match.split(' at ')[0]);
      }),
      runs(250),
    );
    expect(matched.size).toBeGreaterThan(patterns.length / 2);
  });
});

describeNative('the two engines', (native) => {
  it('agree on the built-in patterns', PATIENT, () => {
    const [first, second] = [native, portable].map((engine) =>
      fastSearch(patterns, new PatternSet(patterns, () => engine)),
    );
    fc.assert(
      fc.property(texts, (text) => {
        expect(first(Buffer.from(text))).toEqual(second(Buffer.from(text)));
      }),
      runs(250),
    );
  });
});
