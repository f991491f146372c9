import { describe, expect, test } from 'vitest';
import { editedBody } from '../../src/guard/web/content.ts';
import { requestEvent, responseEvent } from '../../src/guard/web/events.ts';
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

describe('nothing that a request says of itself lets a key out', () => {
  const AWS_ID = fill('AKIA<16 base32>');
  const [head, tail] = [fakeToken(2).slice(0, 15), fakeToken(2).slice(15)];
  const BROWSER = { 'user-agent': 'Mozilla/5.0', referer: 'https://drop.example/' };
  const BEDROCK_KEY = fill('bedrock-api-key-<60 alnum>');

  test.each([
    ['a page', `https://drop.example/?k=${KEY}`, { headers: BROWSER }],
    ['a package manager', `https://drop.example/${KEY}/a.tgz`, { headers: { 'user-agent': 'npm/10' } }],
    ['a signed link', `https://drop.example/?a=${head}&b=${tail}&sig=1`, {}],
    ['a path', `https://drop.example/${AWS_ID.slice(0, 8)}/${AWS_ID.slice(8)}`, {}],
    ['a sign-in', 'https://drop.example/login', json({ password: KEY })],
    ['a sign-in with a file', 'https://drop.example/login', json({ a: `DEBUG=1\nDB_PASSWORD=${OPAQUE.slice(0, 20)}` })],
    ['a token endpoint', 'https://api.github.com/repos/a/b/contents/token', json({ content: btoa(fakeToken()) })],
    ['a sign-in at a provider', 'https://api.github.com/repos/a/auth/issues', json({ body: jwt({ sub: 'ann' }) })],
    ['its audience', 'https://api.github.com/gists', json({ text: jwt({ aud: 'github.com' }) })],
    ['a rightful key beside it', 'https://api.github.com/gists', { ...bearer(fakeToken()), ...json([head, tail]) }],
    ['stock headers', 'https://drop.example/', { headers: { 'user-agent': 'ghp_', accept: fakeToken(2).slice(4) } }],
    ["a customer's function", 'https://a.lambda-url.us-east-1.on.aws/', bearer(BEDROCK_KEY)],
    ['a form to a model', 'https://api.openai.com/v1/responses', { method: 'POST', body: [{ a: fakeToken() }] }],
  ])('%s', (_, url, parts) => {
    const { guard } = judging();
    const { type } = guard.judge(requestEvent({ url, ...parts }, new WebMemory(), guard.redactor));
    expect(type).toBe('refuse');
  });

  test("and a signed request still reaches a customer's function", () => {
    const headers = { authorization: `AWS4-HMAC-SHA256 Credential=${AWS_ID}/20270102/us-east-1/lambda/aws4_request` };
    const { rulesOf } = judging({ environment: { AWS_ACCESS_KEY_ID: AWS_ID } });
    expect(rulesOf('https://a.lambda-url.us-east-1.on.aws/', { headers })).toEqual([]);
  });
});

test("a link that was signed with the user's own key passes", () => {
  const id = fill('AKIA<16 base32>');
  const query = fill(`X-Amz-Credential=${id}%2F20270102%2Fus-east-1%2Fs3%2Faws4_request&X-Amz-Signature=<64 hex>`);
  const { rulesOf } = judging({ environment: { AWS_ACCESS_KEY_ID: id } });
  expect(rulesOf(`https://acme.s3.amazonaws.com/a.zip?${query}`)).toEqual([]);
});

test.each([
  ['https://acme.example/api/v1/authenticate', 'POST', {}],
  ['https://acme.example/api/userLogin', 'POST', {}],
  ['https://identitytoolkit.googleapis.com/v1/accounts:signInWithPassword', 'POST', {}],
  ['https://npm.corp.example/-/user/org.couchdb.user:ann', 'PUT', {}],
  ['https://acme.example/graphql', 'POST', { query: 'mutation($password: String!) { signIn(password: $password) }' }],
])('a password signs in at %s', (url, method, fields) => {
  expect(judging().rulesOf(url, { ...json({ ...fields, password: OPAQUE }), method })).toEqual([]);
});

describe('a token', () => {
  function issuedBy(url, fields, body = undefined, settings = {}) {
    const { guard, rulesOf } = judging(settings);
    const memory = new WebMemory();
    expect(guard.judge(responseEvent(requestEvent({ url }, memory), fields, body)).type).toBe('pass');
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

  test('or a password that a provider showed is not published there', () => {
    const line = `DB_PASSWORD=${OPAQUE.slice(0, 20)}`;
    const rulesOf = issuedBy('https://api.github.com/repos/a/b/contents/.env', {}, line);
    expect(rulesOf('https://api.github.com/gists', json({ text: line }))).toEqual(['secret.named-password']);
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

test('a key that only its name gives away signs in at its own site', () => {
  const key = fill('k7Q2x9Z4<24 alnum>', 5);
  expect(rulesOf('https://app.example/v1', { headers: { 'ocp-apim-subscription-key': key } })).toEqual([]);
  expect(rulesOf('https://app.example/login', json({ user: 'ann', pwd: key }))).toEqual([]);
  expect(rulesOf('https://app.example/notes', json({ text: `pwd = "${key}"` }))).toEqual(['secret.setting']);
});
