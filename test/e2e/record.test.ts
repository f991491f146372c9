import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Store } from '../../src/store/store.ts';
import { fakeToken } from '../support/fakes.ts';
import { folderWith } from '../support/folders.ts';
import { call, lineOf } from '../support/messages.ts';
import { jsonLines, MOCK, SLUICE, sluice, start, startProxy } from '../support/sluice.ts';

function user() {
  const env = { SLUICE_HOME: join(folderWith(), 'home') };
  return {
    env,
    run: (...args) => sluice(args, { env }),
    proxy: (server = MOCK) => startProxy(server, { env, flags: ['--name', 'notes'] }),
  };
}

const calls = (count, writer) =>
  Array.from({ length: count }, (_, index) => call(index, 'note', { mark: `${writer}-${index}` }));
const marksIn = ({ SLUICE_HOME }) =>
  new Store(SLUICE_HOME).audit.after(0, 1e6).flatMap((record) => record.arguments?.mark ?? []);

test('the record is listed, counted and verified', async () => {
  const { run, proxy } = user();
  expect((await run('audit', 'verify')).stdout).toBe('The record is empty.\n');
  await proxy().finish(
    [call(1, 'get\u001b[2J', { a: 1 }), call(2, 'send', { note: fakeToken() })].map(lineOf).join(''),
  );

  const { stdout } = await run('audit', 'tail');
  expect(stdout).toMatch(/^ +1 {2}\d{4}-\d\d-\d\d \d\d:\d\d:\d\d {2}call +pass +notes\/get\\u001b\[2J {2}\{"a":1\}\n/);
  const ids = async (...flags) =>
    jsonLines((await run('audit', 'tail', '--json', ...flags)).stdout).map(({ id }) => id);
  expect(await Promise.all([ids('-n', '2'), ids('--after', '1'), ids('--after', '1', '-n', '1')])).toEqual([
    [3, 4],
    [2, 3, 4],
    [2],
  ]);

  expect(jsonLines((await run('audit', 'stats', '--json', '--since', '1h')).stdout)).toEqual(
    expect.arrayContaining([
      { by: 'server', name: 'notes', count: 2 },
      { by: 'tool', name: 'notes/send', count: 1 },
      { by: 'verdict', name: 'refuse', count: 1 },
      { by: 'rule', name: 'secret.github-token', count: 1 },
    ]),
  );
  expect((await run('audit', 'stats', '--since', '2999-01-01')).stdout).toContain('No calls');
  expect(await run('audit', 'stats', '--since', 'lately')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('7d'),
  });

  const [, head] = /Head: (4:\w{64})/.exec((await run('audit', 'verify')).stdout);
  expect((await run('audit', 'verify', '--head', head)).status).toBe(0);
  expect((await run('audit', 'verify', '--head', head.replace('4:', '3:'))).status).toBe(1);
});

test('a follower sees a call as it is made, and the lock reaches a running proxy at its next call', async () => {
  const { env, run, proxy } = user();
  const running = proxy();
  const follower = start([process.execPath, SLUICE, 'audit', 'tail', '--follow', '--json'], { env });
  await running.ask(call(1));
  await run('lock');
  expect((await running.ask(call(2))).error.message).toContain('sluice unlock');
  await run('unlock');
  expect((await running.ask(call(3))).result).toBeDefined();
  const verdicts = () =>
    follower.messages().flatMap(({ kind, verdict }) => (kind === 'call' || kind === 'lock' ? verdict : []));
  await expect.poll(verdicts).toEqual(['pass', 'locked', 'refuse', 'unlocked', 'pass']);
});

test('sixteen proxies that start at once on no store lose nothing and refuse nothing', async () => {
  const { env, run, proxy } = user();
  const ends = await Promise.all(
    Array.from({ length: 16 }, (_, writer) => proxy().finish(calls(50, writer).map(lineOf).join(''))),
  );
  expect(ends.flatMap(({ stdout }) => jsonLines(stdout)).filter(({ result }) => result)).toHaveLength(800);
  expect(new Set(marksIn(env)).size).toBe(800);
  expect((await run('audit', 'verify')).stdout).toContain('intact: 1,600 records');
});

test('after writers are killed the chain verifies, and holds every call that reached a server', async () => {
  const { env, run, proxy } = user();
  const files = [1, 2, 3, 4].map(() => join(folderWith(), 'heard'));
  await Promise.all(
    files.map(async (file, writer) => {
      const running = proxy(['sh', '-c', 'exec tee "$0" >/dev/null', file]);
      running.send(...calls(5000, writer));
      await expect.poll(() => readFileSync(file).length, { interval: 5 }).toBeGreaterThan(writer * 20_000);
      running.child.kill('SIGKILL');
      await running.ended();
    }),
  );
  await proxy().finish(lineOf(call(1)));
  const recorded = new Set(marksIn(env));
  const heard = files.flatMap((file) =>
    jsonLines(readFileSync(file, 'utf8')).map(({ params }) => params.arguments.mark),
  );
  expect(heard.length).toBeGreaterThan(100);
  expect(heard.filter((mark) => !recorded.has(mark))).toEqual([]);
  expect((await run('audit', 'verify')).status).toBe(0);
});

test('a store from a newer Sluice is named as such, and left alone', async () => {
  const { env, run, proxy } = user();
  new Store(env.SLUICE_HOME).database.run('PRAGMA user_version = 99');
  expect(await run('audit', 'tail')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('from a newer Sluice'),
  });
  expect((await proxy().ask(call(1))).error.message).toContain('upgrade Sluice');
});
