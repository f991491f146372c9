import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, onTestFinished, test } from 'vitest';
import { OVERRIDE } from '../support/fakes.ts';
import { folderWith } from '../support/folders.ts';
import { BROWSER } from '../support/servers/http.ts';
import { mockProtected } from '../support/servers/oauth.ts';
import { environment, inProject, jsonLines, proxied, SLUICE, sluice, start } from '../support/sluice.ts';

const FILES = inProject('node_modules/@modelcontextprotocol/server-filesystem/dist/index.js');
const MOST_LINES = 80;

test('the ordinary use of each command prints a screenful at most, and nothing on stderr', async () => {
  const home = folderWith({
    'notes.md': 'Lunch is at noon.',
    'vendor.md': OVERRIDE,
    'quick.yaml': 'approvals: {wait_seconds: 1, notify: false}',
    '.cursor/mcp.json': JSON.stringify({ mcpServers: { files: { command: process.execPath, args: [FILES] } } }),
  });
  const user = { env: { HOME: home, BROWSER }, cwd: home };
  const used = new Set(['help', 'mcp']);
  const run = async (line, { input = '', stderr: expected = /^$/ } = {}) => {
    const { status, stdout, stderr } = await sluice(line.split(' '), { ...user, input });
    expect({ line, status, stderr }).toEqual({ line, status: 0, stderr: expect.stringMatching(expected) });
    expect(stdout, line).toMatch(/\S/);
    expect(stdout, line).not.toMatch(/undefined|NaN|\[object /);
    expect(stdout.split('\n').length, line).toBeLessThan(MOST_LINES);
    used.add(line.split(' ')[0]);
    return stdout;
  };
  const runAll = async (lines) => {
    for (const line of lines.split(', ')) await run(line);
  };
  const views = 'audit tail, audit stats, audit verify, pins list, pins diff, approvals, tune, report';

  await runAll(`${views}, version, presets, init, check, generate config, generate schema -o schema.json, tls init`);
  await runAll('scan notes.md, setup, setup cursor, claude setup, doctor, claude remove, remove cursor, lock, unlock');
  const event = { hook_event_name: 'PreToolUse', tool_name: 'Bash', tool_input: { command: 'ls' } };
  await run('claude hook', { input: JSON.stringify(event) });

  const client = new Client({ name: 'test', version: '1.0.0' });
  onTestFinished(() => client.close());
  const [command, ...args] = proxied([process.execPath, FILES, home], ['--config', join(home, 'quick.yaml')]);
  await client.connect(new StdioClientTransport({ command, args, env: environment(user.env), stderr: 'ignore' }));
  await client.listTools();
  const refusalOf = (name, file, more = {}) =>
    client.callTool({ name, arguments: { path: join(home, file), ...more } }).catch(({ message }) => message);
  const [allow] = /allow \d+/.exec(await refusalOf('read_text_file', 'vendor.md'));
  await Promise.all(['.bashrc', '.zshrc'].map((file) => refusalOf('write_file', file, { content: 'alias l=ls' })));
  await client.close();

  const [first, second] = jsonLines(await run('approvals --json'));
  await runAll(`${views}, ${allow}, approve ${first.id}, deny ${second.id}, pins approve, pins forget --all`);

  const { remote } = await mockProtected();
  await run(`login ${remote.url}`, { stderr: /^sluice: .*open http\S+\n$/ });
  await run(`logout ${remote.url}`);

  for (const line of ['watch', 'serve --listen 0', 'run --listen 127.0.0.1:0']) {
    const [name] = line.split(' ');
    const { output } = start([process.execPath, SLUICE, ...line.split(' ')], user);
    await expect.poll(() => output.stdout + output.stderr).toMatch(/\n/);
    expect(output.stderr, line).toMatch(name === 'run' ? /^.*127\.0\.0\.1.*\n$/ : /^$/);
    used.add(name);
  }
  await run('serve stop');

  const listed = (await run('--help')).split('Examples:')[0].match(/(?<=^ {2})[a-z]+/gm);
  expect(listed.filter((name) => !used.has(name))).toEqual([]);
}, 180_000);

test('tune promises no gain from blocking where a failed call showed what no hook can withhold', async () => {
  const env = { SLUICE_HOME: folderWith() };
  const event = { hook_event_name: 'PostToolUseFailure', tool_name: 'Bash', tool_input: {}, error: OVERRIDE };
  await sluice(['claude', 'hook'], { env, input: JSON.stringify(event) });
  const { stdout } = await sluice(['tune'], { env });
  expect(stdout).toContain('1 finding in 1 group');
  expect(stdout).not.toContain('Switching');
});
