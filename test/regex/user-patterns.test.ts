import fc from 'fast-check';
import { expect, it } from 'vitest';
import { PatternSet } from '../../src/regex/pattern-set.ts';
import { planOf } from '../../src/regex/plan.ts';
import { PATIENT, runs } from '../support/runs.ts';
import { describeEngines, describeNative, portable } from './engines.ts';
import { fastSearch, wholeTextSearch } from './oracle.ts';
import { patternsWithTexts } from './random-patterns.ts';

const planned = (source) => ({ source, group: 0, plan: planOf(source) });

function searches(engine, ...sources) {
  const patterns = sources.map(planned);
  return {
    fast: fastSearch(patterns, new PatternSet(patterns, () => engine)),
    slow: wholeTextSearch(patterns, engine),
  };
}

describeEngines("the search for a user's pattern", (engine) => {
  it('finds exactly what the pattern finds in the whole text', PATIENT, () => {
    const settings = runs(700);
    let withPlanAndMatches = 0;
    fc.assert(
      fc.property(patternsWithTexts, ({ source, texts }) => {
        const { fast, slow } = searches(engine, source);
        const expected = texts.map((text) => slow(Buffer.from(text)));
        expect(texts.map((text) => fast(Buffer.from(text)))).toEqual(expected);
        if (expected.flat().length > 1 && planOf(source)) withPlanAndMatches++;
      }),
      settings,
    );
    expect(withPlanAndMatches).toBeGreaterThan(settings.numRuns / 5);
  });

  it.each([
    ['a letter beyond ASCII that folds to one in it', '(?i)key\\x{17F}+', `key${'s'.repeat(40)}`],
    ['a final sigma', '(?i)οδοσ', 'ΟΔΟΣ οδος'],
    ['a literal at the very end', 'abc', `${'#'.repeat(99)}abc`],
    ['a gap longer than a block', 'open\\s+sesame', `open${' '.repeat(3000)}sesame`],
    ['no literal at all', '\\d{3}[a-z]', 'x 123a'],
  ])('handles %s', (_, source, text) => {
    const { fast, slow } = searches(engine, source);
    expect(slow(Buffer.from(text))).not.toEqual([]);
    expect(fast(Buffer.from(text))).toEqual(slow(Buffer.from(text)));
  });

  it('runs only the patterns that are wanted', () => {
    const set = new PatternSet(['alpha', 'beta', '\\d'].map(planned), () => engine);
    const found = set.find(Buffer.from('alpha beta 1'), ({ source }) => source === 'beta');
    expect(found).toMatchObject([{ start: 6, end: 10 }]);
  });

  it('keeps its offsets in a text larger than the workspace, across each of its edges', PATIENT, () => {
    const { fast } = searches(engine, '\\bopen\\s+sesame\\b');
    const unit = `${'é#'.repeat(60)} open  sesame `;
    const size = Buffer.byteLength(unit);
    const [before, after] = ['#'.repeat((2 << 20) - 2000), '# '.repeat(2 << 20)];
    for (const shift of [0, 61, 127, 133, 139, 150]) {
      const text = Buffer.from(before + '#'.repeat(shift) + unit.repeat(30) + after + unit);
      const starts = Array.from({ length: 30 }, (_, index) => before.length + shift + index * size + 181);
      const expected = [...starts, text.length - 13].map((start) => `pattern 0 at ${start}-${start + 12}`);
      expect(fast(text)).toEqual(expected.sort());
    }
  });
});

describeNative('the two engines', (native) => {
  it("agree on a user's pattern", PATIENT, () => {
    fc.assert(
      fc.property(patternsWithTexts, ({ source, texts }) => {
        const [first, second] = [native, portable].map((engine) => engine.compile(source));
        for (const text of texts.map((text) => Buffer.from(text))) {
          expect(first.findAll(text, 0)).toEqual(second.findAll(text, 0));
        }
      }),
      runs(700),
    );
  });
});
