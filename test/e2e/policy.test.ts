import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fileWith, folderWith } from '../support/folders.ts';
import { call } from '../support/messages.ts';
import { MOCK, sluice, startProxy } from '../support/sluice.ts';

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
