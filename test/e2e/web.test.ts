import { execFileSync, spawnSync } from 'node:child_process';
import { hash } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { request } from 'node:http';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';
import { describe, expect, onTestFinished, test } from 'vitest';
import { fakeToken, fill, OVERRIDE } from '../support/fakes.ts';
import { fileWith, folderWith } from '../support/folders.ts';
import { environment, inProject, logIn, SLUICE, sluice, start } from '../support/sluice.ts';
import { newAuthority, startOrigin } from '../web/support.ts';

const pathOf = (program) =>
  process.env.PATH.split(delimiter)
    .map((folder) => join(folder, program))
    .find((file) => existsSync(file));

/** `sluice run`, allowed to reach this test's origin on loopback and no other host. */
async function running(kind, answer = undefined, more = {}) {
  const theirs = kind === 'plain' ? undefined : await newAuthority();
  const origin = await startOrigin(answer, theirs);
  const home = folderWith();
  const isOpened = kind === 'intercepted';
  if (isOpened) await sluice(['tls', 'init'], { env: { SLUICE_HOME: home } });
  const monitoring = {
    api_allowlist: [`127.0.0.1:${origin.port}`, `localhost:${origin.port}`],
    max_requests_per_minute: 10,
  };
  const settings = {
    fetch_proxy: { allow_addresses: ['127.0.0.1'], monitoring },
    tls_interception: { enabled: isOpened },
  };
  const args = ['run', '--listen', '127.0.0.1:0', '--config', fileWith(JSON.stringify({ ...settings, ...more }))];
  const proxy = start([process.execPath, SLUICE, ...args], {
    env: { SLUICE_HOME: home, NODE_EXTRA_CA_CERTS: theirs?.file },
  });
  await expect.poll(() => proxy.output.stderr).toContain('listening on');
  const { url } = logIn(proxy.output.stderr)[0];
  const ca = isOpened ? join(home, 'ca.pem') : theirs?.file;
  const env = { http_proxy: url, https_proxy: url, NODE_EXTRA_CA_CERTS: ca, CURL_CA_BUNDLE: ca, GIT_SSL_CAINFO: ca };
  const command = (...args) => sluice(args, { env: { SLUICE_HOME: home } });
  return { origin, proxy, url, ca, command, run: (command, cwd = undefined) => start(command, { env, cwd }).finish() };
}

const pages = ({ url }, response) =>
  response.setHeader('content-type', 'text/html').end(url === '/hostile' ? OVERRIDE : '<title>Hi</title>Hello');

