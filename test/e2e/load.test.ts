import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { fakeToken } from '../support/fakes.ts';
import { fileWith, folderWith } from '../support/folders.ts';
import { call, lineOf, notification, request } from '../support/messages.ts';
import { jsonLines, MOCK, script, startProxy } from '../support/sluice.ts';

const LINE = lineOf(notification('notes/page', { text: 'A line of plain notes. '.repeat(2000) }));
const LINES = 400;
// The pipes and buffers on the way hold a few lines, far fewer than this.
const MOST_IN_FLIGHT = 100;

/** The count once it has started and then stood still. A slow machine can only make it lower. */
async function plateau(count) {
  await expect.poll(count).toBeGreaterThan(0);
  for (let before = 0; before !== count(); await sleep(400)) before = count();
  return count();
}

test('a client that does not read holds the server back, and loses nothing', async () => {
  const server = script(`(async () => {
    const line = require('fs').readFileSync(${JSON.stringify(fileWith(LINE, 'line'))});
    for (let i = 0; i < ${LINES}; i++) {
      await new Promise((resolve) => process.stdout.write(line, resolve));
      console.error();
    }
  })()`);
  const proxy = startProxy(server, { unread: ['stdout'] });
  expect(await plateau(() => proxy.output.stderr.length)).toBeLessThan(MOST_IN_FLIGHT);
  proxy.read('stdout');
  expect((await proxy.ended()).stdout === LINE.repeat(LINES)).toBe(true);
});

test('a server that does not read holds the client back, and loses nothing', async () => {
  const gate = join(folderWith(), 'open');
  const proxy = startProxy(['sh', '-c', 'echo ready; until [ -e "$0" ]; do sleep 0.1; done; wc -c', gate]);
  await expect.poll(() => proxy.output.stderr).toBe('ready\n');
  let sent = 0;
  const sending = (async () => {
    for (; sent < LINES; sent++) await new Promise((resolve) => proxy.child.stdin.write(LINE, resolve));
  })();
  expect(await plateau(() => sent)).toBeLessThan(MOST_IN_FLIGHT);
  writeFileSync(gate, '');
  await sending;
  expect((await proxy.finish()).stderr).toMatch(new RegExp(`\\s${LINE.length * LINES}\n`));
});

test('a line that never ends is not kept in memory', async ({ skip }) => {
  skip(!existsSync('/proc/self/status'), 'needs /proc');
  const proxy = startProxy(MOCK, { flags: ['--config', fileWith('limits: {max_message_bytes: 100000}')] });
  const megabyte = Buffer.alloc(1 << 20, 'x');
  proxy.child.stdin.write('{"jsonrpc":"2.0","id":1,"method":"a","params":"');
  for (let i = 0; i < 400; i++) await new Promise((resolve) => proxy.child.stdin.write(megabyte, resolve));
  proxy.send('"}');
  await proxy.ask(request(2, 'ping'));
  const [, peakKilobytes] = /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${proxy.child.pid}/status`, 'utf8'));
  expect(Number(peakKilobytes)).toBeLessThan(300_000);
  expect(proxy.messages()).toMatchObject([{ id: 1, error: {} }, { id: 2 }]);
});

const pings = (count) => Array.from({ length: count }, (_, id) => lineOf(request(id, 'ping'))).join('');

test.each([
  ['answers at once', MOCK],
  [
    'reads faster than it answers',
    script(`
      const ids = [];
      const input = require('readline').createInterface({ input: process.stdin });
      input.on('line', (line) => ids.push(JSON.parse(line).id));
      const timer = setInterval(() => {
        process.stdout.write(ids.splice(0, 400).map((id) => '{"jsonrpc":"2.0","id":' + id + ',"result":{}}\\n').join(''));
        if (ids.length === 0 && process.stdin.readableEnded) clearInterval(timer);
      }, 15);`),
  ],
])('a burst of 50,000 requests is answered in order by a server that %s', async (_pace, server) => {
  const answers = jsonLines((await startProxy(server).finish(pings(50_000))).stdout);
  expect(answers.length).toBe(50_000);
  expect(answers.find(({ id, result }, index) => id !== index || !result)).toBeUndefined();
});

test('a server that answers nothing does not keep the client from being heard', async () => {
  const proxy = startProxy(MOCK, { flags: ['--config', fileWith('limits: {max_open_requests: 4}')] });
  proxy.send(call(1, 'never'), call(2, 'never'), call(3, 'never'), notification('first'));
  await expect.poll(() => proxy.messages().length).toBe(1);
  proxy.send(call(4, 'never'));
  expect((await proxy.ask(call(5, 'never'))).error.message).toContain('4 requests are already open');
});

test('a client that never reads stderr stalls nothing', async () => {
  const chatty = ['sh', '-c', 'yes "a line of the log" | head -c 12000000 >&2; exec "$@"', 'sh', ...MOCK];
  const proxy = startProxy(chatty, { unread: ['stderr'] });
  expect((await proxy.ask(request(1, 'ping'))).result).toEqual({});
  expect((await proxy.ask(call(2, 'get', { note: fakeToken() }))).error).toBeDefined();
  proxy.child.stdin.end();
  expect(await once(proxy.child, 'exit')).toEqual([0, null]);
});

test('nor does one that closes it', async () => {
  const proxy = startProxy(MOCK);
  proxy.child.stderr.destroy();
  expect((await proxy.ask(call(1, 'get', { note: fakeToken() }))).error).toBeDefined();
  expect((await proxy.ask(request(2, 'ping'))).result).toEqual({});
});
