import { renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fakeToken, fill, OVERRIDE } from '../support/fakes.ts';
import { fileWith, folderWith } from '../support/folders.ts';
import { call, lineOf, request } from '../support/messages.ts';
import { jsonLines, logIn, MOCK, script, startProxy } from '../support/sluice.ts';

const TOKEN = fakeToken();
const leak = (id) => call(id, 'search', { query: TOKEN });
const injected = (id) => call(id, 'say', { reversed: [...OVERRIDE].reverse().join('') });

test('each finding is one line with rule, server, tool, place and action', async () => {
  const { stderr } = await startProxy(MOCK, { flags: ['--name', 'notes'] }).finish(
    lineOf(leak(1)) + lineOf(injected(2)),
  );
  const [first, ...rest] = jsonLines(stderr);
  const common = { level: 40, time: expect.any(Number), name: 'sluice', server: 'notes', action: 'block' };
  expect(first).toMatchObject({
    ...common,
    rule: expect.stringMatching(/^secret\./),
    tool: 'search',
    place: 'params.arguments.query',
  });
  expect(rest).toContainEqual(
    expect.objectContaining({ ...common, rule: 'injection.override', tool: 'say', place: 'result.content[0].text' }),
  );
});

test('--mode monitor passes a leak, and logs what would have happened', async () => {
  const { stdout, stderr } = await startProxy(MOCK, { flags: ['--mode', 'monitor'] }).finish(lineOf(leak(1)));
  expect(stdout).toContain(TOKEN);
  expect(logIn(stderr)[0]).toMatchObject({ server: 'mock', action: 'warn', would: 'block' });
  expect(stderr).not.toContain(TOKEN);
});

test('no secret gets into a log line or an error, wherever and however it was written', async () => {
  const password = fill('<24 alnum>', 5);
  const encoded = ['base64', 'hex'].map((encoding) => Buffer.from(TOKEN).toString(encoding));
  const calls = [
    call(1, TOKEN),
    call(2, 'search', { [TOKEN]: 1 }),
    call(3, 'search', { [TOKEN]: { inner: TOKEN } }),
    call(4, 'search', { query: password }),
    call(5, 'search', { query: encoded[0] }),
    call(6, encoded[1]),
    request(7, TOKEN),
    `{"jsonrpc":"2.0","id":8,"method":"a","params":{"${TOKEN}":1,"${TOKEN}":2}}`,
    `{"jsonrpc":"2.0","id":9,"method":"a","params":${TOKEN}}`,
    TOKEN,
  ];
  const { stdout, stderr } = await startProxy(MOCK, { env: { DB_PASSWORD: password } }).finish(
    calls.map(lineOf).join(''),
  );
  expect(jsonLines(stdout).filter(({ error }) => error)).toHaveLength(calls.length);
  expect(logIn(stderr).length).toBeGreaterThanOrEqual(calls.length);
  for (const secret of [TOKEN, password, ...encoded]) expect(stdout + stderr).not.toContain(secret.slice(6, 22));
});

test("the server's stderr is passed on, with tokens and secret variables masked", async () => {
  const server = script(`process.stderr.write('née\\ntoken ${TOKEN}\\nlast ' + process.env.DB_PASSWORD)`);
  const { stderr } = await startProxy(server, { env: { DB_PASSWORD: fill('<24 alnum>', 5) } }).ended();
  expect(stderr).toMatch(/^née\ntoken \[masked [^\]]+\]\nlast \[masked secret.environment\]$/);
});

test('a key that the server repeats from its command line is hidden', async () => {
  const server = [...script('console.error(process.argv.slice(1).join(" "))'), '--', '--key', fill('<32 alnum>')];
  expect((await startProxy(server).ended()).stderr).toBe('--key [hidden]\n');
});

test("a finding starts on a line of its own after the server's unfinished one", async () => {
  const proxy = startProxy(script(`process.stderr.write('Loading... '); process.stdin.resume()`));
  await expect.poll(() => proxy.output.stderr).toBe('Loading... ');
  expect(logIn((await proxy.finish(lineOf(call(1, 'search', { query: fakeToken(2) })))).stderr)).toHaveLength(1);
});

test('logging.level silences findings, and they are still refused', async () => {
  const proxy = startProxy(MOCK, { flags: ['--config', fileWith('logging: {level: silent}')] });
  const { stdout, stderr } = await proxy.finish(lineOf(leak(1)));
  expect([JSON.parse(stdout).error.code, stderr]).toEqual([expect.any(Number), '']);
});

test('a running proxy takes up a new config, and keeps it over a bad edit', async () => {
  const home = folderWith();
  const proxy = startProxy(MOCK, { env: { SLUICE_HOME: home } });
  const edit = async (text, message) => {
    writeFileSync(join(home, 'draft'), text);
    renameSync(join(home, 'draft'), join(home, 'sluice.yaml'));
    await expect.poll(() => logIn(proxy.output.stderr).at(-1)?.msg).toContain(message);
  };
  const codeword = (id) => proxy.ask(call(id, 'search', { query: 'acme_12345' }));

  expect((await codeword(1)).error).toBeUndefined();
  await edit("dlp: {patterns: [{name: acme, regex: 'acme_[0-9]{5}'}]}", 'config reloaded');
  expect((await codeword(2)).error.message).toContain('custom.acme');
  await edit('mdoe: monitor', 'the last good one stays');
  expect((await codeword(3)).error.message).toContain('custom.acme');
});
