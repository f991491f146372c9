import { readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { folderWith } from '../support/folders.ts';
import { call, notification, reply } from '../support/messages.ts';
import { BROWSER, event, greeted, mockRemote, said } from '../support/servers/http.ts';
import { mockProtected } from '../support/servers/oauth.ts';
import { sluice } from '../support/sluice.ts';

const newUser = (browser = BROWSER) => ({ env: { SLUICE_HOME: join(folderWith(), 'sluice'), BROWSER: browser } });
const loginsOf = ({ env }) =>
  readdirSync(join(env.SLUICE_HOME, 'logins')).map((name) => join(env.SLUICE_HOME, 'logins', name));

test('a 401 on a call leads to one login for all waiting calls, kept for the user alone and never shown', async () => {
  const { remote, issuer, state } = await mockProtected();
  const user = newUser();
  const bridge = await greeted(remote.url, { ...user, flags: ['--header', 'X-Team: blue'] });
  expect(await Promise.all([1, 2, 3].map((id) => bridge.ask(call(id))))).toEqual([reply(1), reply(2), reply(3)]);
  const { stdout, stderr } = await bridge.finish();
  expect(state.logins).toBe(1);
  expect(stderr).toContain(`open ${issuer.origin}/authorization?`);
  for (const token of state.issued) expect(stdout + stderr).not.toContain(token);
  expect(loginsOf(user).map((file) => statSync(file).mode & 0o777)).toEqual([0o600]);
  expect(statSync(user.env.SLUICE_HOME).mode & 0o777).toBe(0o700);
  expect(issuer.heard.flatMap(({ headers }) => headers.authorization ?? headers['x-team'] ?? [])).toEqual([]);
});

test('with no browser the printed URL does, and a visit with another state does not', async () => {
  const { remote } = await mockProtected();
  const bridge = await greeted(remote.url, newUser('no-such-browser'));
  bridge.send(call(1));
  const url = new URL(await said(bridge, /open (\S+)\n/));
  expect((await fetch(`${url.searchParams.get('redirect_uri')}?code=other&state=other`)).status).toBe(400);
  await fetch(url);
  expect(await bridge.answerTo(1)).toEqual(reply(1));
});

test('login works ahead of time, for that URL alone, until logout', async () => {
  const { remote, state } = await mockProtected();
  const other = await mockRemote();
  const user = newUser();
  expect(await sluice(['login', remote.url], user)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('Logged in'),
  });
  for (const { url } of [remote, other]) expect(await (await greeted(url, user)).ask(call(1))).toEqual(reply(1));
  expect([state.logins, remote.all('tools/call').length]).toEqual([1, 1]);
  expect(other.heard.flatMap(({ headers }) => headers.authorization ?? [])).toEqual([]);
  expect((await sluice(['logout', remote.url], user)).stdout).toContain('Logged out');
  expect(loginsOf(user)).toEqual([]);
  expect((await sluice(['logout', remote.url], user)).stdout).toContain('no login');
});

test('bridges that share a single-use refresh token refresh it once', async () => {
  const { remote, state } = await mockProtected();
  const user = newUser();
  await sluice(['login', remote.url], user);
  const bridges = await Promise.all([1, 2, 3].map(() => greeted(remote.url, user)));
  state.access = 'run out';
  expect(await Promise.all(bridges.map((bridge) => bridge.ask(call(1))))).toEqual([reply(1), reply(1), reply(1)]);
  expect(state).toMatchObject({ logins: 1, refreshes: 1 });
});

test('a token that is known to have run out is refreshed before it is sent', async () => {
  const { remote, state } = await mockProtected({ expiresIn: 0.001 });
  const user = newUser();
  await sluice(['login', remote.url], user);
  await greeted(remote.url, user);
  expect(remote.all('initialize')[0].headers.authorization).toBe(`Bearer ${state.issued[2]}`);
});

test.for(['a revoked refresh token', 'a spoilt file'])('%s leads to the browser again', async (fault) => {
  const { remote, state } = await mockProtected();
  const user = newUser();
  await sluice(['login', remote.url], user);
  if (fault === 'a spoilt file') writeFileSync(loginsOf(user)[0], '{"tok');
  else Object.assign(state, { access: 'gone', refresh: 'gone' });
  expect(await (await greeted(remote.url, user)).ask(call(1))).toEqual(reply(1));
  expect(state.logins).toBe(2);
});

test('a refused login gives an error that says what to do, and the next call opens no second tab', async () => {
  const { remote, state } = await mockProtected({ refuses: true });
  const bridge = await greeted(remote.url, newUser());
  expect((await bridge.ask(call(1))).error).toMatchObject({
    code: -32603,
    message: expect.stringMatching(/access_denied.*sluice login/),
  });
  expect((await bridge.ask(call(2))).error.message).toContain('sluice login');
  expect(state.logins).toBe(1);
});

test('a server that registers no clients asks for --client-id, which the bridge then remembers', async () => {
  const { remote, issuer, state } = await mockProtected({ metadata: { registration_endpoint: undefined } });
  const user = newUser();
  expect(await sluice(['login', remote.url], user)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('needs --client-id'),
  });
  expect((await sluice(['login', remote.url, '--client-id', 'mine'], user)).status).toBe(0);
  state.access = 'run out';
  expect(await (await greeted(remote.url, user)).ask(call(1))).toEqual(reply(1));
  expect(issuer.heard.at(-1).body).toMatch(/grant_type=refresh_token.*client_id=mine/);
});

