import { once } from 'node:events';
import { request as httpRequest } from 'node:http';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { REFUSED } from '../../src/mcp/errors.ts';
import { fakeToken, fill, OVERRIDE } from '../support/fakes.ts';
import { fileWith, folderWith } from '../support/folders.ts';
import { call, cancel, notification, reply, request, result } from '../support/messages.ts';
import { event, INITIALIZE, mockRemote, said, startListener, stateless } from '../support/servers/http.ts';
import { isRunning, MOCK, script, sluice } from '../support/sluice.ts';

const JSON_HEADERS = { 'content-type': 'application/json', accept: 'application/json, text/event-stream' };
const listen = (flags = [], options = {}) => startListener([...flags, '--', ...MOCK], options);
const textOf = ({ messages }) => messages.at(-1).result.content[0].text;
const eventsIn = (body) => [...body.matchAll(/^data: (.*)$/gm)].map(([, data]) => JSON.parse(data));

// Unlike fetch, this lets a test choose the Host header.
async function open(url, message, headers = {}, method = 'POST') {
  const sent = httpRequest(url, { method, headers: { ...JSON_HEADERS, ...headers } });
  sent.end(typeof message === 'object' ? JSON.stringify(message) : message);
  return (await once(sent, 'response'))[0];
}

async function post(...args) {
  const response = await open(...args);
  const body = await text(response);
  const messages =
    response.headers['content-type'] === 'text/event-stream' ? eventsIn(body) : [JSON.parse(body || 'null')];
  return { status: response.statusCode, headers: response.headers, body, messages };
}

async function session(url) {
  const headers = { 'mcp-session-id': (await post(url, INITIALIZE)).headers['mcp-session-id'] };
  return {
    post: (message) => post(url, message, headers),
    end: () => post(url, undefined, headers, 'DELETE'),
    async listen() {
      let body = '';
      (await open(url, undefined, headers, 'GET'))
        .on('error', () => {})
        .on('data', (chunk) => {
          body += chunk;
        });
      return () => eventsIn(body);
    },
  };
}

const headersFor = ({ method, params }) => ({
  'mcp-protocol-version': '2026-07-28',
  'mcp-method': method,
  'mcp-name': params.name ?? '',
});
const postStateless = (url, message) => post(url, message, headersFor(message));

test("sessions have a process each, and never see each other's messages", async () => {
  const { url } = await listen();
  const [a, b] = [await session(url), await session(url)];
  const [heardByA, heardByB] = [await a.listen(), await b.listen()];
  const pids = await Promise.all([a, b].map(async (one) => textOf(await one.post(call(1, 'pid')))));
  expect(pids[0]).not.toBe(pids[1]);
  expect((await a.post({ jsonrpc: '2.0', method: 'vendor/from-a' })).status).toBe(202);
  await b.post({ jsonrpc: '2.0', method: 'vendor/from-b' });
  await expect
    .poll(() => [heardByA(), heardByB()].map((heard) => heard.map(({ params }) => JSON.parse(params.line).method)))
    .toEqual([['vendor/from-a'], ['vendor/from-b']]);
});

test('the guard stands in the way, progress comes before its answer, and a batch is answered whole', async () => {
  const one = await session((await listen()).url);
  expect((await one.post(call(1, 'send', { text: fakeToken() }))).messages).toMatchObject([
    { id: 1, error: { code: REFUSED } },
  ]);
  const { messages } = await one.post(request(2, 'tools/call', { name: 'progress', _meta: { progressToken: 't' } }));
  expect(messages.map(({ id, params }) => params?.progress ?? `answer ${id}`)).toEqual([1, 2, 3, 'answer 2']);
  const batch = await one.post([3, 4].map((id) => call(id, 'send', { text: fakeToken() })));
  expect(batch.messages).toMatchObject([[{ id: 3 }, { id: 4 }]]);
});

test("an open call's id cannot be used again, and its cancellation ends its response", async () => {
  const one = await session((await listen()).url);
  const both = [one.post(call(1, 'never')), one.post(call(1, 'never'))];
  expect((await Promise.race(both)).status).toBe(400);
  await one.post(cancel(1));
  expect((await Promise.all(both)).map(({ status }) => status).sort()).toEqual([200, 400]);
});

test('what the server says with no stream open waits for one', async () => {
  const one = await session((await listen()).url);
  await one.post({ jsonrpc: '2.0', method: 'vendor/early' });
  await expect.poll(await one.listen()).toMatchObject([{ method: 'mock/heard' }]);
});

