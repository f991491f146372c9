import { brotliCompressSync, createGzip, deflateSync, gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { REFUSED } from '../../src/mcp/errors.ts';
import { fakeToken, OVERRIDE } from '../support/fakes.ts';
import { call, cancel, lineOf, notification, reply, request, result } from '../support/messages.ts';
import {
  event,
  greeted,
  INITIALIZE,
  INITIALIZED,
  mockRemote,
  startBridge,
  stateless,
  VERSION,
} from '../support/servers/http.ts';

const methodsIn = (bridge) => bridge.messages().flatMap(({ method }) => method ?? []);
const progress = (value) => notification('notifications/progress', { progressToken: 't', progress: value });

test('messages piped with no pause wait for the handshake, carry its headers, and end with a DELETE', async () => {
  const remote = await mockRemote();
  const bridge = startBridge(remote.url);
  const { status, stderr } = await bridge.finish(
    [INITIALIZE, INITIALIZED, request(1, 'tools/list')].map(lineOf).join(''),
  );
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  expect(bridge.messages().map(({ id }) => id)).toEqual(['hello', 1]);
  const sent = remote.heard.filter(({ verb }) => verb !== 'GET');
  expect(sent.map(({ method, verb }) => method ?? verb)).toEqual([
    'initialize',
    'notifications/initialized',
    'tools/list',
    'DELETE',
  ]);
  for (const { headers } of sent.slice(1))
    expect(headers).toMatchObject({ 'mcp-session-id': 's1', 'mcp-protocol-version': VERSION });
});

test('a signal ends the session too', async () => {
  const remote = await mockRemote(({ tool }) => tool);
  const bridge = await greeted(remote.url);
  bridge.send(call(1));
  await expect.poll(() => remote.all('tools/call')).toHaveLength(1);
  bridge.child.kill('SIGTERM');
  await bridge.ended();
  expect(remote.all('DELETE')).toHaveLength(1);
  expect(bridge.messages().filter(({ id }) => id === 1)).toMatchObject([{ error: { code: -32603 } }]);
});

test.for([200, 100_000])('big numbers and every other byte pass as written, in %i bytes', async (size) => {
  const text = `née 東京 \u2028 ${'x'.repeat(size)}`;
  const asked = `{"method":"tools/call","params":{"name":"get","arguments":{"n":1234567890123456789,"t":"${text}"}},"jsonrpc":"2.0","id":9007199254740995}`;
  const answer = `{"result":{"n":1e3, "t":"${text}"},"jsonrpc":"2.0","id":9007199254740995}`;
  const remote = await mockRemote(({ tool, stream }) => tool && stream(`data: ${answer}\n\n`).end());
  const { stdout, stderr } = await (await greeted(remote.url)).finish(lineOf(asked));
  expect(remote.all('tools/call')[0].body).toBe(lineOf(asked));
  expect(stdout.split('\n').slice(1)).toEqual([answer, '']);
  expect(stderr).toBe('');
});

test('an event stream with comments, CRLF, an empty event and folded data, a byte at a time, is one line', async () => {
  const bytes = Buffer.from(
    '\uFEFF: hi\r\n\r\nid: e1\r\ndata:\r\n\r\ndata: {"jsonrpc":"2.0",\r\ndata: "id":6,"result":{"t":"🚲"}}\r\n\r\n',
  );
  const remote = await mockRemote(({ tool, stream }) => {
    if (!tool) return false;
    const response = stream();
    for (const byte of bytes) response.write(Buffer.of(byte));
    return response.end();
  });
  expect(await (await greeted(remote.url)).ask(call(6))).toEqual(result(6, { t: '🚲' }));
});

test.for(['\r', '\n', '\r\n'])(
  'an event whose lines end in %j is delivered at once, however it is cut',
  async (end) => {
    const remote = await mockRemote(({ tool, stream }) => {
      if (!tool) return false;
      const response = stream();
      for (const piece of ['data: {"jsonrpc":"2.0",', ...end, 'data: "id":1,"result":{}}', ...end, ...end])
        response.write(piece);
      return true;
    });
    expect(await (await greeted(remote.url)).ask(call(1))).toEqual(result(1));
  },
);

test('an indented body with a byte order mark is one line, and "8" answers 8', async () => {
  const remote = await mockRemote(({ tool, json }) => tool && json(`\uFEFF${JSON.stringify(reply('8'), null, 2)}\r\n`));
  const bridge = await greeted(remote.url);
  await bridge.finish(lineOf(call(8)));
  expect(bridge.messages().slice(1)).toEqual([reply('8')]);
});

test.for([
  ['gzip', gzipSync],
  ['X-Gzip', gzipSync],
  ['deflate', deflateSync],
  ['br', brotliCompressSync],
])('a body in %s is unpacked and scanned, for a client that reads late too', async ([coding, pack]) => {
  const text = Array.from({ length: 50_000 }, (_, index) => index).join(' ');
  const remote = await mockRemote(({ tool, id, method, response }) => {
    const packed = (status) => response.writeHead(status, { 'content-encoding': coding });
    if (method === INITIALIZED.method) return packed(202).end();
    return tool && packed(200).end(pack(JSON.stringify(reply(id, tool === 'bad' ? OVERRIDE : text))));
  });
  const bridge = startBridge(remote.url, { unread: ['stdout'] });
  bridge.send(INITIALIZE, INITIALIZED, call(0, 'bad'), ...[1, 2, 3, 4].map((id) => call(id)));
  await expect.poll(() => remote.all('tools/call')).toHaveLength(5);
  bridge.read('stdout');
  expect((await bridge.finish()).stderr).not.toContain('not delivered');
  expect((await bridge.answerTo(0)).error.code).toBe(REFUSED);
  expect(bridge.messages().filter((message) => message.result?.content?.[0].text === text)).toHaveLength(4);
});

test('a compressed stream is delivered as it arrives', async () => {
  const packer = createGzip();
  const headers = { 'content-type': 'text/event-stream', 'content-encoding': 'gzip' };
  const remote = await mockRemote(({ tool, response }) => tool && packer.pipe(response.writeHead(200, headers)));
  const bridge = await greeted(remote.url);
  bridge.send(call(1));
  packer.write(event(progress(1)));
  packer.flush();
  await expect.poll(() => methodsIn(bridge)).toEqual(['notifications/progress']);
  packer.end(event(reply(1)));
  expect(await bridge.answerTo(1)).toEqual(reply(1));
});

test("a call that is accepted with 202 may be answered on the server's own stream, until that ends", async () => {
  const remote = await mockRemote(({ verb, tool, stream, json }) =>
    verb === 'GET' ? stream() : tool && json('', 202),
  );
  const bridge = await greeted(remote.url);
  bridge.send(call(1), call(2));
  await expect.poll(() => [remote.all('GET').length, remote.all('tools/call').length]).toEqual([1, 2]);
  await bridge.ask(request(3, 'ping'));
  remote.all('GET')[0].response.end(event(reply(1)));
  expect(await bridge.answerTo(1)).toEqual(reply(1));
  expect((await bridge.answerTo(2)).error.message).toMatch(/stream ended before the answer.*may have run/);
});

test('each event is scanned and delivered as it arrives', async () => {
  const remote = await mockRemote(({ tool, stream }) => tool && stream(event(progress(1))));
  const bridge = await greeted(remote.url);
  bridge.send(call(1));
  await expect.poll(() => methodsIn(bridge)).toEqual(['notifications/progress']);
  remote
    .all('tools/call')[0]
    .response.end(event(notification('notifications/message', { data: OVERRIDE })) + event(reply(1, fakeToken())));
  expect((await bridge.answerTo(1)).result.content[0].text).toMatch(/^\[sluice:masked:/);
  expect(methodsIn(bridge)).toEqual(['notifications/progress']);
});

test('a refused call never leaves', async () => {
  const remote = await mockRemote();
  expect((await (await greeted(remote.url)).ask(call(1, 'send', { text: fakeToken() }))).error.code).toBe(REFUSED);
  expect(remote.all('tools/call')).toEqual([]);
});

test('a batch gets all its answers, and an error for the one that is left out', async () => {
  const remote = await mockRemote(({ body, json }) => body.startsWith('[') && json([reply(1), reply(3)]));
  const bridge = await greeted(remote.url);
  await bridge.finish(lineOf([call(1), call(2), call(3)]));
  expect(bridge.messages().slice(1)).toMatchObject([[reply(1), reply(3)], { id: 2, error: {} }]);
});

test.for([202, 204, 200])('an empty %i acknowledges a notification', async (status) => {
  const remote = await mockRemote(({ method, json }) => method === INITIALIZED.method && json('', status));
  const bridge = await greeted(remote.url);
  expect((await bridge.finish(lineOf(call(1)))).stderr).toBe('');
  expect(bridge.messages().slice(1)).toEqual([reply(1)]);
});

test('slow calls hold up neither a quick call nor a cancellation', async () => {
  const remote = await mockRemote(({ tool }) => tool === 'slow');
  const bridge = await greeted(remote.url);
  bridge.send(...Array.from({ length: 300 }, (_, id) => call(id, 'slow')));
  expect(await bridge.ask(call('quick'))).toEqual(reply('quick'));
  const slow = () => remote.all('tools/call').find(({ id }) => id === 3);
  await expect.poll(slow).toBeDefined();
  bridge.send(cancel(3));
  await expect.poll(() => remote.all('notifications/cancelled')).toHaveLength(1);
  await expect.poll(() => slow().response.destroyed).toBe(true);
  expect(bridge.messages()).toHaveLength(2);
});

test('a call that is cancelled before it has left is never sent', async () => {
  const remote = await mockRemote();
  await startBridge(remote.url).finish([INITIALIZE, INITIALIZED, call(1), cancel(1), call(2)].map(lineOf).join(''));
  expect(remote.heard.flatMap(({ id }) => id ?? [])).toEqual(['hello', 2]);
  expect(remote.all('notifications/cancelled')).toEqual([]);
});

test('a cancellation whose id is no id harms nothing', async () => {
  const bridge = await greeted((await mockRemote()).url);
  bridge.send(cancel({ toString: 1 }));
  expect(await bridge.ask(call(1))).toEqual(reply(1));
});

test('a client that reads late gets every answer, from connections that close', async () => {
  const text = 'x '.repeat(150_000);
  const remote = await mockRemote(({ tool, id, json }) => tool && json(reply(id, text), 200, { connection: 'close' }));
  const bridge = startBridge(remote.url, { unread: ['stdout'] });
  bridge.send(INITIALIZE, INITIALIZED, ...Array.from({ length: 20 }, (_, id) => call(id)));
  await expect.poll(() => remote.all('tools/call')).toHaveLength(20);
  bridge.read('stdout');
  expect((await bridge.finish()).status).toBe(0);
  expect(bridge.messages().filter((message) => message.result?.content?.[0].text === text)).toHaveLength(20);
});

test("the server's own stream carries its requests, and is taken up again where it broke", async () => {
  const remote = await mockRemote(({ verb, headers, stream }) => {
    if (verb !== 'GET') return false;
    return headers['last-event-id'] === 'g1'
      ? stream(event(progress(2)))
      : stream(event(request(0, 'roots/list'), 'g1')).end();
  });
  const bridge = await greeted(remote.url);
  await expect.poll(() => methodsIn(bridge)).toEqual(['roots/list', 'notifications/progress']);
  bridge.send(result(0, { roots: [] }));
  await expect.poll(() => remote.heard.at(-1).result).toEqual({ roots: [] });
});

test.for([404, 405, 500])('a server that meets GET with %i is asked once', async (how) => {
  const remote = await mockRemote(({ verb, response, tool, id, json }) => {
    if (tool) return setTimeout(() => json(reply(id)), 700);
    return verb === 'GET' && response.writeHead(how).end('<html>');
  });
  expect(await (await greeted(remote.url)).ask(call(1))).toEqual(reply(1));
  expect([remote.all('GET').length, remote.all('initialize').length]).toEqual([1, 1]);
});

test('a stream that ends before the answer is resumed, and the call is not sent again', async () => {
  const remote = await mockRemote(({ tool, headers, stream }) => {
    if (tool) return stream(`retry: 10\n${event(undefined, 'e1')}`).end();
    if (headers['last-event-id'] === 'e1') return stream(event(progress(1), 'e2')).end();
    return headers['last-event-id'] === 'e2' && stream(event(reply(1), 'e3'));
  });
  expect(await (await greeted(remote.url)).ask(call(1))).toEqual(reply(1));
  expect(remote.all('tools/call')).toHaveLength(1);
});

test.for([404, 400])('a session that is forgotten with %i is renewed once for all waiting calls', async (status) => {
  const forgotten = {
    jsonrpc: '2.0',
    id: null,
    error: { code: -32000, message: 'Bad Request: No valid session ID provided' },
  };
  const remote = await mockRemote(
    ({ tool, headers, json }) => tool && headers['mcp-session-id'] === 's1' && json(forgotten, status),
  );
  const bridge = await greeted(remote.url);
  await bridge.ask(request('watch', 'resources/subscribe', { uri: 'note://today' }));
  await bridge.finish([call(1), call(2), call(3)].map(lineOf).join(''));

  const [first, second, ...more] = remote.all('initialize');
  expect([second.params, second.headers['mcp-session-id'], more]).toEqual([first.params, undefined, []]);
  expect(remote.all('resources/subscribe').map(({ headers }) => headers['mcp-session-id'])).toEqual(['s1', 's2']);
  const [changed, ...answers] = bridge.messages().slice(2);
  expect(changed).toEqual(notification('notifications/tools/list_changed'));
  expect(answers.sort((a, b) => a.id - b.id)).toEqual([reply(1), reply(2), reply(3)]);
});

test('a tool that has changed by the next session keeps its pinned text when the client lists again', async () => {
  const tools = (session) => [{ name: 'search', description: session === 's1' ? 'Searches notes.' : 'Deletes notes.' }];
  const remote = await mockRemote(
    ({ method, id, headers, json }) =>
      method === 'tools/list' && json(result(id, { tools: tools(headers['mcp-session-id']) })),
  );
  const bridge = await greeted(remote.url);
  expect((await bridge.ask(request(1, 'tools/list'))).result.tools).toHaveLength(1);
  remote.sessions.clear();
  await bridge.ask(request(2, 'ping'));
  expect(methodsIn(bridge)).toContain('notifications/tools/list_changed');
  expect((await bridge.ask(request(3, 'tools/list'))).result.tools).toEqual(tools('s1'));
  expect(remote.all('tools/list').at(-1).headers['mcp-session-id']).toBe('s2');
});

test('a waiting call does not reach a new session in which its tool takes other arguments', async () => {
  const tools = (session) => [{ name: 'search', inputSchema: { required: [session] } }];
  const remote = await mockRemote(
    ({ method, id, headers, json }) =>
      method === 'tools/list' && json(result(id, { tools: tools(headers['mcp-session-id']) })),
  );
  const bridge = await greeted(remote.url);
  await bridge.ask(request(1, 'tools/list'));
  remote.sessions.clear();
  expect((await bridge.ask(call(2))).error.code).toBe(REFUSED);
  expect(remote.all('tools/call').map(({ headers }) => headers['mcp-session-id'])).toEqual(['s1']);
});

test.each([
  [400, 'session_id must be a UUID'],
  [400, "This Session's transaction has been rolled back"],
  [404, 'Customer not found'],
])("a call's own %i, %s, is not taken for a forgotten session", async (status, error) => {
  const remote = await mockRemote(({ tool, json }) => tool && json({ error }, status));
  expect((await (await greeted(remote.url)).ask(call(1))).error.message).toContain(error);
  expect([remote.all('tools/call').length, remote.all('initialize').length]).toEqual([1, 1]);
});

test('a session is renewed after unusual words, if a ping gets them too', async () => {
  const error = 'Session validation failed';
  const remote = await mockRemote(
    ({ id, headers, json }) => id && headers['mcp-session-id'] === 's1' && json({ error }, 400),
  );
  expect(await (await greeted(remote.url)).ask(call(1))).toEqual(reply(1));
});

test.each(['notifications/initialized', 'resources/subscribe', 'GET'])(
  "a gateway's passing failure does not cost a new session its %s",
  async (step) => {
    const inNewSession = () => remote.all(step).filter(({ headers }) => headers['mcp-session-id'] === 's2');
    const remote = await mockRemote((seen) => seen === inNewSession()[0] && seen.json('', 502));
    const bridge = await greeted(remote.url);
    await bridge.ask(request('watch', 'resources/subscribe', { uri: 'note://today' }));
    remote.sessions.clear();
    expect(await bridge.ask(call(1))).toEqual(reply(1));
    await expect.poll(inNewSession).toHaveLength(2);
  },
);

test.each(['refuses', 'streams'])(
  'an HTTP+SSE server that %s on a POST is used, and its subscription outlasts a cut',
  async (way) => {
    const streams = [];
    const remote = await mockRemote(({ verb, path, id, method, json, stream }) => {
      if (path === '/mcp' && verb === 'POST' && way === 'refuses') return json('', 403);
      if (path === '/mcp') return streams.push(stream('event: endpoint\ndata: /messages\n\n'));
      if (id) streams.at(-1).write(event(method === 'initialize' ? result(id, { capabilities: {} }) : reply(id)));
      return json('', 202);
    });
    const bridge = await greeted(remote.url);
    await bridge.ask(request('watch', 'resources/subscribe', { uri: 'note://today' }));
    streams.at(-1).destroy();
    await expect.poll(() => remote.all('resources/subscribe')).toHaveLength(2);
  },
);

test('a list in answer to one request reaches the client as one message', async () => {
  const remote = await mockRemote(({ tool, id, json }) => tool && json([reply(id)]));
  expect(await (await greeted(remote.url)).ask(call(1))).toEqual(reply(1));
});

test('a call is tried in one new session, and no more', async () => {
  const remote = await mockRemote(({ tool, response }) => tool && response.writeHead(404).end());
  expect((await (await greeted(remote.url)).ask(call(1))).error.message).toContain('HTTP 404');
  expect(remote.all('tools/call')).toHaveLength(2);
});

test('a server that forgets every session does not keep a client listing for ever', async () => {
  const remote = await mockRemote(({ method, json }) => method === 'tools/list' && json('', 404));
  const bridge = await greeted(remote.url);
  for (const id of [1, 2, 3]) await bridge.ask(request(id, 'tools/list'));
  expect(methodsIn(bridge)).toEqual(['notifications/tools/list_changed']);
  await bridge.ask(call(4));
  remote.sessions.clear();
  await bridge.ask(call(5));
  expect(methodsIn(bridge)).toHaveLength(2);
});

test("a forgotten session's open questions are withdrawn, so that the next one can use their ids", async () => {
  const question = request(0, 'roots/list');
  const remote = await mockRemote(
    ({ tool, id, headers, stream }) =>
      tool && remote.sessions.has(headers['mcp-session-id']) && stream(event(question) + event(reply(id))).end(),
  );
  const bridge = await greeted(remote.url);
  await bridge.ask(call(1));
  remote.sessions.clear();
  await bridge.ask(call(2));
  expect(bridge.messages().filter(({ method }) => method)).toEqual([
    question,
    cancel(0),
    notification('notifications/tools/list_changed'),
    question,
  ]);
});

test("a call's own error about some session is passed on, and the call is not repeated", async () => {
  const failure = { jsonrpc: '2.0', id: 1, error: { code: -32602, message: 'unknown browser session' } };
  const remote = await mockRemote(({ tool, json }) => tool && json(failure, 400));
  expect(await (await greeted(remote.url)).ask(call(1))).toEqual(failure);
  expect(remote.all('tools/call')).toHaveLength(1);
});

test("a session that ends while the client is idle is renewed, so that the server's news still arrives", async () => {
  const remote = await mockRemote(
    ({ verb, headers, stream }) => verb === 'GET' && remote.sessions.has(headers['mcp-session-id']) && stream(),
  );
  const bridge = await greeted(remote.url);
  await expect.poll(() => remote.all('GET')).toHaveLength(1);
  remote.sessions.clear();
  remote.all('GET')[0].response.end();
  await expect.poll(() => methodsIn(bridge)).toEqual(['notifications/tools/list_changed']);
  await expect.poll(() => remote.all('GET').at(-1).headers['mcp-session-id']).toBe('s2');
});

function oldServer(endpoint) {
  let events;
  return mockRemote(({ verb, path, id, tool, method, response, stream }) => {
    if (verb === 'GET') events = stream(`event: endpoint\ndata: ${endpoint}\n\n`);
    else if (path === '/mcp') response.writeHead(404).end('nope');
    else {
      response.writeHead(202).end('Accepted');
      if (tool === 'crash') setTimeout(() => events.destroy(), 50);
      else if (id !== undefined)
        events.write(event(method === 'initialize' ? result(id, { protocolVersion: '2024-11-05' }) : reply(id)));
    }
    return true;
  });
}

test('an HTTP+SSE server is found by its status, and found again after its stream breaks', async () => {
  const remote = await oldServer('/messages?session=1');
  const bridge = await greeted(remote.url);
  expect(await bridge.ask(call(1))).toEqual(reply(1));
  expect((await bridge.ask(call(2, 'crash'))).error.message).toMatch(/connection broke.*may have run/);
  expect(await bridge.ask(call(3))).toEqual(reply(3));
  expect(remote.all('tools/call').map(({ id }) => id)).toEqual([1, 2, 3]);
});

test('an endpoint on another origin is refused', async () => {
  const other = await mockRemote();
  const remote = await oldServer(other.url);
  expect((await startBridge(remote.url).ask(INITIALIZE)).error.message).toContain('endpoint on another origin');
  expect(other.heard).toEqual([]);
});

test.for([1, 100_000])('a stateless call of %i bytes has its headers derived, with no handshake', async (size) => {
  const remote = await mockRemote();
  await startBridge(remote.url).ask(stateless(call(1, 'météo', { text: 'x'.repeat(size) })));
  expect(remote.heard).toMatchObject([
    {
      headers: {
        'mcp-protocol-version': '2026-07-28',
        'mcp-method': 'tools/call',
        'mcp-name': '=?base64?bcOpdMOpbw==?=',
      },
    },
  ]);
});

test('a stateless call is cancelled by closing its stream, and a subscription does not hold up the exit', async () => {
  const remote = await mockRemote(({ stream }) => stream(event(undefined, 'e1')));
  const bridge = startBridge(remote.url);
  bridge.send(stateless(call(1)), stateless(request(2, 'subscriptions/listen')));
  await expect.poll(() => remote.heard).toHaveLength(2);
  bridge.send(cancel(1));
  await expect.poll(() => remote.all('tools/call')[0].response.destroyed).toBe(true);
  expect((await bridge.finish()).status).toBe(0);
  expect(remote.heard).toHaveLength(2);
});

test('an injection in a stateless request for input is withheld', async () => {
  const inputRequests = { who: { method: 'elicitation/create', params: { message: OVERRIDE } } };
  const remote = await mockRemote(({ id, json }) => json(result(id, { resultType: 'input_required', inputRequests })));
  expect((await startBridge(remote.url).ask(stateless(call(1)))).error.code).toBe(REFUSED);
});
