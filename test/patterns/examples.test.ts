import { describe, expect, it } from 'vitest';
import { readRuleFiles } from '../../src/build/rule-files.ts';
import { builtInRules } from '../../src/scan/rules.ts';
import { Scanner } from '../../src/scan/scanner.ts';
import { describeEngines } from '../regex/engines.ts';
import { fill } from '../support/fakes.ts';

const SEEDS = [1, 20_261, 987_654_321];
const sources = readRuleFiles('patterns');
const withSeeds = (templates) => new Set(templates.flatMap((template) => SEEDS.map((seed) => fill(template, seed))));

describe('the built rules', () => {
  it('are those of the rule files', () => {
    const built = builtInRules()
      .filter(({ kind }) => kind !== 'tag')
      .map(({ id, patterns }) => [id, patterns.map(({ source }) => source)]);
    expect(built).toEqual(sources.map(({ id, regex }) => [id, regex]));
  });
});

describeEngines("a rule's examples", (engine) => {
  const scanner = new Scanner(builtInRules(), () => engine);

  it.each(sources.map((rule) => [rule.id, rule]))('hold for %s', (id, { match, ignore }) => {
    const isFound = (text) => scanner.scan(Buffer.from(text), (rule) => rule.id === id).length > 0;
    expect({
      missed: [...withSeeds(match)].filter((text) => !isFound(text)),
      wronglyFound: [...withSeeds(ignore)].filter(isFound),
    }).toEqual({ missed: [], wronglyFound: [] });
  });
});
