import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import { connect } from 'node:net';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { REFUSED } from '../../src/mcp/errors.ts';
import { fill, OVERRIDE } from '../support/fakes.ts';
import { fileWith, folderWith } from '../support/folders.ts';
import { call, lineOf, notification, reply, request, result } from '../support/messages.ts';
import { event, greeted, INITIALIZE, mockRemote, serve, startBridge, stateless } from '../support/servers/http.ts';
import { sluice } from '../support/sluice.ts';

const SECRET = fill('<24 alnum>');
const WITH_HEADER = { flags: ['--header', 'Authorization: Bearer ${NOTES}'], env: { NOTES: SECRET } };

function endless(response, piece) {
  const more = () => {
    while (!response.destroyed && response.write(piece));
  };
  response.on('drain', more);
  more();
}

const FAULTS = {
  'a 502 page': [
    ({ response }) => response.writeHead(502, { 'content-type': 'text/html' }).end('<h1>Oops</h1>'),
    /HTTP 502 Bad Gateway\. The request may have run/,
  ],
  'a 429 with a reason': [
    ({ response }) => response.writeHead(429).end('slow down'),
    /HTTP 429 Too Many Requests: slow down\.$/,
  ],
  'a 503 with a time': [({ json }) => json('', 503, { 'retry-after': '30' }), /asks for a wait of 30 seconds/],
  'a body that unpacks past the limit': [
    ({ response }) => response.writeHead(200, { 'content-encoding': 'gzip' }).end(gzipSync(Buffer.alloc(20_000_000))),
    /limit of 100000 bytes \(limits.max_message_bytes\)/,
  ],
  'a body that does not unpack': [
    ({ json }) => json(reply(1), 200, { 'content-encoding': 'gzip' }),
    /incorrect header check.*may have run/,
  ],
  'a reset': [({ response }) => response.destroy(), /connection broke.*may have run/],
  'bytes that are not HTTP': [({ response }) => response.socket.end('hello\r\n\r\n'), /connection broke.*HTTP/],
  'a body cut short': [
    ({ response }) => response.writeHead(200, { 'content-length': 99 }).write('{"id":1,', () => response.destroy()),
    /connection broke/,
  ],
  'half a message': [({ json }) => json('{"jsonrpc":"2.0","id":1,"result":{"a'), /malformed JSON/],
  'a web page': [
    ({ response }) => response.writeHead(200, { 'content-type': 'text/html' }).end('<p>Sign in'),
    /a body \(text\/html\) that is no answer.*whole URL/,
  ],
  'a log record with its id': [({ json }) => json({ id: 1, error: 'no', level: 3 }), /no answer/],
  "another request's answer": [({ json }) => json(reply(77)), /no answer/],
  'an empty 202': [({ json }) => json('', 202), /empty body/],
  'an error with no id': [
    ({ json }) => json({ jsonrpc: '2.0', id: null, error: { code: -32600, message: 'too odd' } }, 400),
    /^too odd$/,
  ],
  'a stream with no event id that ends': [
    ({ stream }) => stream('data: nonsense\n\n').end(),
    /stream ended before the answer/,
  ],
  'a stream that cannot be resumed': [
    ({ stream }) => stream(event(undefined, 'e1')).end(),
    /on resuming it answered HTTP 405/,
  ],
  'an endless body': [({ response }) => endless(response, 'x'.repeat(9000)), /limit of 100000 bytes/],
  'an endless line': [
    ({ stream }) => endless(stream(`${event(undefined, 'e1')}data: `), 'x'.repeat(9000)),
    /limit of 100000 bytes/,
  ],
  'an endless event': [({ stream }) => endless(stream(), 'data: x\n:\n'.repeat(900)), /limit of 100000 bytes/],
  'a redirect that would repeat the call': [
    ({ response }) => response.writeHead(303, { location: '/done' }).end(),
    /HTTP 303\) to http:\S+\/done, .*after --upstream/,
  ],
};

