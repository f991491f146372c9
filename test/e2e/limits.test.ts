import { once } from 'node:events';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { beforeCall } from '../clients/machine.ts';
import { fakeToken } from '../support/fakes.ts';
import { fileWith } from '../support/folders.ts';
import { call, lineOf } from '../support/messages.ts';
import { greeted, mockRemote, said } from '../support/servers/http.ts';
import { MOCK, SLUICE, sluice, start, startProxy } from '../support/sluice.ts';
import { serving, startOrigin } from '../web/support.ts';

// Each input is far past a limit. The heap is small, and the test's timeout is the cap on time.
const MIB = 1024 * 1024;
const env = { NODE_OPTIONS: '--max-old-space-size=64' };
const limited = (limits) => ['--config', fileWith(JSON.stringify({ limits }))];
const nested = (depth) => '['.repeat(depth) + ']'.repeat(depth);
const spliced = (message, value) => JSON.stringify(message).replace('"SLOT"', value);
const refusal = (rule) => ({ error: { message: expect.stringContaining(rule) } });

async function stillWorks(proxy) {
  expect(await proxy.ask(call('after'))).toHaveProperty('result');
}

test('a line that does not end is refused before it does, and is not kept', async () => {
  const proxy = startProxy(MOCK, { env, flags: limited({ max_message_bytes: MIB }) });
  const { stdin } = proxy.child;
  stdin.write('{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"');
  const chunk = Buffer.alloc(MIB, 'x');
  for (let count = 0; count < 256; count++) if (!stdin.write(chunk)) await once(stdin, 'drain');
  expect(await proxy.answerTo(1)).toMatchObject(refusal('message.too-large'));
  stdin.write('"}}\n');
  await stillWorks(proxy);
});

test('a reply past the size limit is refused', async () => {
  const proxy = startProxy(MOCK, { env, flags: limited({ max_message_bytes: MIB }) });
  expect(await proxy.ask(call(1, 'repeat', { text: 'x', times: 16 * MIB }))).toMatchObject(refusal('too-large'));
  await stillWorks(proxy);
});

test('millions of levels of nesting are refused', async () => {
  const proxy = startProxy(MOCK, { env });
  proxy.send(spliced(call(1, 'search', 'SLOT'), nested(8 * MIB)));
  expect(await proxy.answerTo(1)).toMatchObject(refusal('message.too-deep'));
  await stillWorks(proxy);
});

test('a batch of millions is refused', async () => {
  const proxy = startProxy(MOCK, { env });
  proxy.send(`[${'1,'.repeat(8 * MIB)}"jsonrpc"]`);
  expect(await proxy.answerTo(null)).toMatchObject(refusal('message.too-many-requests'));
  await stillWorks(proxy);
});

test('requests past the limit on open ones are each refused', async () => {
  const proxy = startProxy(MOCK, { env, flags: limited({ max_open_requests: 100 }) });
  proxy.child.stdin.write(Array.from({ length: 5000 }, (_, id) => lineOf(call(id, 'never'))).join(''));
  expect(await proxy.answerTo(4999)).toMatchObject(refusal('message.too-many-requests'));
  expect(proxy.messages()).toHaveLength(4900);
});

test.each(['application/json', 'text/event-stream'])(
  'a remote answer in %s that does not end is refused',
  async (type) => {
    const remote = await mockRemote(({ tool, response }) => {
      if (tool !== 'endless') return false;
      const more = () => response.write(Buffer.alloc(MIB, 'x'));
      response.writeHead(200, { 'content-type': type }).on('drain', more).write('data: ');
      more();
      return true;
    });
    const bridge = await greeted(remote.url, { env, flags: limited({ max_message_bytes: MIB }) });
    expect(await bridge.ask(call(1, 'endless'))).toHaveProperty('error');
    await stillWorks(bridge);
  },
);

test.each(
  [
    ['nesting', nested(4 * MIB)],
    ['size', `{"command":"${'x'.repeat(80 * MIB)}"}`],
    ['braces', JSON.stringify({ command: `rm ${'{a,b}'.repeat(100)}` })],
    ['substitutions', JSON.stringify({ command: `${'echo $('.repeat(50_000)}ls${')'.repeat(50_000)}` })],
  ].map(([name, input]) => ({ name, input })),
)('the hook does not pass a call past the limit on $name', async ({ input }) => {
  // It parses the whole event first, since a withheld output must keep its shape.
  const env = { NODE_OPTIONS: '--max-old-space-size=512' };
  const ended = await sluice(['claude', 'hook'], { env, input: spliced(beforeCall('Bash', 'SLOT'), input) });
  expect(
    ended.status === 2 || /"permissionDecision":"(?:deny|ask)"/.test(ended.stdout),
    ended.stdout + ended.stderr.slice(0, 500),
  ).toBe(true);
});

test('held calls past the limit on waiting bytes are refused at once', async () => {
  const settings = {
    mcp_input_scanning: { action: 'ask' },
    approvals: { wait_seconds: 3600, notify: false },
    limits: { max_buffered_bytes: MIB },
  };
  const proxy = startProxy(MOCK, { env, flags: ['--config', fileWith(JSON.stringify(settings))] });
  const text = `${fakeToken()} ${'word '.repeat(60_000)}`;
  for (let id = 0; id < 40; id++) proxy.send(call(id, 'send', { id, text }));
  expect(await proxy.answerTo(39)).toMatchObject(refusal('nobody has approved it yet'));
  expect(proxy.messages()).toHaveLength(37);
  await stillWorks(proxy);
});

test('a page that unpacks to gigabytes is refused', async () => {
  const bomb = Buffer.concat(Array(4096).fill(gzipSync(Buffer.alloc(MIB, 'x'))));
  const origin = await startOrigin(serving(bomb, { 'content-encoding': 'gzip' }));
  const config = fileWith(
    JSON.stringify({
      fetch_proxy: { allow_addresses: ['127.0.0.1'], monitoring: { api_allowlist: [`127.0.0.1:${origin.port}`] } },
    }),
  );
  const web = start([process.execPath, SLUICE, 'run', '--listen', '127.0.0.1:0', '--config', config], { env });
  const url = await said(web, /listening on (http:[^"\s]+)/);
  const response = await fetch(`${url}/fetch?url=${origin.url}/`);
  expect(await response.text()).toContain('too-large');
});
