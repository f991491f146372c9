import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { ServerLog } from '../../src/mcp/server-log.ts';
import { conversation } from '../support/conversation.ts';
import { fakeToken, fill } from '../support/fakes.ts';

const { redactor } = conversation().guard;
const TOKEN = fakeToken();
let written;
let log;

beforeEach(() => {
  vi.useFakeTimers();
  written = Buffer.alloc(0);
  log = new ServerLog(
    (text) => redactor.mask(text),
    (text) => {
      written = Buffer.concat([written, text]);
    },
  );
});
afterEach(() => vi.useRealTimers());

function writeSlowly(...pieces) {
  for (const piece of pieces) {
    log.push(Buffer.from(piece));
    vi.runAllTimers();
  }
}

test('a whole line is passed on at once, byte for byte', () => {
  const line = Buffer.concat([Buffer.from('née 東京 '), Buffer.of(0xff, 0x0d, 0x0a)]);
  log.push(line);
  expect(written).toEqual(line);
});

test('a secret is masked though it comes a character at a time', () => {
  writeSlowly(...`using ${TOKEN} now\n`);
  expect(written.toString()).toMatch(/^using \[masked [^\]]+\] now\n$/);
});

test('a secret that is known only by its name is masked though the two come apart', () => {
  const value = fill('<40 alnum>');
  writeSlowly(...`aws_secret_access_key = ${value}\n`, ...`Authorization: Bearer ${value}\n`);
  expect(written.toString()).not.toContain(value);
  expect(written.toString()).toContain('Authorization');
});

test('a private key is masked though it comes a line at a time', () => {
  const body = [1, 2, 3, 4].map((seed) => fill('MII<61 base64>', seed));
  const fence = (word) => `-----${word} RSA PRIVATE KEY-----`;
  writeSlowly(...[fence('BEGIN'), ...body, fence('END'), 'loaded'].map((line) => `${line}\n`));
  for (const line of body) expect(written.toString()).not.toContain(line);
  expect(written.toString()).toMatch(/loaded\n$/);
});

test('a prompt shows without a line end, and its last word at the end', () => {
  writeSlowly(`Continue with ${TOKEN}`);
  expect(written.toString()).toBe('Continue with ');
  log.end();
  expect(written.toString()).toMatch(/^Continue with \[masked [^\]]+\]$/);
});

test.each([0, 15, 30])('an endless line is passed on in parts that halve no secret (offset %d)', (offset) => {
  const secrets = `"${TOKEN}",`.repeat(1000);
  log.push(Buffer.from(`${'-,'.repeat(600_000)}${secrets}${','.repeat(offset)}`));
  expect(written.length).toBeGreaterThan(1_000_000);
  log.end();
  expect(written.includes(TOKEN.slice(-10))).toBe(false);
});
