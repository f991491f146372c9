import { statSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { Access, loadToken } from '../../../src/review/dashboard/access.ts';
import { answersTo, parseAddress } from '../../../src/review/dashboard/address.ts';
import { folderWith } from '../../support/folders.ts';

afterEach(() => vi.useRealTimers());

test("a link's code is no token, and gives one session, which outlasts it", () => {
  vi.useFakeTimers();
  const access = new Access('token');
  const [code, late] = [access.newCode(), access.newCode()];
  expect(access.admits(code)).toBe(false);
  const session = access.signIn(code, '');
  expect(access.signIn(code, session)).toBeUndefined();
  vi.advanceTimersByTime(10 * 60_000);
  expect([access.signIn(late, ''), access.signIn(code, '')]).toEqual([undefined, undefined]);
  expect([access.admits(session), access.isToken(session), access.admits('')]).toEqual([true, false, false]);
});

test('a link that two browsers use signs in neither', () => {
  const access = new Access('token');
  const code = access.newCode();
  const first = access.signIn(code, '');
  expect(access.signIn(code, '')).toBeUndefined();
  expect(access.admits(first)).toBe(false);
});

test('a token file is read as people save it, made private, and filled if empty', () => {
  vi.stubEnv('SLUICE_TOKEN', '');
  const folder = folderWith({ 'dashboard.token': '\ufeffmine\r\n' });
  expect(loadToken(folder).token).toBe('mine');
  expect(statSync(join(folder, 'dashboard.token')).mode & 0o777).toBe(0o600);
  expect(loadToken(folderWith({ 'dashboard.token': '\n' })).token).toHaveLength(32);
  vi.stubEnv('SLUICE_TOKEN', 'zwölf');
  expect(() => loadToken(folder)).toThrow('ASCII');
});

test.each([
  ['9191', '127.0.0.1'],
  [':9191', '127.0.0.1'],
  ['LocalHost:9191', 'localhost'],
  ['[::1]:9191', '[::1]'],
])('--listen %s', (written, host) => expect(parseAddress(written)).toEqual({ host, port: 9191 }));

test.each(['', 'localhost', '::1:80', '127.0.0.1:70000', 'http://localhost:80'])('--listen %j is refused', (written) =>
  expect(() => parseAddress(written)).toThrow('HOST:PORT'),
);

test('open to other machines, it answers to addresses and still to no foreign name', () => {
  const everywhere = parseAddress('0.0.0.0:9191');
  expect(answersTo(everywhere, '192.0.2.7:9191')).toBe(true);
  expect(answersTo(everywhere, 'site.example:9191')).toBe(false);
  expect(answersTo(parseAddress('9191'), '192.0.2.7:9191')).toBe(false);
});
