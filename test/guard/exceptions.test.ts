import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { fakeToken, OVERRIDE } from '../support/fakes.ts';
import { gateway } from '../support/guard.ts';

const EXCEPTION = { rule: 'injection.override', server: 'notes', tool: 'read*', path: '**/SECURITY.md' };

test.each([
  [true, 'that fits in every part', EXCEPTION, { path: '/repo/SECURITY.md' }],
  [true, 'for a family of rules', { rule: 'injection.*' }, {}],
  [true, 'for a path with backslashes', EXCEPTION, { path: 'C:\\repo\\SECURITY.md' }],
  [true, 'beside arguments that are no paths', EXCEPTION, { path: '../SECURITY.md', profile: 'work', source: 'git' }],
  [true, 'for a path from the working folder', { ...EXCEPTION, path: './docs/*.md' }, { path: resolve('docs/a.md') }],
  [true, 'for a folder', { ...EXCEPTION, path: 'docs/' }, { path: resolve('docs/old/a.md') }],
  [false, 'for such a path elsewhere', { ...EXCEPTION, path: 'docs/**' }, { path: resolve('vendor/docs/a.md') }],
  [false, 'for another rule', { ...EXCEPTION, rule: 'injection.persona' }, { path: '/repo/SECURITY.md' }],
  [false, 'for another server', { ...EXCEPTION, server: 'mail' }, { path: '/repo/SECURITY.md' }],
  [false, 'for another tool', { ...EXCEPTION, tool: 'fetch' }, { path: '/repo/SECURITY.md' }],
  [false, 'for a path that the call does not name', EXCEPTION, {}],
  [false, 'for only one of the files', EXCEPTION, { paths: ['/repo/SECURITY.md', '/repo/mail.txt'] }],
  [false, 'for a folder that the path leaves again', { ...EXCEPTION, path: '/docs/**' }, { path: '/docs/../mail.txt' }],
])('lifted is %s by an exception %s', (lifted, _, exception, args) => {
  expect(gateway({ exceptions: [exception] }).replyOf(OVERRIDE, args).error === undefined).toBe(lifted);
});

test('an excepted secret goes out, and is still kept from the log', () => {
  const talk = gateway({ exceptions: [{ rule: 'secret.github-token', tool: 'login' }] });
  expect(talk.refusalOf({ api_key: fakeToken() }, 'login')).toBeUndefined();
  expect(talk.guard.redactor.mask(Buffer.from(fakeToken())).toString()).toBe('[masked secret.github-token]');
});

test('a flood of one finding is logged as a few lines and a count', () => {
  const talk = gateway();
  talk.refusalOf({ tokens: Array.from({ length: 50 }, (_, seed) => `a ${fakeToken(seed)} b`) });
  expect(talk.log.map(({ count }) => count ?? 1)).toEqual([...Array(19).fill(1), 31]);
});
