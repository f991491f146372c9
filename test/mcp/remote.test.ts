import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import undiciTimers from 'undici/lib/util/timers.js';
import { expect, onTestFinished, test, vi } from 'vitest';
import { openInBrowser } from '../../src/config/browser.ts';
import { Access } from '../../src/mcp/listener/access.ts';
import { checkLoginUrl } from '../../src/mcp/oauth/fetch.ts';
import { Network } from '../../src/mcp/remote/network.ts';
import { targetOf } from '../../src/mcp/remote/target.ts';
import { withoutKeys } from '../../src/scan/url/keys.ts';
import { fileWith } from '../support/folders.ts';
import { mockRemote, serve } from '../support/servers/http.ts';

const post = ({ dispatcher }, { origin }) => dispatcher.request({ origin, path: '/', method: 'POST' });

// undici keeps a clock of its own, on which a timer starts with the next tick.
function undiciWaits(milliseconds) {
  undiciTimers.tick(1000);
  undiciTimers.tick(milliseconds);
}

function withProxy(name, { origin }) {
  for (const [key, value] of Object.entries({ [name]: origin, no_proxy: '' })) vi.stubEnv(key, value);
  onTestFinished(() => vi.unstubAllEnvs());
}

test.for(['directly', 'by a proxy'])(
  'a server reached %s may stay silent for an hour, before its headers and after',
  async (how) => {
    const remote = await mockRemote(() => true);
    if (how === 'by a proxy') withProxy('http_proxy', remote);
    const anHourPasses = async () => {
      await new Promise(setImmediate);
      undiciWaits(3_600_000);
    };
    const answer = post(new Network(), remote);
    while (remote.heard.length === 0) await new Promise(setImmediate);
    await anHourPasses();
    const response = remote.heard[0].stream();
    const { body } = await answer;
    await anHourPasses();
    response.end('done');
    expect(await body.text()).toBe('done');
  },
);

test('a proxy that never opens its tunnel counts as no connection', async () => {
  const server = createServer().on('connect', (_request, socket) => {
    socket.on('error', () => {});
    undiciWaits(15_000);
  });
  const proxy = await serve(server);
  withProxy('https_proxy', proxy);
  await expect(post(new Network(), { origin: `https://127.0.0.1:${proxy.port}` })).rejects.toThrow('Timeout');
});

test.for([
  ['/s/Zq8-kLm3_Pw9x-Tt4vB/mcp?k=qQ7vv31xkk', '/s/*/mcp?k=*'],
  ['/api/mcp/s/YWJjZGVmOmdoaWprbA%3D%3D/mcp', '/api/mcp/s/*/mcp'],
  [
    '/v1beta1/github-enterprise-2024/mcp?toolsets=pullRequests',
    '/v1beta1/github-enterprise-2024/mcp?toolsets=pullRequests',
  ],
])('a URL loses its keys and keeps its names: %s', ([given, kept]) => {
  expect(withoutKeys(new URL(given, 'https://notes.example'))).toBe(`https://notes.example${kept}`);
});

test('connections from before a sleep are not used after it', async () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => vi.useRealTimers());
  const ports = [];
  const remote = await mockRemote(({ response }) => void ports.push(response.socket.remotePort));
  const network = new Network();
  for (const sleep of [0, 0, 3_600_000]) {
    vi.setSystemTime(Date.now() + sleep);
    await (await post(network, remote)).body.dump();
    await new Promise(setImmediate);
  }
  expect(ports.map((port) => port === ports[0])).toEqual([true, true, false]);
});

test('headers are taken as people type them, and a password in the URL becomes one', () => {
  const header = ['X-Key:${KEY} ', 'x-key: two', ' X-Price : $5'];
  const { url, headers } = targetOf(
    'HTTPS://ada:p%40ss@${HOST}/mcp#top',
    { header },
    { KEY: 'one\r\n', HOST: 'Notes.example' },
  );
  expect(url.href).toBe('https://notes.example/mcp');
  expect(headers).toEqual({ 'x-key': 'one, two', 'x-price': '$5', authorization: `Basic ${btoa('ada:p@ss')}` });
});

test.for([
  ['https://id.example/', 'https://notes.example/', true],
  ['http://127.0.0.1:2/', 'http://localhost:1/', true],
  ['http://intranet/login', 'http://intranet/mcp', true],
  ['http://id.example/', 'https://notes.example/', false],
  ['https://localhost/', 'https://notes.example/', false],
  ['javascript:alert(1)', 'http://localhost:1/', false],
])('a login at %s for %s is allowed: %s', ([url, server, isAllowed]) => {
  const check = () => checkLoginUrl(new URL(url), new URL(server));
  (isAllowed ? expect(check).not : expect(check)).toThrow();
});

test('off loopback a listener answers to addresses, and to no name that it was not given', () => {
  const access = new Access('0.0.0.0:8080', ['gateway'], 'token');
  const check = (headers) => () => access.check({ authorization: 'Bearer token', ...headers });
  for (const host of ['192.0.2.7:8080', '[2001:db8::1]', 'gateway:8080']) expect(check({ host })).not.toThrow();
  expect(check({ host: 'evil.example' })).toThrow('Host');
  expect(check({ host: 'gateway', origin: 'http://192.0.2.9' })).toThrow('Origin');
});

test('$BROWSER gets a web address as one argument, and no other kind', async () => {
  const script = fileWith(
    'require("fs").writeFileSync(__filename + ".out", JSON.stringify(process.argv.slice(2)))',
    'b.cjs',
  );
  vi.stubEnv('BROWSER', `no-such-browser:${process.execPath} ${script} %s new`);
  const url = 'http://127.0.0.1/?a=$(id)&b=$&;c';
  expect([await openInBrowser('file:///nowhere'), await openInBrowser(url)]).toEqual([false, true]);
  await expect
    .poll(() => existsSync(`${script}.out`) && readFileSync(`${script}.out`, 'utf8'))
    .toBe(JSON.stringify([url, 'new']));
});