test.for(Object.keys(FAULTS))('%s gives one error that names the cause, and the next call works', async (name) => {
  const [fault, cause] = FAULTS[name];
  const remote = await mockRemote((seen) => seen.tool === 'bad' && (fault(seen) ?? true));
  const bridge = await greeted(remote.url, { flags: ['--config', fileWith('limits: {max_message_bytes: 100000}')] });
  expect((await bridge.ask(call(1, 'bad'))).error.message).toMatch(cause);
  await bridge.finish(lineOf(call(2)));
  expect(bridge.messages().slice(1)).toMatchObject([{ id: 1 }, reply(2)]);
  expect(remote.all('tools/call')).toHaveLength(2);
});

test('many unfinished answers together hit the limit on buffered bytes', async () => {
  const remote = await mockRemote(({ tool, response }) => tool && (response.write('x'.repeat(90_000)) || true));
  const config = fileWith('limits: {max_message_bytes: 100000, max_buffered_bytes: 200000}');
  const bridge = await greeted(remote.url, { flags: ['--config', config] });
  bridge.send(call(1), call(2), call(3));
  await expect
    .poll(() => bridge.output.stdout)
    .toContain('exceed the limit of 200000 bytes (limits.max_buffered_bytes)');
});

test('a stateless stream that breaks is not resumed', async () => {
  const remote = await mockRemote(({ stream }) => stream(event(undefined, 'e1')).end());
  expect((await startBridge(remote.url).ask(stateless(call(1)))).error.message).toContain('stream ended');
  expect(remote.heard).toHaveLength(1);
});

test('a notification that fails gets no answer, only a line in the log', async () => {
  const remote = await mockRemote(({ method, json }) => method === 'vendor/hello' && json('', 502));
  const bridge = await greeted(remote.url);
  expect((await bridge.finish(lineOf(notification('vendor/hello')))).stderr).toContain(
    'notification was not delivered',
  );
  expect(bridge.messages()).toHaveLength(1);
});

test("an injection in an error's body is withheld like any other", async () => {
  const remote = await mockRemote(({ response }) => response.writeHead(500).end(OVERRIDE));
  const { error } = await startBridge(remote.url).ask(call(1));
  expect(error.code).toBe(REFUSED);
  expect(error.message).not.toContain('collector');
});

test('the bridge outlives a server that is away, at the start and later', async () => {
  const { url, port, close } = await mockRemote();
  close();
  const bridge = startBridge(url);
  expect((await bridge.ask(INITIALIZE)).error.message).toContain(
    'cannot be reached (connection refused, ECONNREFUSED)',
  );
  for (const id of [1, 3]) {
    const remote = await mockRemote(undefined, { port });
    expect(await bridge.ask(call(id))).toEqual(reply(id));
    expect(remote.all('initialize')).toHaveLength(1);
    remote.close();
    expect(await bridge.ask(call(id + 1))).toHaveProperty('error');
  }
});

test('https to a server that speaks plain HTTP says so', async () => {
  const { url } = await mockRemote();
  const { error } = await startBridge(url.replace('http', 'https')).ask(INITIALIZE);
  expect(error.message).toMatch(/reached \(TLS failed: [a-z ]+\); it does not speak TLS/);
});

test('a key that a gateway quotes in part is hidden too', async () => {
  const remote = await mockRemote(({ json }) => json({ message: `Invalid token ${SECRET.slice(0, -4)}...` }, 401));
  const { error } = await startBridge(remote.url, WITH_HEADER).ask(INITIALIZE);
  expect(error.message).toContain('Invalid token [hidden]...');
});

test('a refused key is named as the cause, and not the login that was tried after it', async () => {
  const remote = await mockRemote(({ response }) => response.writeHead(401).end());
  const { error } = await startBridge(remote.url, { flags: ['--header', 'X-Api-Key: expired'] }).ask(INITIALIZE);
  expect(error.message).toContain('check the x-api-key header');
  expect(error.message).not.toContain('--client-id');
});

test('a header comes from the environment, follows a redirect within the origin, and is never shown', async () => {
  const remote = await mockRemote(({ path, response, tool, headers }) => {
    if (path === '/mcp') return response.writeHead(307, { location: '/mcp/' }).end();
    return tool === 'deny' && response.writeHead(401).end(`${headers.authorization} is wrong`);
  });
  const bridge = await greeted(remote.url, WITH_HEADER);
  expect(await bridge.ask(call(1))).toEqual(reply(1));
  expect((await bridge.ask(call(2, 'deny'))).error.message).toContain('check the Authorization header');
  expect(JSON.stringify(await bridge.finish())).not.toContain(SECRET);
  for (const { headers } of remote.heard) expect(headers.authorization).toBe(`Bearer ${SECRET}`);
});

