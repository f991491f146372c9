import { readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { ListRootsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { expect, onTestFinished, test } from 'vitest';
import { fileWith, folderWith } from '../support/folders.ts';
import { call } from '../support/messages.ts';
import { environment, inProject, MOCK, proxied, sluice, startProxy } from '../support/sluice.ts';

const FILESYSTEM = 'node_modules/@modelcontextprotocol/server-filesystem/dist/index.js';

test('init writes the default config in a private folder, and replaces it only when forced', async () => {
  const env = { SLUICE_HOME: join(folderWith(), 'new') };
  const file = join(env.SLUICE_HOME, 'sluice.yaml');
  expect((await sluice(['init'], { env })).status).toBe(0);
  expect(statSync(env.SLUICE_HOME).mode & 0o777).toBe(0o700);

  const again = await sluice(['init', '--profile', 'allowlist'], { env });
  expect(again).toMatchObject({ status: 2, stderr: expect.stringContaining('--force') });
  expect(readFileSync(file, 'utf8')).toContain('\nprofile: standard\n');

  await sluice(['init', '--profile', 'allowlist', '--preset', 'strict', '--force'], { env });
  expect((await sluice(['check'], { env })).stdout).toMatch(/preset +strict.*profile +allowlist, deny by default/s);
});

test('check names each rule, and what has no effect', async () => {
  const config = fileWith(`notify: {url: x}
exceptions: [{rule: policy.env-files}, {rule: policy.mien}]
policies: [{name: mine, match: {agent: other}, rules: [{action: ask}]}]`);
  const { status, stdout, stderr } = await sluice(['check', config]);
  expect(status).toBe(0);
  expect(stdout).toContain('policy.mine (ask)');
  expect(stderr).toMatch(/the nearest is "policy.mine".*mine never applies.*notify has no effect/s);
  expect(stderr).not.toContain('env-files');
});

test('check names a misspelt category and a negated glob', async () => {
  const policy = "{name: a, match: {tool: [wirte, read]}, rules: [{action: deny, when: {path_matches: '!src/**'}}]}";
  const { stderr } = await sluice(['check', fileWith(`policies: [${policy}]`)]);
  expect(stderr.trim().split('\n')).toEqual([
    expect.stringContaining('the category is spelt write'),
    expect.stringContaining('_not_matches'),
  ]);
});

test("a relative path is judged from the folders that the server serves, and from the client's roots", async () => {
  const [first, second, root] = [folderWith(), folderWith(), folderWith()];
  const locked = JSON.stringify([`${first}/locked/`, `${second}/locked/`, `${root}/private/`]);
  const config = fileWith(`policies: [{name: a, rules: [{action: deny, when: {path_matches: ${locked}}}]}]`);
  const connect = async (client) => {
    const server = [process.execPath, inProject(FILESYSTEM), first, second, `${second}/gone`];
    const [command, ...args] = proxied(server, ['--config', config]);
    await client.connect(new StdioClientTransport({ command, args, env: environment(), stderr: 'ignore' }));
    onTestFinished(() => client.close());
    return (path) => client.callTool({ name: 'create_directory', arguments: { path } });
  };
  const create = await connect(new Client({ name: 'test', version: '1' }));
  await expect(create('locked/a')).rejects.toThrow('policy.a');
  await expect(create(`../${basename(second)}/locked/a`)).rejects.toThrow('policy.a');
  await expect(create('~x/../locked/a')).rejects.toThrow('policy.a');
  await create('open');
  expect(readdirSync(first)).toEqual(['open']);

  const rooted = new Client({ name: 'test', version: '1' }, { capabilities: { roots: {} } });
  rooted.setRequestHandler(ListRootsRequestSchema, () => ({ roots: [{ uri: pathToFileURL(root).href }] }));
  const createInRoot = await connect(rooted);
  const allowed = async () =>
    JSON.stringify(await rooted.callTool({ name: 'list_allowed_directories', arguments: {} }));
  await expect.poll(allowed).toContain(basename(root));
  await expect(createInRoot('private/a')).rejects.toThrow('policy.a');
});

test.each([
  ['git status && ls', 0],
  ['git status && cat .env', 1],
])('scan --as command: %s exits with %i', async (input, status) => {
  expect((await sluice(['scan', '--as', 'command', '-'], { input })).status).toBe(status);
});

test('a proxy refuses a denied call by its rule, in a warn preset too, and passes the next', async () => {
  const proxy = startProxy(MOCK, { flags: ['--config', fileWith('preset: generic-agent')] });
  const { error } = await proxy.ask(call(1, 'read_file', { path: '~/.ssh/id_rsa' }));
  expect(error.message).toContain('policy.credentials');
  expect(await proxy.ask(call(2, 'read_file', { path: 'report.pdf' }))).toHaveProperty('result');
});