test('a login page that is not on the web is neither opened nor printed', async () => {
  const { remote } = await mockProtected({ metadata: { authorization_endpoint: 'file:///nowhere/run-me' } });
  const { status, stderr } = await sluice(['login', remote.url], newUser());
  expect([status, stderr]).toEqual([1, expect.stringContaining('not a safe place to log in')]);
  expect(stderr).not.toContain('run-me');
});

const revocations = ({ heard }) =>
  heard
    .filter(({ path }) => path === '/revocation')
    .map(({ body, headers }) => ({ ...Object.fromEntries(new URLSearchParams(body)), basic: headers.authorization }));

test.for([
  ['a registered client', [], {}, { client_id: 'registered' }],
  ['a client with a secret', ['--client-id', 'me', '--client-secret', 'pw'], {}, { basic: `Basic ${btoa('me:pw')}` }],
  [
    'a client that posts its secret',
    ['--client-id', 'me', '--client-secret', 'pw'],
    { revocation_endpoint_auth_methods_supported: ['client_secret_post'] },
    { client_id: 'me', client_secret: 'pw' },
  ],
])('logout revokes both tokens of %s', async ([, flags, metadata, client]) => {
  const { remote, issuer, state } = await mockProtected({ metadata });
  const user = newUser();
  await sluice(['login', remote.url, ...flags], user);
  remote.close();
  expect((await sluice(['logout', remote.url], user)).stdout).toContain('revoked the tokens');
  expect(revocations(issuer)).toEqual([
    { token: state.refresh, token_type_hint: 'refresh_token', ...client },
    { token: state.access, token_type_hint: 'access_token', ...client },
  ]);
});

test.for([
  ['is away', {}, 'cannot be reached'],
  ['refuses', { before: ({ path, body, json }) => path === '/revocation' && json(body, 503) }, 'HTTP 503'],
  ['cannot revoke', { metadata: { revocation_endpoint: undefined } }, 'offers no way'],
  ['names no web address', { metadata: { revocation_endpoint: 'file:///nowhere' } }, 'not a safe place'],
])('logout forgets the tokens, and says that they live on, if the issuer %s', async ([how, options, cause]) => {
  const { remote, issuer, state } = await mockProtected(options);
  const user = newUser();
  await sluice(['login', remote.url], user);
  if (how === 'is away') issuer.close();
  const { status, stdout, stderr } = await sluice(['logout', remote.url], user);
  expect([status, loginsOf(user)]).toEqual([0, []]);
  expect(stdout).toMatch(new RegExp(`not revoked: .*${cause}`));
  for (const token of state.issued) expect(stdout + stderr).not.toContain(token);
});

test("a login's documents may be redirected and compressed, and an OpenID issuer's tokens are revoked too", async () => {
  const before = ({ path, json, response }) => {
    const { origin } = issuer;
    if (path === '/.well-known/oauth-authorization-server') return json('', 404);
    if (path === '/.well-known/openid-configuration') return json('', 301, { location: '/moved' });
    if (path !== '/moved') return false;
    const names = ['authorization', 'token', 'registration', 'revocation'];
    const document = {
      ...Object.fromEntries(names.map((name) => [`${name}_endpoint`, `${origin}/${name}`])),
      issuer: origin,
      jwks_uri: `${origin}/keys`,
      response_types_supported: ['code'],
      subject_types_supported: ['public'],
      id_token_signing_alg_values_supported: ['RS256'],
      code_challenge_methods_supported: ['S256'],
    };
    return response.writeHead(200, { 'content-encoding': 'gzip' }).end(gzipSync(JSON.stringify(document)));
  };
  const { remote, issuer } = await mockProtected({ before });
  const user = newUser();
  expect(await sluice(['login', remote.url], user)).toMatchObject({ status: 0 });
  await sluice(['logout', remote.url], user);
  expect(revocations(issuer)).toHaveLength(2);
});

test('a request with a code or a token is not redirected to another origin', async () => {
  const other = await mockRemote();
  const before = ({ path, json }) => path === '/token' && json('', 307, { location: other.url });
  const { remote } = await mockProtected({ before });
  expect([(await sluice(['login', remote.url], newUser())).status, other.heard]).toEqual([1, []]);
});

test('a server that wants a key, and has no login, leads to --header', async () => {
  const remote = await mockRemote(({ tool, path, json }) => (path === '/mcp' ? tool && json('', 401) : json('', 404)));
  const { error } = await (await greeted(remote.url, newUser())).ask(call(1));
  expect(error.message).toMatch(/does not register Sluice as a client \(HTTP 404\).*--client-id.*--header/);
});

test.each([503, 429])('a %i from the token endpoint fails one call, and opens no browser', async (status) => {
  let isDown = false;
  const { remote, state } = await mockProtected({
    before: ({ path, json }) => isDown && path === '/token' && json('', status),
  });
  const user = newUser();
  await sluice(['login', remote.url], user);
  const bridge = await greeted(remote.url, user);
  [isDown, state.access] = [true, 'run out'];
  expect((await bridge.ask(call(1))).error.message).toContain(`HTTP ${status}`);
  isDown = false;
  expect(await bridge.ask(call(2))).toEqual(reply(2));
  expect(state).toMatchObject({ logins: 1, refreshes: 1 });
});

test('a token is hidden in a result and in a log entry', async () => {
  const { remote, state } = await mockProtected({
    answer: ({ tool, id, headers, stream }) => {
      const data = `rejected ${headers.authorization}`;
      return tool && stream(event(notification('notifications/message', { data })) + event(reply(id, data))).end();
    },
  });
  const bridge = await greeted(remote.url, newUser());
  await bridge.ask(call(1));
  expect(bridge.output.stdout.match(/rejected Bearer \[hidden\]/g)).toHaveLength(2);
  expect(bridge.output.stdout).not.toContain(state.access);
});
