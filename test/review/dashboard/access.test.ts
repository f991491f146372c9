import { statSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { Access, loadToken } from '../../../src/review/dashboard/access.ts';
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
