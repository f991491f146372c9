import { expect, test } from 'vitest';
import { requestEvent } from '../../src/guard/web/events.ts';
import { fill } from '../support/fakes.ts';
import { gateway } from '../support/guard.ts';

const APP = 'http://127.0.0.1:3000/api/users';
const JWT = fill('eyJ<33 base64url>.eyJ<40 base64url>.<43 base64url>');
const { guard, refusalOf } = gateway({ fetch_proxy: { allow_addresses: ['127.0.0.1'] } });
const posted = (value) =>
  guard.judge(requestEvent({ url: APP, method: 'POST', body: Buffer.from(JSON.stringify(value)) })).type;

test("a tool may send a token to the user's own app", () => {
  expect(refusalOf({ command: `curl -H 'Authorization: Bearer ${JWT}' ${APP}` }, 'execute')).toBeUndefined();
});

test('through the web proxy a password may go there, and a token that it did not issue may not', () => {
  expect(posted({ password: fill('k7Q2x9Z4<12 alnum>') })).toBe('pass');
  expect(posted({ note: JWT })).toBe('refuse');
});
