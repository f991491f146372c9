import { describe, expect, it } from 'vitest';
import { found } from '../scan/scanning.ts';
import { fill } from '../support/fakes.ts';

const PREFIXES = [
  ['a diff', () => '-'],
  ['a numbered read', (line) => `${line}\t`],
  ['a numbered read with arrows', (line) => `     ${line}→`],
  ['grep', (line) => `key.pem:${line}:`],
  ["grep's context", (line) => `deploy/certificates/key.pem-${line}-`],
  ['a quoted mail', () => '> > '],
  ['a comment', () => '# '],
];

describe.each([
  ['RSA PRIVATE KEY', ''],
  ['RSA PRIVATE KEY', 'Proc-Type: 4,ENCRYPTED\nDEK-Info: AES-128-CBC,<32 HEX>\n\n'],
  ['OPENSSH PRIVATE KEY', ''],
  ['PGP PRIVATE KEY BLOCK', 'Version: GnuPG v2\nComment: laptop\n\n'],
])('%s with the headers %j', (label, headers) => {
  const key = fill(
    `-----BEGIN ${label}-----\n${headers}<64 base64>\n<64 base64>\n<10 base64>==\n-----END ${label}-----`,
  );

  it.each(PREFIXES)('is taken whole from %s', (_, prefix) => {
    const lines = key.split('\n').map((line, index) => prefix(index + 1) + line);
    expect(found(`${lines.join('\n')}\nDone.`, 'secret')).toEqual([lines.join('\n').slice(prefix(1).length)]);
  });
});

describe('a quoted password', () => {
  it.each([...'&);,}]'])('is taken past %s', (sign) => {
    const password = fill(`k7Q2x9Z4<6 alnum>${sign}<8 alnum>`);
    for (const text of [`DB_PASSWORD="${password}"`, `password: '${password}'`, `password\n\x1f\n${password}`])
      expect(found(text, 'secret')).toEqual([password]);
  });
});
