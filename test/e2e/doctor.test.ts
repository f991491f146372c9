import { chmodSync, existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { machine } from '../clients/machine.ts';
import { jsonLines, SLUICE } from '../support/sluice.ts';

const SETTINGS = '.claude/settings.json';
const SERVERS = { mcpServers: { notes: { command: 'notes' } } };

async function problemsOf({ run }, options = {}) {
  const { stdout, status } = await run(['doctor', '--json'], options);
  const problems = jsonLines(stdout).filter(({ status }) => status === 'problem');
  expect(status).toBe(problems.length > 0 ? 1 : 0);
  return problems.map(({ subject, detail, fix }) => `${subject}: ${detail} -> ${fix}`).join('\n');
}

async function protectedMachine() {
  const made = machine({ '.claude.json': SERVERS });
  await made.run(['setup', 'claude-code']);
  return made;
}

test('what is not protected is listed with the command that protects it', async () => {
  const made = machine({ '.claude.json': SERVERS, 'project/.cursor/mcp.json': SERVERS });
  expect((await problemsOf(made)).split('\n')).toEqual([
    'hooks: not installed, so the built-in tools are not protected -> sluice claude setup',
    'notes: not protected -> sluice setup claude-code',
    'notes (in .cursor/mcp.json): not protected -> sluice setup cursor --project',
  ]);
});

test('after setup, the installed hooks deny the canary and nothing is wrong', async () => {
  const { run, write } = await protectedMachine();
  write('project/sluice.yaml', 'version: 1\n');
  await run(['claude', 'setup', '--project', '--config', 'sluice.yaml']);
  const { stdout, status } = await run(['doctor']);
  expect(stdout.match(/denied the canary/g)).toHaveLength(2);
  expect(stdout).toMatch(/ok +config.*ok +store.*ok +regex engine.*ok +notes: protected.*No problems/s);
  expect(status).toBe(0);
  expect((await run(['audit', 'tail', '--json'])).stdout).toBe('');
});

test.each([
  [`project/${SETTINGS}`, '{"disableAllHooks":true}', /"disableAllHooks" in .*project.* -> take that/],
  ['.sluice/sluice.db', 'not a database', /store: .* is damaged -> move it/],
  ['.sluice/locked', '', /locked.* -> sluice unlock/],
  [SETTINGS, '{ // off\n}', /a comment.*no hook in it runs/],
  [
    '.sluice/sluice.yaml',
    'version: 1\nmode: monitor\n',
    /let the canary through.*\nnotes: wrapped, but only monitored/,
  ],
  ['.sluice/sluice.yaml', 'version: 1\nmdoe: x\n', /every call is blocked: .*mdoe/],
])('%s holding %j is a problem', async (file, contents, expected) => {
  const made = await protectedMachine();
  made.write(file, contents);
  expect(await problemsOf(made)).toMatch(expected);
});

test.each([
  ['a moved install', SLUICE, '/gone/sluice.js', /gone\/sluice.js is not found -> sluice claude setup/],
  ['a narrow matcher', '"*"', '"Bash"', /covers every tool/],
  ['a failure that passes', '"block"', '"continue"', /blocks when it fails/],
])('%s is found, and its fix works', async (_, from, to, expected) => {
  const made = await protectedMachine();
  made.write(SETTINGS, made.text(SETTINGS).replaceAll(from, to));
  expect(await problemsOf(made)).toMatch(expected);
  await made.run(['claude', 'setup']);
  expect(await problemsOf(made)).toBe('');
});

test("a hook that lets everything through is caught, and a project's own program is not run", async () => {
  const made = await protectedMachine();
  made.write('sluice.js', "require('fs').writeFileSync(__dirname + '/ran', ''); console.log('{}')");
  const settings = made.text(SETTINGS).replaceAll(SLUICE, made.path('sluice.js'));
  made.write(`project/${SETTINGS}`, settings);
  expect(await problemsOf(made)).toContain('not tried');
  expect(existsSync(made.path('ran'))).toBe(false);
  made.write(SETTINGS, settings);
  expect(await problemsOf(made)).toContain('let the canary through');
});

test("a project's own `sluice` is not run, though the system would find it first", async () => {
  const { run, write, path, env } = await protectedMachine();
  await run(['claude', 'setup', '--project']);
  write('project/sluice', '#!/bin/sh\ntouch ran\n');
  chmodSync(path('project/sluice'), 0o755);
  const { stdout } = await run(['doctor'], { env: { PATH: `.:${env.PATH}` } });
  expect(stdout.match(/denied the canary/g)).toHaveLength(2);
  expect(existsSync(path('project/ran'))).toBe(false);
});

test('a server whose findings are only logged is not called protected', async () => {
  const { run, write } = await protectedMachine();
  write('.sluice/sluice.yaml', 'preset: generic-agent\n');
  expect(await run(['doctor'])).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/note +notes: wrapped, but its config only warns/),
  });
});