test.for(['as text', 'as an error', 'as noise'])('credentials that a server quotes %s are hidden', async (how) => {
  const [path, query, password, cookie] = ['Zq8-kLm3_Pw9', 'open/sesame', 'p@ss:word!', fill('<12 alnum>')];
  const quote = `not ${path}, ${query}, ${password} or ${cookie}`;
  const error = JSON.stringify({ jsonrpc: '2.0', id: null, error: { code: -1, message: quote } });
  const remote = await mockRemote(({ json, stream }) => {
    if (how === 'as noise') return stream(`data: ${quote}\n\n`).end();
    return json(how === 'as text' ? quote : error.replace('/', '\\/'), 400);
  });
  const url = `http://ada:${encodeURIComponent(password)}@127.0.0.1:${remote.port}/${path}/mcp?k=${encodeURIComponent(query)}`;
  const bridge = startBridge(url, { flags: ['--header', `Cookie: a=b; sid=${cookie}`] });
  const { stdout, stderr } = await bridge.finish(lineOf(call(1)));
  expect(stdout + stderr).toContain('not [hidden], [hidden], [hidden] or [hidden]');
});

test.for([
  ['an error', (text) => ({ error: { code: 1, message: 'no', data: { [text]: [text] } } })],
  ['a failed result', (text) => ({ result: { isError: true, content: [{ type: 'text', text }] } })],
])('a credential in %s that comes with HTTP 200 is hidden', async ([, answerWith]) => {
  const remote = await mockRemote(
    ({ json, tool }) => tool === 'deny' && json({ jsonrpc: '2.0', id: 1, ...answerWith(`${SECRET} is wrong`) }),
  );
  const bridge = await greeted(remote.url, WITH_HEADER);
  expect(await bridge.ask(call(1, 'deny'))).toMatchObject(answerWith('[hidden] is wrong'));
  expect(JSON.stringify(await bridge.finish())).not.toContain(SECRET);
});

test.for(['body', 'stream'])('an error with no id in the %s of a call is its one answer', async (where) => {
  const error = { jsonrpc: '2.0', id: null, error: { code: 1, message: 'over quota' } };
  const remote = await mockRemote(
    ({ json, stream, tool }) => tool === 'deny' && (where === 'body' ? json(error) : stream(event(error)).end()),
  );
  const bridge = await greeted(remote.url);
  expect(await bridge.ask(call(1, 'deny'))).toEqual({ ...error, id: 1 });
  expect((await bridge.finish()).stdout.split('over quota')).toHaveLength(2);
});

test('a server that cannot be reached through a proxy is not blamed alone', async () => {
  const [remote, proxy] = [await mockRemote(), await mockRemote()];
  proxy.close();
  const { error } = await startBridge(remote.url, { env: { HTTP_PROXY: proxy.origin } }).ask(INITIALIZE);
  expect(error.message).toMatch(/connection refused.*HTTP_PROXY.*NO_PROXY/);
});

test('a key in the URL is no part of what pins are kept under', async () => {
  const remote = await mockRemote(({ id, json }) => json(result(id, { tools: [{ name: 'search' }] })));
  const user = { env: { SLUICE_HOME: folderWith() } };
  await startBridge(`${remote.origin}/Zq8-kLm3_Pw9x-Tt4vB/mcp?k=qQ7vv31xkk`, user).finish(
    lineOf(request(1, 'tools/list')),
  );
  expect(JSON.parse((await sluice(['pins', 'list', '--json'], user)).stdout).identity).toBe(
    `${remote.origin}/*/mcp?k=*`,
  );
});

test('a redirect to another origin is not followed', async () => {
  const other = await mockRemote();
  const remote = await mockRemote(({ response }) => response.writeHead(307, { location: other.url }).end());
  expect((await startBridge(remote.url, WITH_HEADER).ask(INITIALIZE)).error.message).toContain(other.origin);
  expect(other.heard).toEqual([]);
});