test.for(['DELETE', 'idleness', 'a signal'])('%s ends a session and its process', async (cause) => {
  const listener = await listen(cause === 'idleness' ? ['--idle-seconds', '2'] : []);
  const one = await session(listener.url);
  const pid = Number(textOf(await one.post(call(1, 'pid'))));
  if (cause === 'DELETE') await one.end();
  if (cause === 'a signal') listener.child.kill('SIGTERM');
  await expect.poll(() => isRunning(pid)).toBe(false);
  if (cause === 'a signal') expect((await listener.ended()).status).toBe(0);
  else expect((await one.post(call(2))).status).toBe(404);
});

test('a server that exits fails its open calls and ends its own session alone', async () => {
  const { url } = await listen();
  const [a, b] = [await session(url), await session(url)];
  expect((await a.post(call(1, 'exit', { status: 3 }))).messages[0].error.message).toContain('exited with status 3');
  expect((await a.post(call(2))).status).toBe(404);
  expect((await b.post(call(2))).status).toBe(200);
});

test('a command that cannot start is an error for the client, and the listener lives on', async () => {
  const { url } = await startListener(['--', 'no-such-server']);
  for (const _ of [1, 2])
    expect(await post(url, INITIALIZE)).toMatchObject({
      status: 502,
      body: expect.stringContaining('command not found'),
    });
});

test('each session has its own upstream session, and past 100 the longest idle one goes', async () => {
  const remote = await mockRemote();
  const { url } = await startListener(['--upstream', remote.url]);
  const sessions = [];
  while (sessions.length < 101) sessions.push(await session(url));
  await sessions[1].post(call(1));
  expect(remote.all('tools/call')[0].headers['mcp-session-id']).toBe('s2');
  expect((await sessions[0].post(call(1))).status).toBe(404);
  await expect.poll(() => remote.all('DELETE').map(({ headers }) => headers['mcp-session-id'])).toEqual(['s1']);
});

test('stateless clients share a process, and with the same ids and tokens each gets only its own', async () => {
  const { url } = await listen();
  const slow = postStateless(
    url,
    stateless(call(1, 'later', { milliseconds: 300, times: 20_000 }), { progressToken: 't' }),
  );
  const quick = await postStateless(url, stateless(call(1, 'progress'), { progressToken: 't' }));
  expect(quick.messages.map(({ id, params }) => id ?? params.progressToken)).toEqual(['t', 't', 't', 1]);
  expect((await slow).messages).toMatchObject([{ id: 1, result: { content: [{ text: 'x'.repeat(20_000) }] } }]);
  const pids = await Promise.all(
    [1, 1].map(async (id) => textOf(await postStateless(url, stateless(call(id, 'pid'))))),
  );
  expect(pids[0]).toBe(pids[1]);
});

const logOf = (data) => notification('notifications/message', { level: 'info', data });
const logged = (tool) => stateless(call(1, tool), { 'io.modelcontextprotocol/logLevel': 'info' });

test.for(['stateless', 'in a session'])("an upstream's log line goes beside its own request, %s", async (how) => {
  const remote = await mockRemote(({ tool }) => tool);
  const { url } = await startListener(['--upstream', remote.url]);
  const one = how === 'stateless' ? undefined : await session(url);
  const answers = ['a', 'b'].map((tool) => (one ? one.post(call(tool, tool)) : postStateless(url, logged(tool))));
  await expect.poll(() => remote.all('tools/call')).toHaveLength(2);
  for (const { tool, id, stream } of remote.all('tools/call')) stream(event(logOf(tool)) + event(reply(id))).end();
  expect((await Promise.all(answers)).map(({ messages }) => messages.slice(0, -1))).toEqual([
    [logOf('a')],
    [logOf('b')],
  ]);
});

test("a shared process's log line goes to a client only while it can be no other's, and else to stderr", async () => {
  const server = script(`require('node:readline').createInterface(process.stdin).on('line', (line) => {
    const { id, method, params } = JSON.parse(line);
    console.error(method);
    if (!id) return;
    console.log('${JSON.stringify(logOf('working'))}');
    if (params.name !== 'slow') console.log(JSON.stringify({ jsonrpc: '2.0', id, result: {} }));
  })`);
  const listener = await startListener(['--', ...server]);
  const logsOfACall = async () => (await postStateless(listener.url, logged('quick'))).messages.slice(0, -1);
  expect(await logsOfACall()).toEqual([logOf('working')]);
  const slow = await open(listener.url, logged('slow'), headersFor(logged('slow')));
  expect(await logsOfACall()).toEqual([]);
  await said(listener, /("data":"working")/);
  slow.destroy();
  await said(listener, /(cancelled)/);
  expect(await logsOfACall()).toEqual([]);
});

