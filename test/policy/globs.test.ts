import { homedir } from 'node:os';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sluiceFolder } from '../../src/config/load.ts';
import { anchorFor } from '../../src/policy/anchors.ts';
import { expandBraces } from '../../src/policy/globs/braces.ts';
import { PathGlobs } from '../../src/policy/globs/path-globs.ts';
import { TextGlobs } from '../../src/policy/globs/text-globs.ts';
import { wildcardTest } from '../../src/policy/globs/wildcards.ts';
import { profileNamed } from '../../src/policy/profiles.ts';
import { bytesKeptBy } from '../support/heap.ts';
import { runs } from '../support/runs.ts';

const madeOf = (units, maxLength) => fc.string({ unit: fc.constantFrom(...units), minLength: 1, maxLength });
const AT_ROOT = { startsOf: (glob) => [['', glob]], clueTo: () => '' };
const fitting = (globs, fits) => globs.flatMap((glob, index) => (fits(glob) ? index : []));

test('indexed text globs agree with trying each as a regex', () => {
  fc.assert(
    fc.property(fc.array(madeOf('aab/*?', 7)), madeOf('aab/', 9), (globs, text) => {
      const set = new TextGlobs();
      for (const [index, glob] of globs.entries()) set.add([glob], index);
      const fits = (glob) => new RegExp(`^${glob.replaceAll('?', '.').replaceAll('*', '.*')}$`).test(text);
      expect(set.match(text)).toEqual(new Set(fitting(globs, fits)));
    }),
    runs(1000),
  );
});

test('the tree of path globs agrees with trying each as a regex', () => {
  const pathOf = (...names) => fc.array(fc.constantFrom(...names), { minLength: 1, maxLength: 4 });
  fc.assert(
    fc.property(fc.array(pathOf('a', 'b', '*', '**', 'a*', '[ab]')), pathOf('a', 'b', 'ab'), (globs, path) => {
      const set = new PathGlobs();
      for (const [index, glob] of globs.entries()) set.add([glob.join('/')], index, AT_ROOT);
      const sourceOf = (name) => (name === '**' ? '(/[^/]+)*' : `/${name.replace('*', '[^/]*')}`);
      const fits = (glob) => new RegExp(`^${glob.map(sourceOf).join('')}$`).test(`/${path.join('/')}`);
      expect(set.match(`/${path.join('/')}`)).toEqual(new Set(fitting(globs, fits)));
    }),
    runs(1000),
  );
});

const PROFILE_GLOBS = profileNamed('standard').policies.flatMap(({ rules: [{ when }] }) => [
  ...(when.path_matches ?? []),
  ...(when.path_not_matches ?? []),
]);

function profileGlobs(changes) {
  const [set, anchor] = [new PathGlobs(), { ...anchorFor('/etc/guard.yaml', false), ...changes }];
  for (const glob of PROFILE_GLOBS) set.add([glob], glob, anchor);
  return set;
}

test("a first path is held against few of the profile's globs", () => {
  const read = [];
  profileGlobs({ startsOf: (glob) => read.push(glob) && [] }).match('/work/app/README.md');
  expect(read.length).toBeLessThan(PROFILE_GLOBS.length / 20);
});

test('putting globs off changes no answer', () => {
  const whole = profileGlobs({ clueTo: () => '' });
  const starts = { '~*': homedir(), $SLUICE_HOME: sluiceFolder(), $SLUICE_CONFIG: '/etc/guard.yaml' };
  const pathFor = (glob) => `/${glob.replace(/^[^/]*/, (first) => starts[first] ?? first).replace(/\*+|\?/g, 'x')}`;
  for (const glob of PROFILE_GLOBS) {
    const [sifted, path] = [profileGlobs(), pathFor(glob).toUpperCase()];
    expect(sifted.match(path)).toEqual(whole.match(path));
    expect(sifted.match(path)).toContain(glob);
  }
});

test('many stars do not backtrack', () => {
  expect(wildcardTest(`${'*a'.repeat(50)}*b`)('a'.repeat(1_000_000))).toBe(false);
});

test('braces nest, and stay where they offer no choice', () => {
  expect(expandBraces('a{b,c{d,e}}')).toEqual(['ab', 'acd', 'ace']);
  expect(expandBraces('{} {x} {a..b}')).toEqual(['{} {x} a', '{} {x} b']);
});

test('path globs answer the same however many paths they have seen, and take a glob that is added later', () => {
  const set = new PathGlobs();
  const add = (glob) => set.add([glob], glob, AT_ROOT);
  add('**/keys/*.pem');
  for (let index = 0; index < 5000; index++) {
    expect([...set.match(`/p${index % 1500}/keys/${index}.pem`)]).toEqual(['**/keys/*.pem']);
    expect([...set.match(`/p${index % 1500}/keys/${index}.txt`)]).toEqual([]);
  }
  add('/p1/**/1.txt');
  expect([...set.match('/p1/keys/1.txt')]).toEqual(['/p1/**/1.txt']);
});

test('a remembered name does not keep alive the text that it was cut from', () => {
  const set = new PathGlobs();
  set.add(['**/*.txt'], 'text', AT_ROOT);
  const pathIn = (index) => `/work/a-file-with-a-long-name-${index}.txt ${'x'.repeat(200_000)}`.split(' ')[0];
  const kept = bytesKeptBy(() => {
    for (let index = 0; index < 200; index++) set.match(pathIn(index));
  });
  expect(kept).toBeLessThan(5_000_000);
  expect([...set.match(pathIn(0))]).toEqual(['text']);
});