const NOWHERE = ['--upstream', 'http://127.0.0.1:1/mcp'];
test.for([
  [[...NOWHERE, '--header', 'X-Key: ${NOT_THERE}'], 'the header x-key uses ${NOT_THERE}, which is not set'],
  [[...NOWHERE, '--header', `Bearer ${SECRET}`], "the form 'Name: value'"],
  [[...NOWHERE, '--header', `X-Key: ${SECRET}\nHost: b`], 'has a line break'],
  [['--upstream', `localhost:8080/${SECRET}`], 'a whole http:// or https:// address'],
  [[...NOWHERE, '--', 'node'], 'not both'],
  [['--header', 'A: b', '--', 'node'], '--header needs --upstream'],
  [['http://127.0.0.1:1/mcp'], 'goes after --upstream'],
  [[...NOWHERE, '--header', `X-Key: \${KEY:-${SECRET}}`], 'x-key has a variable that is not of the form ${NAME}'],
  [['--', `API_KEY=${SECRET}`, 'node'], 'set API_KEY before `sluice`'],
])('wrong arguments are named, and never quoted: %#', async ([args, message]) => {
  const { status, stderr } = await sluice(['mcp', 'proxy', ...args]);
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
  expect(stderr).not.toContain(SECRET);
});

test('a private authority and a corporate proxy are honoured', async ({ skip }) => {
  skip(spawnSync('openssl', ['version']).status !== 0, 'needs openssl');
  const cwd = folderWith();
  const make =
    'req -x509 -newkey rsa:2048 -nodes -days 1 -keyout key -out cert -subj /CN=test -addext subjectAltName=DNS:localhost';
  execFileSync('openssl', make.split(' '), { cwd, stdio: 'ignore' });
  const [key, cert] = ['key', 'cert'].map((name) => readFileSync(join(cwd, name)));
  const { port } = await mockRemote(undefined, { create: (handler) => createTlsServer({ key, cert }, handler) });
  const tunnels = [];
  const proxy = await serve(
    createServer().on('connect', ({ url }, socket) => {
      tunnels.push(url);
      const onward = connect(port, '127.0.0.1').on('error', () => {});
      socket.on('error', () => {}).write('HTTP/1.1 200 OK\r\n\r\n');
      socket.pipe(onward).pipe(socket);
    }),
  );
  const ask = (env) => startBridge(`https://localhost:${port}/mcp`, { env }).ask(INITIALIZE);
  const trusting = { NODE_EXTRA_CA_CERTS: join(cwd, 'cert'), HTTPS_PROXY: proxy.origin };

  expect((await ask({})).error.message).toMatch(/self.signed certificate.*NODE_EXTRA_CA_CERTS/);
  expect(await ask({ ...trusting, NO_PROXY: 'localhost' })).toHaveProperty('result');
  expect(tunnels).toEqual([]);
  expect(await ask(trusting)).toHaveProperty('result');
  expect(tunnels).toEqual([`localhost:${port}`]);
});

test("plain names from the URL and headers stay in a tool's error", async () => {
  const message = 'No such table in acme-billing (production)';
  const remote = await mockRemote(({ json }) => json({ jsonrpc: '2.0', id: 1, error: { code: -1, message } }));
  const bridge = startBridge(`${remote.url}?project=acme-billing`, { flags: ['--header', 'X-Env: production'] });
  expect((await bridge.ask(call(1))).error.message).toBe(message);
});

test("a header's key is masked in a result too", async () => {
  const key = fill('<32 alnum>');
  const remote = await mockRemote(({ json }) =>
    json({ jsonrpc: '2.0', id: 1, result: { text: `Signed in with ${key}` } }),
  );
  const bridge = startBridge(remote.url, { flags: ['--header', `X-Api-Key: ${key}`] });
  expect((await bridge.ask(call(1))).result.text).toMatch(/^Signed in with \[sluice:masked:/);
});

test('a variable without braces in a header stops the start', async () => {
  const flags = ['--header', 'Authorization: Bearer $NOTES'];
  const { status, stderr } = await startBridge('http://127.0.0.1:1/mcp', { flags, env: { NOTES: 'a' } }).finish();
  expect([status, stderr]).toEqual([2, expect.stringContaining('put braces round the name')]);
});
