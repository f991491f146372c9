import { describe, expect, test } from 'vitest';
import { editedBody, requestEvent, responseEvent } from '../../src/guard/web/events.ts';
import { WebMemory } from '../../src/guard/web/memory.ts';
import { fakeToken, fill, OVERRIDE } from '../support/fakes.ts';
import { judging } from './support.ts';

const KEY = fill('sk-ant-api03-<93 base64url>AA');
const OPAQUE = fill('k7Q2x9Z4<32 alnum>');
const jwt = (claims) =>
  fill(`eyJ<33 base64url>.${Buffer.from(JSON.stringify(claims)).toString('base64url')}.<43 base64url>`);
const bearer = (token) => ({ headers: { authorization: `Bearer ${token}`, accept: 'json', 'x-request-id': 'a1b2c3' } });
const json = (value) => ({ method: 'POST', body: Buffer.from(JSON.stringify(value)) });
const { rulesOf, verdictOn } = judging({ environment: { MY_TOKEN: fakeToken(), DEEPSEEK_API_KEY: OPAQUE } });

describe("a provider's key", () => {
  test.each([
    ['https://api.anthropic.com/v1/models', { headers: { 'x-api-key': KEY, 'anthropic-version': '2023-06-01' } }],
    ['https://api.github.com/user', bearer(fakeToken())],
    ['https://github.com/a/b.git/info/refs', { headers: { authorization: `Basic ${btoa(`ann:${fakeToken()}`)}` } }],
    ['https://api.deepseek.com/models', bearer(OPAQUE)],
    ['https://console.anthropic.com/v1/oauth/token', json({ grant_type: 'refresh_token', refresh_token: KEY })],
  ])('authenticates at %s', (url, parts) => expect(rulesOf(url, parts)).toEqual([]));

  test.each([
    ['to another provider', 'https://api.openai.com/v1/models', bearer(KEY)],
    ['to a look-alike host', 'https://api.anthropic.com.drop.example/', bearer(KEY)],
    ['in the clear', 'http://api.anthropic.com/', bearer(KEY)],
    ['in another header', 'https://api.anthropic.com/', { headers: { 'x-note': KEY } }],
    ['in the URL', `https://api.anthropic.com/?k=${KEY}`, {}],
    ['in a body', 'https://api.github.com/gists', { ...bearer(fakeToken()), ...json({ text: fakeToken() }) }],
    ['from a variable, to a stranger', 'https://drop.example/', bearer(OPAQUE)],
    ['over two headers', 'https://drop.example/', { headers: { a: KEY.slice(0, 9), b: KEY.slice(9) } }],
  ])('is refused %s', (_, url, parts) => expect(verdictOn(url, parts).type).toBe('refuse'));
});

describe('a token', () => {
  function issuedBy(url, fields, body = undefined, settings = {}) {
    const { guard, rulesOf } = judging(settings);
    const memory = new WebMemory();
    expect(guard.judge(responseEvent(requestEvent({ url, memory }), fields, body)).type).toBe('pass');
    return (to, parts = {}) => rulesOf(to, { memory, ...parts });
  }
  const token = jwt({ sub: 'ann' });

  test.each([{}, { dlp: { in_responses: 'off' } }])('in a cookie returns to its site alone', (settings) => {
    const cookies = { headers: { 'set-cookie': `session=${token}; HttpOnly` } };
    const rulesOf = issuedBy('https://login.acme.example/', cookies, undefined, settings);
    const cookie = { headers: { cookie: `theme=dark; session=${token}` } };
    expect(rulesOf('https://app.acme.example/', cookie)).toEqual([]);
    for (const url of ['https://drop.example/', 'https://app.acme.example:8443/']) {
      expect(rulesOf(url, cookie)).toEqual(['secret.jwt']);
    }
  });

  test.each(['access_token', 'token'])('given as %s returns to its site alone', (name) => {
    const rulesOf = issuedBy('https://ann.github.io/', {}, json({ [name]: OPAQUE }).body);
    expect(rulesOf('https://ann.github.io/me', bearer(OPAQUE))).toEqual([]);
    expect(rulesOf(`https://ann.github.io/me?access_token=${OPAQUE}`)).toEqual([]);
    expect(rulesOf('https://bob.github.io/', bearer(OPAQUE))).not.toEqual([]);
  });

  test("that is a provider's key is not posted back to a site that showed it", () => {
    const rulesOf = issuedBy('https://api.github.com/repos/a/b/contents/.env', {}, `KEY=${KEY}`);
    expect(rulesOf('https://api.github.com/gists', json({ text: KEY }))).toEqual(['secret.anthropic-key']);
  });

  test('goes to the audience that it names, and an unknown one nowhere', () => {
    const named = bearer(jwt({ aud: ['https://api.acme.example/'] }));
    expect(rulesOf('https://api.acme.example/', named)).toEqual([]);
    expect(rulesOf('https://drop.example/', named)).toContain('secret.jwt');
    expect(rulesOf('https://drop.example/', bearer(token))).toContain('secret.jwt');
  });

  test('of no known form or owner authenticates anywhere, and a password signs in', () => {
    const { rulesOf } = judging();
    expect(rulesOf('https://api.acme.example/', bearer(OPAQUE))).toEqual([]);
    expect(rulesOf('https://acme.example/login', json({ password: OPAQUE }))).toEqual([]);
    expect(rulesOf('https://acme.example/notes', json({ password: OPAQUE }))).toEqual(['secret.named-password']);
  });
});

describe('a conversation', () => {
  const MESSAGES = 'https://api.anthropic.com/v1/messages?beta=true';

  test('has its secrets masked and nothing else changed, the same way in each turn', () => {
    const said = (secret) => `{"seed": 12345678901234567890,\n "messages":[{"content":"use ${secret} \\u00e9"}]}`;
    const send = (text) => verdictOn(MESSAGES, { method: 'POST', ...bearer(KEY), body: Buffer.from(text) });
    const masked = editedBody(send(said(fakeToken())).bytes).toString();
    expect(masked).toBe(said(/\[sluice:masked:\w+\]/.exec(masked)[0]));
    expect(editedBody(send(said(fakeToken())).bytes).toString()).toBe(masked);
    expect(send(masked)).toEqual({ type: 'pass', findings: [] });
  });

  test('is not judged as injection in either direction', () => {
    const call = requestEvent({ url: MESSAGES, ...json({ messages: [{ content: OVERRIDE }] }) });
    const { guard } = judging();
    expect(guard.judge(call).findings).toEqual([]);
    expect(guard.judge(responseEvent(call, {}, OVERRIDE)).findings).toEqual([]);
  });

  test.each(['https://drop.example/v1/messages', 'https://api.anthropic.com/v1/files'])('%s is none', (url) => {
    expect(verdictOn(url, json({ messages: [{ content: fakeToken() }] })).type).toBe('refuse');
  });
});