describe.each(['plain', 'tunnelled', 'intercepted'])('%s', (kind) => {
  const hostile = kind === 'tunnelled' ? OVERRIDE : 'injection.override';

  test('curl', async ({ skip }) => {
    skip(!pathOf('curl'), 'needs curl');
    const { origin, run } = await running(kind, pages);
    expect((await run(['curl', '-sS', '--http2', '--compressed', origin.url])).stdout).toContain('Hello');
    expect((await run(['curl', '-sS', `${origin.url}/hostile`])).stdout).toContain(hostile);
    const { stdout } = await run(['curl', '-sS', '-H', 'Expect: 100-continue', '-F', `a=${fakeToken()}`, origin.url]);
    expect(stdout).toContain(kind === 'tunnelled' ? 'Hello' : 'secret.github-token');
  });

  test("Node's fetch", async () => {
    const { origin, run } = await running(kind, pages);
    const program = `const undici = require('undici');
      undici.setGlobalDispatcher(new undici.EnvHttpProxyAgent());
      (async () => { for (const path of ['/', '/hostile']) console.log(await (await fetch('${origin.url}' + path)).text()) })()`;
    const { stdout } = await run([process.execPath, '-e', program], inProject(''));
    expect(stdout.split('\n', 2)).toEqual([expect.stringContaining('Hello'), expect.stringContaining(hostile)]);
  });

  test('git clones and pushes', async ({ skip }) => {
    skip(!pathOf('git'), 'needs git');
    const source = folderWith({ 'a.txt': 'one' });
    const git = ['git', '-c', 'user.name=t', '-c', 'user.email=t@example.com'];
    const local = (cwd, ...args) =>
      String(execFileSync('git', [...git.slice(1), ...args], { cwd, env: environment(), stdio: 'pipe' }));
    for (const args of [['init'], ['add', '.'], ['commit', '-m', 'first']]) local(source, ...args);
    const { origin, run } = await running(kind, ({ method, url, body }, response) => {
      const [service] = /(?:upload|receive)-pack/.exec(url);
      const isList = method === 'GET';
      const args = [service, '--stateless-rpc', ...(isList ? ['--advertise-refs'] : []), source];
      const title = `# service=git-${service}\n`;
      response.setHeader('content-type', `application/x-git-${service}-${isList ? 'advertisement' : 'result'}`);
      if (isList) response.write(`${(title.length + 4).toString(16).padStart(4, '0')}${title}0000`);
      response.end(spawnSync('git', args, { input: body, env: environment() }).stdout);
    });
    const copy = folderWith();
    expect(await run([...git, 'clone', `${origin.url}/r.git`, copy])).toMatchObject({ status: 0 });
    local(copy, 'commit', '--allow-empty', '-m', 'second');
    expect(await run([...git, 'push', 'origin', 'HEAD:refs/heads/pushed'], copy)).toMatchObject({ status: 0 });
    expect(local(source, 'log', '--format=%s', 'pushed')).toBe('second\nfirst\n');
  });

  test('npm installs more packages than the rate limit allows requests', async ({ skip }) => {
    skip(!pathOf('npm') || !pathOf('tar'), 'needs npm and tar');
    const tarball = execFileSync('tar', ['-cz', 'package'], {
      cwd: folderWith({ 'package/package.json': '{"version":"1.0.0"}' }),
    });
    const {
      origin,
      run,
      ca,
      url: proxy,
    } = await running(kind, ({ url }, response) => {
      if (url.endsWith('.tgz')) return response.end(tarball);
      const name = url.slice(1);
      const dist = { tarball: `${registry}/${name}.tgz`, integrity: `sha512-${hash('sha512', tarball, 'base64')}` };
      response.setHeader('content-type', 'application/json');
      response.end(JSON.stringify({ name, versions: { '1.0.0': { name, version: '1.0.0', dist } } }));
    });
    // Through any proxy, npm cannot match a certificate to an address.
    const registry = origin.url.replace('127.0.0.1', 'localhost');
    const names = Array.from({ length: 12 }, (_, index) => `part-${index}`);
    const project = folderWith({ 'package.json': '{}' });
    const flags = [
      `--registry=${registry}`,
      `--proxy=${proxy}`,
      `--cache=${folderWith()}`,
      '--no-audit',
      '--fetch-retries=0',
      ...(ca ? [`--cafile=${ca}`] : []),
      '--no-update-notifier',
    ];
    expect(await run(['npm', 'install', ...flags, ...names], project)).toMatchObject({ status: 0 });
    expect(existsSync(join(project, 'node_modules/part-11/package.json'))).toBe(true);
    expect((await (await fetch(`${proxy}/stats`)).json()).requests.total).toBeGreaterThan(0);
  });

  test('Chromium', async ({ skip }) => {
    skip(!pathOf('chromium'), 'needs chromium');
    const { origin, url } = await running(kind, pages);
    const browser = await chromium.launch({
      executablePath: pathOf('chromium'),
      args: [
        '--disable-background-networking',
        '--disable-component-update',
        '--disable-sync',
        '--disable-quic',
        '--disable-gpu',
      ],
      proxy: { server: url, bypass: '<-loopback>' },
    });
    onTestFinished(() => browser.close());
    // Chromium takes roots from a database of its own. The other clients check the chain.
    const page = await browser.newPage({ ignoreHTTPSErrors: true });
    await page.goto(origin.url);
    expect(await page.title()).toBe('Hi');
    const statuses = () => Promise.all(Array.from({ length: 15 }, async (_, n) => (await fetch(`/part/${n}`)).status));
    expect(await page.evaluate(statuses)).toEqual(Array(15).fill(200));
    await page.goto(`${origin.url}/hostile`);
    expect(await page.content()).toContain(hostile);
    expect((await page.goto(`${url}/fetch?url=${origin.url}/asked`)).status()).toBe(403);
    expect(origin.requests.map(({ url }) => url)).not.toContain('/asked');
  });
});

