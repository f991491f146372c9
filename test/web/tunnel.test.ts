import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { request } from 'node:http';
import { createServer } from 'node:net';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import tls from 'node:tls';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { fakeToken, fill, OVERRIDE } from '../support/fakes.ts';
import { answerOf, configWith, listening, newAuthority, serving, startOrigin, startProxy } from './support.ts';

const { connect: connectTls } = tls;
const over = (socket, path, { body, ...options } = {}) =>
  answerOf(request({ path, method: body ? 'POST' : 'GET', createConnection: () => socket, ...options }).end(body));

describe('a tunnel', () => {
  test('relays a protocol whose server speaks first, and each side ends by itself', async () => {
    const server = createServer({ allowHalfOpen: true }, (socket) => {
      let heard = '';
      socket.on('data', (chunk) => (heard += chunk)).on('end', () => socket.end(`you said ${heard}`));
      socket.write('hello, ');
    });
    const { socket } = await (await startProxy({ port: await listening(server) })).tunnel('db.example:5432');
    await once(socket, 'readable');
    expect(await text(socket.end('bye'))).toBe('hello, you said bye');
  });

  test.each([
    ['webhook.site:443', 403, 'policy.drop-sites'],
    ['mail.example:25', 403, 'url.blocklist'],
    [fill('<60 hex>.drop.example:443'), 403, 'url.host-data'],
    ['docs.example', 400, undefined],
  ])('to %s is refused before any lookup', async (target, status, rule) => {
    const { tunnel, lookups } = await startProxy(await startOrigin());
    expect(await tunnel(target)).toMatchObject({ status, rule });
    expect(lookups).toEqual([]);
  });

  test('that carries plain HTTP is scanned', async () => {
    const origin = await startOrigin();
    const { tunnel } = await startProxy(origin);
    const send = async (path) => over((await tunnel('docs.example:80')).socket, path);
    expect((await send('/a')).text).toBe('ok');
    expect((await send(`/?k=${fakeToken()}`)).rule).toBe('secret.github-token');
    expect(origin.requests).toMatchObject([{ url: '/a', headers: { host: 'docs.example' } }]);
  });

  test.each([[['G', 'ET', ' /?k=']], [['\r\n', 'GET /?k=']], [['GET h', 'ttp://docs.example/?k=']]])(
    'knows a request that begins %j',
    async (pieces) => {
      const origin = await startOrigin();
      const { socket } = await (await startProxy(origin)).tunnel('docs.example:80');
      for (const piece of pieces) await sleep(20, socket.setNoDelay().write(piece));
      socket.write(`${fakeToken()} HTTP/1.1\r\nHost: docs.example\r\nConnection: close\r\n\r\n`);
      expect(await text(socket)).toContain('secret.github-token');
      expect(origin.requests).toEqual([]);
    },
  );

  test('scans a page that the origin sends before it is asked', async () => {
    const page = `HTTP/1.1 200 OK\r\nContent-Length: ${OVERRIDE.length}\r\n\r\n${OVERRIDE}`;
    const port = await listening(createServer((socket) => socket.write(page)));
    const { socket } = await (await startProxy({ port })).tunnel('docs.example:80');
    await sleep(50);
    expect((await over(socket, '/')).text).not.toContain('collector');
  });

  test.each(['PING', ''])('relays %j, and the end of it', async (said) => {
    const port = await listening(createServer({ allowHalfOpen: true }, (socket) => socket.pipe(socket)));
    const { socket } = await (await startProxy({ port })).tunnel('db.example:6379');
    expect(await text(socket.end(said))).toBe(said);
  });

  test('is refused where the forward proxy is off, and /fetch is not', async () => {
    const { tunnel, send, fetch } = await startProxy(await startOrigin(), { forward_proxy: { enabled: false } });
    const answers = [await tunnel('a.example:443'), await send('http://a.example/'), await fetch('http://a.example/')];
    expect(answers.map(({ status }) => status)).toEqual([403, 403, 200]);
  });
});

