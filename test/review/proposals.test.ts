import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compileExceptions } from '../../src/guard/exceptions.ts';
import { proposalsFor, scopesFor } from '../../src/review/tuning/proposals.ts';
import { reachOf } from '../../src/review/tuning/wording.ts';
import { runs } from '../support/runs.ts';

const FINDING = { id: 7, time: 0, rule: 'injection.override', server: 'docs', tool: 'read', fingerprint: 'ab12' };
const lifts = (exceptions, subject) =>
  compileExceptions(exceptions)(FINDING.rule, { server: 'docs', tool: 'read', ...subject }, () => 'ab12');

const text = (characters) => fc.string({ unit: fc.constantFrom(...characters), minLength: 1, maxLength: 6 });
const SPECIAL = 'ab*?[](){}|+,"!@^$-:. ';

test('an exception is bound to the passage unless it is widened', () => {
  const finding = { ...FINDING, paths: ['/a/SECURITY.md'] };
  const { rule, server, tool, fingerprint } = finding;
  const proposed = (scope) => proposalsFor([finding], { scope, reason: 'fine' });
  expect(proposed(undefined)).toEqual([{ rule, server, tool, fingerprint, reason: 'fine' }]);
  expect(proposalsFor([finding])[0].reason).toMatch(/^finding \d+ of [\d-]+, in SECURITY\.md$/);
  expect([undefined, 'path', 'tool', 'server'].map((scope) => reachOf(proposed(scope)[0]))).toEqual([
    'for no other text',
    'for any text in these files',
    'for anything that this tool sends or returns',
    'for all of this server',
  ]);
  expect(reachOf({ rule: 'policy.env-files', tool, fingerprint })).toMatch(/^for each use of that file/);
  expect(proposed('path')).toEqual([{ rule, server, tool, path: '/a/SECURITY.md', reason: 'fine' }]);
  expect(proposed('tool')).toEqual([{ rule, server, tool, reason: 'fine' }]);
  expect(proposed('server')).toEqual([{ rule, server, reason: 'fine' }]);
});

test('a tool’s name matches itself, and no other', () => {
  const name = text(`${SPECIAL}/\\`);
  fc.assert(
    fc.property(name, name, (tool, other) => {
      const exceptions = proposalsFor([{ ...FINDING, tool }], { scope: 'tool' });
      expect(lifts(exceptions, { tool })).toBe(true);
      // A glob also fits its own spelling, for those who type a name with brackets as it is.
      for (const near of [
        other,
        'a',
        'b',
        `${tool}a`,
        tool.slice(1),
        tool.replace(/[^ab]/, 'a'),
        tool.replace(/[^ab]/, ''),
      ])
        if (near !== tool && near !== exceptions[0].tool) expect(lifts(exceptions, { tool: near }), near).toBe(false);
    }),
    runs(800),
  );
});

test('a path matches itself, and no other', () => {
  const path = text(SPECIAL)
    .map((name) => `/app/${name}/page.tsx`)
    .filter((each) => !/\/\.\.?\//.test(each));
  fc.assert(
    fc.property(fc.array(path, { minLength: 1, maxLength: 2 }), path, (paths, other) => {
      const exceptions = proposalsFor([{ ...FINDING, paths }], { scope: 'path' });
      expect(lifts(exceptions, { paths })).toBe(true);
      for (const near of [other, '/app/a/page.tsx', '/app/page.tsx'])
        expect(lifts(exceptions, { paths: [near] }), near).toBe(paths.includes(near));
    }),
    runs(800),
  );
});

test('a hidden name is no name', () => {
  const hidden = { ...FINDING, tool: '(hidden)', paths: ['(hidden)'] };
  expect(scopesFor([hidden])).toEqual(['passage', 'server']);
  expect(proposalsFor([hidden])[0].tool).toBeUndefined();
  expect(() => proposalsFor([hidden], { scope: 'tool' })).toThrow('use no --widen or --widen server');
});

test('with no fingerprint, an exception is bound to the tool and its files, and never to a whole server unasked', () => {
  const bare = { ...FINDING, fingerprint: undefined, paths: ['/a'] };
  expect(proposalsFor([bare])).toMatchObject([{ tool: 'read', path: '/a' }]);
  expect(scopesFor([{ ...bare, tool: null }])).toEqual(['server']);
});

test.each([
  ['$$', '$'],
  [']', ']/'],
])('an exception for the tool %s does not hold for %s', (tool, near) => {
  expect(lifts(proposalsFor([{ ...FINDING, tool }], { scope: 'tool' }), { tool: near })).toBe(false);
});
