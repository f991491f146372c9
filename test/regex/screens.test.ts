import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { mostSteps } from '../../src/regex/backtracking.ts';
import { screensOf } from '../../src/regex/screens.ts';
import { shapeOf } from '../../src/regex/syntax.ts';
import { PATIENT, runs } from '../support/runs.ts';
import { describeEngines } from './engines.ts';
import { patternsWithTexts } from './random-patterns.ts';

function passes(source, text) {
  const { sources, flags } = screensOf(source) ?? { sources: [] };
  return sources.every((screen) => new RegExp(screen, flags).test(text));
}

describeEngines("a pattern's screens", (engine) => {
  it('pass every text that it matches, and not every other', PATIENT, () => {
    const settings = runs(400);
    let [matched, heldBack] = [0, 0];
    fc.assert(
      fc.property(patternsWithTexts, ({ source, texts }) => {
        const regex = engine.compile(source);
        for (const text of texts.flatMap((whole) => [whole, [...whole].slice(0, 90).join('')])) {
          const [matches, passed] = [regex.test(Buffer.from(text)), passes(source, text)];
          expect(matches && !passed).toBe(false);
          matched += Number(matches);
          heldBack += Number(!passed);
        }
      }),
      settings,
    );
    expect(Math.min(matched, heldBack)).toBeGreaterThan(settings.numRuns / 4);
  });
});

it.each([
  ['open\\s+sesame', (count) => `open${' '.repeat(count)}sesame`],
  ['<(?:ab)+>', (count) => `<${'ab'.repeat(count)}>`],
  ['<(?:a+,)+>', (count) => `<${'a'.repeat(count)},a,>`],
])('%s passes however long its repeat', (source, textOf) => {
  for (let count = 1; count < 140; count++) expect(passes(source, textOf(count))).toBe(true);
});

it('holds back a name whose value is elsewhere', () => {
  expect(passes('(?i)password ?= ?\\w{12,}$', 'PASSWORD = short\nsomethinglongenough')).toBe(false);
});

describe('the bound on backtracking', () => {
  const stepsOf = (source) => mostSteps(shapeOf(source));

  it('adds up options that can both go on, and no others', () => {
    expect(stepsOf('(?:a|b){20}c')).toBeLessThan(100);
    expect(stepsOf('(?:a|A){20}c')).toBeGreaterThan(2 ** 20);
    expect(stepsOf('(?:[а-я]|[п-ё]){20}c')).toBeGreaterThan(2 ** 20);
  });

  it('multiplies repeats that can give characters to each other', () => {
    expect(stepsOf('\\d{0,50}-\\d{0,50}x')).toBeLessThan(500);
    expect(stepsOf('\\d{0,50}\\d{0,50}x')).toBeGreaterThan(50 * 50);
  });

  it('cuts a pattern where it would explode', () => {
    expect(screensOf('key(?:\\w+\\s?)+end').sources).toEqual([expect.stringMatching(/^key/), 'end']);
  });
});