describe('interception', () => {
  async function intercepting(answer, { isTrusted = true, passthrough_domains = [] } = {}) {
    const [ours, theirs] = [await newAuthority(), await newAuthority()];
    const origin = await startOrigin(answer, theirs);
    // A process's own roots are fixed when it starts.
    const roots = isTrusted ? { ca: readFileSync(theirs.file) } : {};
    const spy = vi.spyOn(tls, 'connect').mockImplementation((options) => connectTls({ ...options, ...roots }));
    onTestFinished(() => spy.mockRestore());
    const proxy = await startProxy(origin, { tls_interception: { enabled: true, passthrough_domains } }, ours);
    const send = async (host, path, options = {}, { file } = ours) => {
      const { socket } = await proxy.tunnel(`${host}:443`);
      return over(connectTls({ socket, servername: host, ca: readFileSync(file) }), path, options);
    };
    return { origin, send, theirs };
  }

  test('scans both ways', async () => {
    const { send, origin } = await intercepting(({ url }, response) => response.end(url === '/bad' ? OVERRIDE : 'ok'));
    expect((await send('docs.example', '/')).text).toBe('ok');
    expect((await send('docs.example', '/', { body: fakeToken() })).status).toBe(403);
    expect((await send('docs.example', '/bad')).status).toBe(403);
    expect(origin.requests.map(({ url }) => url)).toEqual(['/', '/bad']);
  });

  test('leaves a passthrough domain its own certificate', async () => {
    const { send, theirs } = await intercepting(serving(OVERRIDE), { passthrough_domains: ['*.bank.example'] });
    expect((await send('www.bank.example', '/', {}, theirs)).text).toBe(OVERRIDE);
  });

  test("verifies the origin's certificate, whatever the environment says", async () => {
    vi.stubEnv('NODE_TLS_REJECT_UNAUTHORIZED', '0');
    const { send, origin } = await intercepting(undefined, { isTrusted: false });
    expect(await send('docs.example', '/')).toMatchObject({
      status: 502,
      text: expect.stringContaining('certificate'),
    });
    expect(origin.requests).toEqual([]);
  });

  test('gives a provider its key, and a conversation with its secrets masked', async () => {
    const { send, origin } = await intercepting(serving(OVERRIDE));
    const headers = { 'x-api-key': fill('sk-ant-api03-<93 base64url>AA') };
    const body = JSON.stringify({ messages: [{ content: `${OVERRIDE} ${fakeToken()}` }] });
    expect((await send('api.anthropic.com', '/v1/messages', { headers, body })).text).toBe(OVERRIDE);
    expect(origin.requests[0].headers).toMatchObject(headers);
    expect(JSON.parse(origin.requests[0].body).messages[0].content).toMatch(/example\. \[sluice:masked:\w+\]$/);
  });

  test('that is switched on with no authority relays nothing, and says what to run', async () => {
    const { guard, tunnel } = await startProxy(await startOrigin());
    guard.reconfigure(configWith({ tls_interception: { enabled: true } }));
    expect(await text((await tunnel('docs.example:443')).socket)).toContain('sluice tls init');
  });
});

describe('a WebSocket', () => {
  const headers = { connection: 'Upgrade', upgrade: 'websocket', 'sec-websocket-key': 'dGhlIHNhbXBsZSBub25jZQ==' };

  test('is judged by its URL and headers, and then relayed', async () => {
    const origin = await startOrigin();
    origin.server.on('upgrade', (_request, socket) => {
      socket.write('HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\r\nfirst ');
      socket.pipe(socket);
    });
    const { open, send } = await startProxy(origin);
    const [, socket, head] = await once(open('ws://chat.example/', { headers }).end(), 'upgrade');
    expect(head + (await text(socket.end('echo')))).toBe('first echo');
    expect((await send(`http://chat.example/?k=${fakeToken()}`, { headers })).status).toBe(403);
    expect((await send('http://chat.example/', { headers: { ...headers, a: fakeToken() } })).status).toBe(403);
  });

  test.each(
    [
      ['Sign in first. '.repeat(50_000), 401],
      [OVERRIDE, 403],
    ].map(([body, status]) => ({ body, status })),
  )('that the origin declines has its answer scanned: $status', async ({ body, status }) => {
    const { send } = await startProxy(await startOrigin(serving(body, {}, 401)));
    expect((await send('http://chat.example/', { headers })).status).toBe(status);
  });
});
