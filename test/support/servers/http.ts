import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished } from 'vitest';
import { notification, reply, request, result } from '../messages.ts';
import { inProject, SLUICE, start } from '../sluice.ts';

export const LOOPBACK_ONLY = ['--import', inProject('test/support/servers/loopback-only.js')];
export const BROWSER = `${process.execPath} ${inProject('test/support/servers/browser.js')}`;
export const VERSION = '2025-11-25';
export const INITIALIZE = request('hello', 'initialize', {
  protocolVersion: VERSION,
  capabilities: {},
  clientInfo: { name: 'test', version: '1' },
});
export const INITIALIZED = notification('notifications/initialized');
export const META = {
  'io.modelcontextprotocol/protocolVersion': '2026-07-28',
  'io.modelcontextprotocol/clientCapabilities': {},
};

export const stateless = (message, meta = {}) => ({
  ...message,
  params: { ...message.params, _meta: { ...META, ...meta } },
});
export const event = (message, id) => `${id ? `id: ${id}\n` : ''}data: ${message ? JSON.stringify(message) : ''}\n\n`;

/** Listens on loopback until the test ends. */
export async function serve(server, port = 0) {
  await once(server.listen(port, '127.0.0.1'), 'listening');
  const close = () => {
    server.close();
    server.closeAllConnections();
  };
  onTestFinished(close);
  const origin = `http://127.0.0.1:${server.address().port}`;
  return { origin, url: `${origin}/mcp`, port: server.address().port, close };
}

/** A Streamable HTTP server with sessions. `handle` sees each request first, and returns something if it takes it. */
export async function mockRemote(handle = () => {}, { port = 0, create = createServer } = {}) {
  const heard = [];
  const sessions = new Set();
  let count = 0;
  const server = create(async (incoming, response) => {
    const { method: verb, headers, url: path } = incoming;
    const body = await text(incoming);
    const message = /^[[{]/.test(body) ? JSON.parse(body) : {};
    const json = (value, status = 200, extra = {}) =>
      response
        .writeHead(status, { 'content-type': 'application/json', ...extra })
        .end(typeof value === 'string' ? value : JSON.stringify(value));
    const stream = (first = '') => {
      response.writeHead(200, { 'content-type': 'text/event-stream' }).flushHeaders();
      response.write(first);
      return response;
    };
    const seen = { verb, path, headers, body, ...message, response, json, stream, tool: message.params?.name };
    heard.push(seen);
    if (handle(seen)) return;

    const session = headers['mcp-session-id'];
    if (message.method === 'initialize') {
      sessions.add(`s${++count}`);
      json(result(message.id, { protocolVersion: VERSION, capabilities: { tools: {} } }), 200, {
        'mcp-session-id': `s${count}`,
      });
    } else if (session && !sessions.has(session)) response.writeHead(404).end();
    else if (verb !== 'POST') response.writeHead(405).end();
    else if (message.method && message.id !== undefined) json(reply(message.id));
    else response.writeHead(202).end();
  });
  const all = (what) => heard.filter(({ method, verb }) => method === what || verb === what);
  return { ...(await serve(server, port)), heard, sessions, all };
}

export const bridged = (url, flags = []) => [process.execPath, SLUICE, 'mcp', 'proxy', '--upstream', url, ...flags];

export const startBridge = (url, { flags = [], ...options } = {}) => start(bridged(url, flags), options);

/** A bridge whose client has done the handshake. */
export async function greeted(url, options) {
  const bridge = startBridge(url, options);
  expect(await bridge.ask(INITIALIZE)).toHaveProperty('result');
  bridge.send(INITIALIZED);
  return bridge;
}

export async function said(running, pattern) {
  await expect.poll(() => running.output.stderr).toMatch(pattern);
  return pattern.exec(running.output.stderr)[1];
}

export async function startListener(flags, options) {
  const listener = start([process.execPath, SLUICE, 'mcp', 'proxy', '--listen', '127.0.0.1:0', ...flags], options);
  return { ...listener, url: await said(listener, /listening on (\S+)\n/) };
}

/** Runs a program that listens on the port in $PORT, and gives its address. */
export async function startHttpServer(args) {
  const server = start([process.execPath, ...LOOPBACK_ONLY, ...args], { env: { PORT: '0', SAY_PORT: '1' } });
  return `http://127.0.0.1:${await said(server, /^port (\d+)\n/m)}`;
}

export const EVERYTHING = inProject('node_modules/@modelcontextprotocol/server-everything/dist/index.js');
export const OFFICIAL = inProject('test/support/servers/official-http.js');
