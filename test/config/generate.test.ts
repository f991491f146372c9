import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { machine } from '../clients/machine.ts';

const generate = (output, ...flags) => ['generate', 'config', '--preset', 'strict', `--output=${output}`, ...flags];

test('a tilde that no shell expanded is the home folder', async () => {
  const { run, path } = machine();
  expect((await run(generate('~/.sluice/sluice.yaml'))).stdout).toContain('It is now your default config');
  expect((await run(['check'])).stdout).toMatch(/preset +strict/);
  expect(existsSync(path('project/~'))).toBe(false);
});

test('a config that nothing reads by itself says how to use it', async () => {
  const { run, path } = machine();
  expect((await run(generate('sluice.yaml'))).stdout).toContain('only where you name it with --config');
  expect((await run(['check'])).stderr).toContain('sluice check sluice.yaml');
  const env = { SLUICE_CONFIG: path('project/sluice.yaml') };
  expect((await run(['init'], { env })).stdout).toContain('SLUICE_CONFIG names another file');
});

test.each([generate('.'), generate('new/', '--force'), ['check', '.'], ['scan', '.']].map((words) => [words]))(
  'a folder in place of a file is called one: %j',
  async (words) => {
    const { run, path } = machine();
    expect(await run(words)).toMatchObject({ status: 2, stderr: expect.stringContaining('it is a folder') });
    expect(readdirSync(path('project'))).toEqual(['.git']);
  },
);

test('a text in place of a file is met with the way to scan one', async () => {
  const { stderr } = await machine().run(['scan', '--as', 'command', 'git push --force']);
  expect(stderr).toContain('pipe it into `sluice scan --as command -`');
});

test('doctor names the config that a server was set up with', async () => {
  const { run, path } = machine({ '.cursor/mcp.json': { mcpServers: { notes: { command: 'notes' } } } });
  await run(generate('team.yaml'));
  await run(['setup', 'cursor', '--config', 'team.yaml']);
  expect((await run(['doctor'])).stdout).toContain(`notes: protected, with the config ${path('project/team.yaml')}`);
});

test('switching presets by generating again does not lose the exceptions', async () => {
  const tuned = 'preset: generic-agent\nexceptions: [{rule: injection.override}]\n';
  const { run, path } = machine({ '.sluice/sluice.yaml': tuned });
  expect((await run(generate('~/.sluice/sluice.yaml'))).stderr).toContain('edit its `preset:` line');
  for (const _ of ['replaces it', 'changes nothing']) await run(generate('~/.sluice/sluice.yaml', '--force'));
  expect(readFileSync(path('.sluice/sluice.yaml.bak'), 'utf8')).toBe(tuned);
});
