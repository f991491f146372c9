import { expect, test } from 'vitest';
import { answersTo, parseAddress } from '../../src/config/address.ts';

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

test.each(['site.example@localhost', 'localhost/x', 'localhost.site.example', '127.0.0.1.site.example', ''])(
  'it does not answer to %j',
  (host) => expect(answersTo(parseAddress('9191'), host)).toBe(false),
);
