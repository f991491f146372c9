import { generateKeyPairSync } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { fill } from '../support/fakes.ts';
import { base64, gateway, textsOf } from '../support/guard.ts';

const keyOf = (...kind) => generateKeyPairSync(...kind).privateKey.export({ type: 'pkcs8', format: 'pem' });
const KEYS = {
  RSA: keyOf('rsa', { modulusLength: 2048 }),
  EC: keyOf('ec', { namedCurve: 'P-256' }),
  Ed25519: keyOf('ed25519'),
};

const each = (write) => (lines) => lines.map(write).join('\n');
const SHOWN = {
  'by git blame': each((line, at) => `^3f9a1c2 (Ann 2027-01-02 10:00:00 +0000 ${at + 1})     ${line}`),
  'with a hash and a path before each line': each((line) => `${'3f9a'.repeat(16)} home/apps/keys/a.pem ${line}`),
  'by docker compose logs': each((line) => `web-1  | ${line}`),
  "in a build's log, with CRLF": each((line) => `2027-01-02T10:00:00.1Z ${line}\r`),
  'in log records': each((line) => JSON.stringify({ log: line, stream: 'stdout' })),
  'without its first line': (lines) => lines.slice(1).join('\n'),
  'with a prefix and no end': (lines) => each((line) => `[app] ${line}`)(lines.slice(0, -1)),
};

describe.each(Object.entries(KEYS))('an %s key', (_, key) => {
  const lines = key.trim().split('\n');
  const body = lines.slice(1, -1).filter((line) => line.length >= 12);

  test.each(Object.entries(SHOWN))('%s is masked, refused and never recorded', (_, show) => {
    const { replyOf, refusalOf, records } = gateway();
    const text = `before\n${show(lines)}\nafter`;
    const [delivered] = textsOf(replyOf(text));
    expect(delivered).toMatch(/^before\n.*\[sluice:masked:.*\nafter$/s);
    expect(refusalOf({ text })).toMatch(/secret\.\S*private-key/);
    for (const line of body) expect(delivered + JSON.stringify(records())).not.toContain(line);
  });

  test('as a list of lines is masked', () => {
    const delivered = JSON.stringify(gateway().resultOf({ structuredContent: { lines } }).result);
    for (const line of body) expect(delivered).not.toContain(line);
  });
});

test.each(['+', 'web-1  | '])('a key in base64, with %j before each line, is masked whole', (prefix) => {
  const lines = base64(KEYS.RSA).match(/.{1,76}/g);
  const [delivered] = textsOf(gateway().replyOf(lines.map((line) => prefix + line).join('\n')));
  for (const line of lines.filter(({ length }) => length >= 12)) expect(delivered).not.toContain(line);
});

test('a line that says EXAMPLE does not make a real key a sample', () => {
  const [delivered] = textsOf(gateway().replyOf(KEYS.RSA.replace('\n', '\nAAAAAAAAAAEXAMPLEAAAAAAA\n')));
  expect(delivered).toMatch(/^\[sluice:masked:\w+\]\n+$/);
});

test('a last line that starts like a word is masked too', () => {
  const text = fill('> [a] <64 base64>\n> [a] sy/u<19 alnum>=\n> [a] -----END PRIVATE KEY-----');
  expect(textsOf(gateway().replyOf(text))[0]).toMatch(/^> \[a\] \[sluice:masked:\w+\]\n+> \[a\] -----END/);
});

test('a certificate beside a key stays whole', () => {
  const certificate = KEYS.RSA.replaceAll('PRIVATE KEY', 'CERTIFICATE').replace(/^(?=.)/gm, 'web-1  | ');
  const key = KEYS.EC.replace(/^(?=.)/gm, 'web-1  | ');
  const [delivered] = textsOf(gateway().replyOf(certificate + key + certificate));
  expect(delivered.split(certificate)).toHaveLength(3);
});

describe('a token that a terminal has wrapped', () => {
  const delivered = (text) => textsOf(gateway().replyOf(text))[0];

  test.each([
    ['sk-ant-api03-<93 base64url>AA', '\n'],
    ['sk-proj-<156 alnum>', '\r\n'],
    ['APP_SECRET=<128 hex>', '\n'],
    ['eyJ<33 base64url>.eyJ<160 base64url>.<86 base64url>', '\n'],
  ])('is masked whole: %s', (template, lineBreak) => {
    const lines = fill(`export ${template}`).match(/.{1,80}/g);
    expect(delivered([...lines, '$ ls'].join(lineBreak))).toMatch(/^export \S*\[sluice:masked:[^\]]*\]\s+\$ ls$/);
  });

  test.each([
    ['export GITHUB_TOKEN=ghp_<36 alnum>', 'price_1<23 alnum>'],
    ['APP_SECRET=4f7a<60 hex>', '<40 hex>'],
    ['APP_SECRET=4f7a<65 hex>', '<64 hex>  app.tar.gz'],
  ])('is not seen in %s, which only ends its line, before %s', (first, second) => {
    const line = fill(second, 2);
    expect(delivered(`${fill(first)}\n${line}`).split('\n')).toEqual([expect.stringContaining('masked'), line]);
  });

  test.each(['Done in 3s', 'AWS_S3_BUCKET=k7Q2x9Z4', 'node_modules', 'src/K8sV2Api.ts', fill('<40 hex> Fix it')])(
    'does not take in the line %j',
    (line) => expect(delivered(`${fill('sk-ant-api03-<93 base64url>AA')}\n${line}`).split('\n')[1]).toBe(line),
  );
});