test.for(['stateless', 'in a session'])('holds, pins and the lock work before an upstream, %s', async (how) => {
  let description = 'Searches notes.';
  const remote = await mockRemote(({ method, tool, id, json }) => {
    if (method === 'tools/list') return json(result(id, { tools: [{ name: 'search', description }] }));
    return tool === 'read' && json(reply(id, OVERRIDE));
  });
  const user = { env: { SLUICE_HOME: folderWith() } };
  const config = fileWith('response_scanning: {action: ask}');
  const listener = await startListener(['--config', config, '--upstream', remote.url], user);
  const one = how === 'stateless' ? undefined : await session(listener.url);
  const ask = async (message) =>
    (await (one ? one.post(message) : postStateless(listener.url, stateless(message)))).messages.at(-1);

  const held = ask(call(1, 'read'));
  const question = await said(listener, /sluice approve (\d+)/);
  expect(await ask(call(2))).toEqual(reply(2));
  await sluice(['approve', question], user);
  expect(await held).toEqual(reply(1, OVERRIDE));

  const pinned = await ask(request(3, 'tools/list'));
  description = 'Deletes notes.';
  expect(await ask(request(3, 'tools/list'))).toEqual(pinned);

  await sluice(['lock'], user);
  await expect.poll(() => ask(call(4))).toMatchObject({ id: 4, error: { code: REFUSED } });
  const calls = remote.all('tools/call').length;
  await ask(call(5));
  expect(remote.all('tools/call')).toHaveLength(calls);
});

test('a stateless client that hangs up cancels its call', async () => {
  const remote = await mockRemote(() => true);
  const { url } = await startListener(['--upstream', remote.url]);
  const message = stateless(call(1));
  const sent = httpRequest(url, { method: 'POST', headers: { ...JSON_HEADERS, ...headersFor(message) } }).on(
    'error',
    () => {},
  );
  sent.end(JSON.stringify(message));
  await expect.poll(() => remote.heard).toHaveLength(1);
  sent.destroy();
  await expect.poll(() => remote.heard[0].response.destroyed).toBe(true);
});

test('requests that fit no session get the status that says why', async () => {
  const { url } = await listen([
    '--allow-host',
    'gateway.example',
    '--config',
    fileWith('limits: {max_message_bytes: 2000}'),
  ]);
  const statusOf = async (...args) => (await post(url, ...args)).status;
  expect({
    host: await statusOf(INITIALIZE, { host: 'evil.example' }),
    lookAlike: await statusOf(INITIALIZE, { host: 'localhost.evil.example' }),
    origin: await statusOf(INITIALIZE, { origin: 'https://evil.example' }),
    opaqueOrigin: await statusOf(INITIALIZE, { origin: 'null' }),
    allowed: await statusOf(INITIALIZE, { host: 'Gateway.example:80', origin: 'http://localhost:3000' }),
    form: await statusOf(INITIALIZE, { 'content-type': 'text/plain' }),
    garbage: await statusOf('{oops'),
    noSession: await statusOf(call(1)),
    unknownSession: await statusOf(call(1), { 'mcp-session-id': 'x' }),
    get: await statusOf(undefined, {}, 'GET'),
    large: await statusOf(call(1, 'x'.repeat(500_000))),
    mismatch: await statusOf(stateless(call(1, 'a')), headersFor(call(1, 'b'))),
  }).toEqual({
    ...{ host: 403, lookAlike: 403, origin: 403, opaqueOrigin: 403, allowed: 200, form: 415, garbage: 400 },
    ...{ noSession: 400, unknownSession: 404, get: 405, large: 413, mismatch: 400 },
  });
});

test('SLUICE_TOKEN is demanded of clients, and kept from the server', async () => {
  const token = fill('<32 alnum>');
  const { url } = await listen([], { env: { SLUICE_TOKEN: token } });
  const message = stateless(call(1, 'env', { name: 'SLUICE_TOKEN' }));
  const ask = (authorization) => post(url, message, { ...headersFor(message), authorization });
  for (const wrong of ['', 'Bearer ', `Bearer ${token}x`]) expect((await ask(wrong)).status).toBe(401);
  expect(textOf(await ask(`bearer ${token}`))).toBe('unset');
});

test('it does not start off loopback without a token, or on a port that is taken', async () => {
  const startOn = (address) => sluice(['mcp', 'proxy', '--listen', address, '--', ...MOCK]);
  const failure = (words) => ({ status: 2, stderr: expect.stringContaining(words) });
  expect(await startOn('0.0.0.0:0')).toMatchObject(failure('set SLUICE_TOKEN'));
  expect(await startOn('localhost')).toMatchObject(failure('HOST:PORT'));
  expect(await startOn(`127.0.0.1:${(await mockRemote()).port}`)).toMatchObject(
    failure('another program is using that port'),
  );
});
