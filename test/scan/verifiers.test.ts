import { createHmac } from 'node:crypto';
import { expect, test } from 'vitest';
import { fill } from '../support/fakes.ts';
import { scan } from './scanning.ts';

function jwt(claims, secret, bits = 256) {
  const parts = [{ alg: `HS${bits}`, typ: 'JWT' }, claims].map((part) =>
    Buffer.from(JSON.stringify(part)).toString('base64url'),
  );
  return [...parts, createHmac(`sha${bits}`, secret).update(parts.join('.')).digest('base64url')].join('.');
}

test.each([
  ['signed with an example secret', jwt({ user: 'ann', role: 'editor' }, 'secret'), true],
  ['signed with a longer hash', jwt({ user: 'ann', role: 'editor' }, 'your-512-bit-secret', 512), true],
  ["with the example's claims", jwt({ sub: '1234567890', name: 'Ann' }, fill('<32 alnum>')), true],
  ['with claims and a secret of its own', jwt({ sub: '12345678901', name: 'Ann' }, fill('<32 alnum>')), false],
])('whether a JWT %s is a sample', (_, token, sample) => {
  expect(scan(token)).toMatchObject([{ rule: { id: 'secret.jwt' }, sample }]);
});