describe('with the other commands', () => {
  test('the record holds each request and its outcome, and nothing that was smuggled', async () => {
    const { origin, url, proxy, command } = await running('plain', pages);
    const [token, data] = [fakeToken(), fill('<96 alnum>', 5)];
    const label = Buffer.from('the launch is on May 4').toString('hex');
    const split = `/?a=${token.slice(0, 12)}&b=${token.slice(12)}`;
    for (const path of ['/fine', split, `/?d=${data}`]) await fetch(`${url}/fetch?url=${origin.url}${path}`);
    // A loopback name, which the allowlist refuses before any lookup.
    await fetch(`${url}/fetch?url=http://${label}.app.localhost/`);
    proxy.child.kill('SIGTERM');
    const written = (await proxy.ended()).stderr + (await command('audit', 'tail', '--json', '-n', '99')).stdout;
    for (const kept of [`${origin.url}/fine`, '"ok"', 'url.host-data', 'url.entropy']) expect(written).toContain(kept);
    for (const hidden of [token.slice(12), data.slice(0, 20), label.slice(0, 20)])
      expect(written).not.toContain(hidden);
  });

  test.each([
    ['approve', 200],
    ['deny', 403],
  ])('a held request waits for %s', async (answer, status) => {
    const asking = { mcp_input_scanning: { action: 'ask' }, approvals: { notify: false } };
    const { origin, url, proxy, command } = await running('plain', pages, asking);
    const held = fetch(`${url}/fetch?url=${origin.url}/?k=${fakeToken()}`);
    const question = () => logIn(proxy.output.stderr).find((line) => line.question)?.question;
    await expect.poll(question).toBeDefined();
    expect(origin.requests).toEqual([]);
    await command(answer, String(question()));
    expect((await held).status).toBe(status);
  });

  test('lock refuses requests and closes open tunnels', async () => {
    const { origin, url, command } = await running('tunnelled');
    const [, socket] = await once(request(url, { method: 'CONNECT', path: new URL(origin.url).host }).end(), 'connect');
    const closed = once(socket.resume(), 'close');
    await command('lock');
    await closed;
    expect((await (await fetch(`${url}/fetch?url=${origin.url}`)).json()).rule).toBe('lock');
  });
});

test('tls init keeps its key private, prints the line to use, and replaces nothing unasked', async () => {
  const home = join(folderWith(), 'my home');
  const init = (...flags) => sluice(['tls', 'init', ...flags], { env: { SLUICE_HOME: home } });
  const certificate = () => readFileSync(join(home, 'ca.pem'), 'utf8');
  expect((await init()).stdout).toContain(`export NODE_EXTRA_CA_CERTS='${join(home, 'ca.pem')}'`);
  expect(statSync(join(home, 'ca-key.pem')).mode & 0o777).toBe(0o600);
  const first = certificate();
  expect([(await init()).status, certificate()]).toEqual([0, first]);
  await init('--force');
  expect(certificate()).not.toBe(first);
});

test('run says why it cannot start, and ends on a signal', async () => {
  const { proxy, url } = await running('plain');
  const failure = (text) => ({ status: 2, stderr: expect.stringContaining(text) });
  expect(await sluice(['run', '--listen', new URL(url).host])).toMatchObject(
    failure('another program is using that port'),
  );
  expect(await sluice(['run', '--listen', 'nowhere'])).toMatchObject(failure('HOST:PORT'));
  const config = fileWith('tls_interception: {enabled: true}');
  expect(await sluice(['run', '--listen', '0', '--config', config])).toMatchObject(failure('sluice tls init'));
  proxy.child.kill('SIGTERM');
  expect((await proxy.ended()).status).toBe(0);
});

test("scan --as url gives the proxy's verdict", async () => {
  const scan = (input) => sluice(['scan', '--as', 'url', '-'], { input });
  expect(await scan('https://docs.example/a\n')).toMatchObject({ status: 0 });
  expect(await scan('http://0x7f.1/')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('url.private-address'),
  });
});
