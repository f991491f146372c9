import { existsSync, rmSync } from 'node:fs';
import { parse } from 'jsonc-parser';
import { expect, test } from 'vitest';
import { machine, pretty } from '../clients/machine.ts';
import { fakeToken, fill } from '../support/fakes.ts';
import { call } from '../support/messages.ts';
import { MOCK, SLUICE, start } from '../support/sluice.ts';

const URL = 'https://notes.example/mcp';
const PASSWORD = fill('<12 lower>');
const LOCAL = { command: 'npx', args: ['-y', 'notes', '--config', 'x'], env: { A: 'b' } };
const headers = { Authorization: `Bearer ${PASSWORD}`, 'X-Team': '${env:TEAM}' };
const CURSOR = '.cursor/mcp.json';
const SUPPORT = process.platform === 'darwin' ? 'Library/Application Support' : '.config';
const DESKTOP = `${SUPPORT}/Claude/claude_desktop_config.json`;
const afterSluice = ({ args }) => args.slice(args.indexOf(SLUICE) + 1);

test.each([
  ['claude-code', '.claude.json', 'mcpServers', { type: 'http', url: URL, headers }],
  ['claude-code', '.claude.json', 'mcpServers', { type: 'sse', url: URL, headers, oauth: { clientId: 'me' } }],
  ['claude-desktop', DESKTOP, 'mcpServers', { url: URL, headers }],
  ['cursor', CURSOR, 'mcpServers', { url: URL, headers, env: { A: 'b' } }],
  ['vscode', `${SUPPORT}/Code/User/mcp.json`, 'servers', { url: URL, type: 'http', headers }],
  ['zed', '.config/zed/settings.json', 'context_servers', { url: URL, headers }],
  ['windsurf', '.codeium/windsurf/mcp_config.json', 'mcpServers', { serverUrl: URL, headers }],
  ['gemini', '.gemini/settings.json', 'mcpServers', { httpUrl: URL, headers, timeout: 5 }],
])(
  '%s: local and remote servers are wrapped, and unwrapped from the entries alone',
  async (client, file, key, remote) => {
    // Zed has ignored a server with no `args`.
    const bare = client === 'zed' ? { command: 'notes', args: [] } : { command: 'notes' };
    const original = { theme: 'dark', [key]: { local: LOCAL, bare, remote } };
    const { run, json, text, path } = machine({ [file]: original });
    expect((await run(['setup', client])).status).toBe(0);
    const servers = json(file)[key];
    expect(afterSluice(servers.local)).toEqual(['mcp', 'proxy', '--name', 'local', '--', 'npx', ...LOCAL.args]);
    expect(servers.local.env).toEqual(LOCAL.env);
    expect(afterSluice(servers.remote).slice(2, 7)).toEqual(['--name', 'remote', '--upstream', URL, '--header']);
    expect(servers.remote.args.join()).not.toContain(PASSWORD);
    expect(servers.remote.env).toMatchObject({
      SLUICE_HEADER_AUTHORIZATION: headers.Authorization,
      SLUICE_HEADER_X_TEAM: '${env:TEAM}',
    });
    expect(Object.keys(servers.remote).join()).not.toMatch(/url|headers/i);
    expect(servers.remote.type).toBe(remote.type && 'stdio');

    expect((await run(['setup', client])).stdout).toContain('Nothing was changed');
    await run(['remove', client]);
    expect(text(file)).toBe(pretty(original));

    await run(['setup', client]);
    rmSync(path(`${file}.bak`));
    await run(['remove', client]);
    expect(json(file)).toEqual(original);
  },
);

test('a wrapped server starts with no PATH, and is guarded', async () => {
  const { run, json, home } = machine({ [DESKTOP]: { mcpServers: { m: { command: MOCK[0], args: [MOCK[1]] } } } });
  await run(['setup', 'claude-desktop']);
  const { command, args } = json(DESKTOP).mcpServers.m;
  const proxy = start([command, ...args], { env: { HOME: home, PATH: '' } });
  expect((await proxy.ask(call(1, 'repeat', { text: 'a', times: 2 }))).result.content[0].text).toBe('aa');
  expect((await proxy.ask(call(2, 'send', { text: fakeToken() }))).error.message).toContain('secret.github-token');
});

test("comments, trailing commas and Zed's older form survive, even when the file changed since", async () => {
  const file = '.config/zed/settings.json';
  const original = `// Zed\n{\n  "font": 14, // px\n  "context_servers": {\n    // mine\n    "old": { "command": { "path": "notes", "args": ["a", /* why */ "b",], "env": {} } },\n  },\n}\n`;
  const { run, text, write } = machine({ [file]: original });
  await run(['setup', 'zed']);
  expect(afterSluice(parse(text(file)).context_servers.old.command).slice(-4)).toEqual(['--', 'notes', 'a', 'b']);
  write(file, text(file).replace('// px', '// points'));
  await run(['remove', 'zed']);
  expect(text(file)).toBe(original.replace('// px', '// points'));
});

test("claude-code gets its hooks and each project's private servers, and the shared file is pointed out", async () => {
  const servers = { mcpServers: { notes: LOCAL } };
  const { run, json } = machine({ '.claude.json': { projects: { '/srv/a': servers } }, 'project/.mcp.json': servers });
  expect((await run(['setup', 'claude-code'])).stdout).toContain('sluice setup claude-code --project');
  expect(json('.claude.json').projects['/srv/a'].mcpServers.notes.args).toContain(SLUICE);
  expect(json('.claude/settings.json').hooks).toBeDefined();
  expect(json('project/.mcp.json')).toEqual(servers);
});

test.each([
  ['claude-code', '.mcp.json', 'mcpServers', 'sluice.yaml'],
  ['vscode', '.vscode/mcp.json', 'servers', '${workspaceFolder}/sluice.yaml'],
])('%s: %s gets no path of this machine', async (client, file, key, config) => {
  const { run, json } = machine({
    [`project/${file}`]: { [key]: { notes: { command: 'notes' } } },
    'project/sluice.yaml': 'version: 1\n',
  });
  await run(['setup', client, '--project', '--config', 'sluice.yaml']);
  expect(json(`project/${file}`)[key].notes).toEqual({
    command: 'sluice',
    args: ['mcp', 'proxy', '--name', 'notes', '--config', config, '--', 'notes'],
  });
});

test.each([
  [{ type: 'ws', url: 'wss://notes.example' }, 'HTTP only'],
  [{ url: URL, headersHelper: 'get-token' }, 'headersHelper'],
  [{ url: URL, oauth: { clientId: 'a', callbackPort: 1 } }, 'oauth.callbackPort'],
  [{ url: URL, headers: { 'X-Id': '${ID:-}' } }, 'may be empty'],
  [{ source: 'extension', settings: {} }, 'an extension'],
  [{ command: 'npx -y notes' }, 'has a space in it'],
  [{ command: 'notes', remote: true }, 'another machine'],
  [{ command: 'notes', args: [1] }, 'not all text'],
  [null, 'no command or URL'],
])('%j is left as it is, with the reason', async (odd, reason) => {
  const { run, json } = machine({ [CURSOR]: { mcpServers: { odd, fine: LOCAL } } });
  const { stdout } = await run(['setup', 'cursor']);
  expect(stdout).toMatch(new RegExp(`odd: not wrapped: .*${reason}.*\n  fine: wrapped`));
  expect(json(CURSOR).mcpServers.odd).toEqual(odd);
});

test('a server that the client may have signed in to comes with the command to sign in again', async () => {
  const { run } = machine({ [CURSOR]: { mcpServers: { notes: { url: URL } } } });
  expect((await run(['setup', 'cursor'])).stdout).toContain(`sluice login ${URL}`);
});

test('an entry that was wrapped by hand, or by a Sluice that has moved, is mended and keeps its flags', async () => {
  const byHand = { command: 'sluice', args: ['mcp', '--mode=monitor', 'notes', '-v'] };
  const moved = { command: '/gone/node', args: ['/gone/sluice.js', 'mcp', 'proxy', '--', 'notes'] };
  const { run, json } = machine({ [CURSOR]: { mcpServers: { byHand, moved } } });
  await run(['setup', 'cursor']);
  expect(Object.values(json(CURSOR).mcpServers).map(afterSluice)).toEqual([
    ['mcp', 'proxy', '--mode', 'monitor', '--', 'notes', '-v'],
    ['mcp', 'proxy', '--', 'notes'],
  ]);
});

test('--server picks servers', async () => {
  const { run, json } = machine({ [CURSOR]: { mcpServers: { a: LOCAL, b: LOCAL } } });
  await run(['setup', 'cursor']);
  await run(['remove', 'cursor', '--server', 'b']);
  expect(json(CURSOR).mcpServers).toMatchObject({ a: { args: expect.arrayContaining([SLUICE]) }, b: LOCAL });
  expect((await run(['remove', 'cursor', '--server', 'c'])).stderr).toContain('no server called "c"');
});

test('no secret is printed, in a diff or otherwise', async () => {
  const mcpServers = {
    a: {
      command: 'a',
      args: [
        '--api-key',
        PASSWORD,
        '--db-pass',
        PASSWORD,
        '--passphrase',
        PASSWORD,
        `--token=${PASSWORD}`,
        fakeToken(),
      ],
      env: { X: PASSWORD, command: PASSWORD },
    },
    b: { command: 'b', args: [`postgres://me:${PASSWORD}@db.example/x`] },
    c: { url: `${URL}?api_key=${PASSWORD}`, headers: { 'X-Id': PASSWORD } },
    d: { url: `${URL}?key=x7Qp2a` },
  };
  const { run, json, path } = machine({ [CURSOR]: JSON.stringify({ primaryApiKey: PASSWORD, mcpServers }) });
  const outputs = [await run(['setup', 'cursor', '--dry-run'])];
  expect(outputs[0].stdout).toContain('"--name","a"');
  expect(existsSync(path(`${CURSOR}.bak`))).toBe(false);
  for (const args of [['setup', 'cursor'], ['remove', 'cursor', '--dry-run'], ['setup'], ['doctor']])
    outputs.push(await run(args));
  for (const secret of [PASSWORD, fakeToken(), 'x7Qp2a']) expect(JSON.stringify(outputs)).not.toContain(secret);
  expect(json(CURSOR).mcpServers.c.args.join()).not.toContain(PASSWORD);
  await run(['remove', 'cursor', '--server', 'c']);
  expect(json(CURSOR).mcpServers.c).toEqual(mcpServers.c);
});

test('one bad file stops the edits to all', async () => {
  const { run, path } = machine({ '.claude.json': '{"mcpServers":' });
  expect((await run(['setup', 'claude-code'])).status).toBe(2);
  expect(existsSync(path('.claude'))).toBe(false);
});

test('with no client, setup lists what it finds, and names stay text', async () => {
  const { run, text } = machine({ [CURSOR]: { mcpServers: { 'a\u001b[2J': LOCAL } }, '.gemini/settings.json': '{' });
  const { stdout } = await run(['setup']);
  expect(stdout).toMatch(/^cursor .*\n.*mcp\.json: a\\u001b\[2J\ngemini .*\n.*not valid JSON/);
  expect(text(CURSOR)).not.toContain(SLUICE);
});

test('a client with no settings, or an unknown one, is told apart', async () => {
  const { run } = machine();
  expect((await run(['setup', 'zed'])).stdout).toContain('Zed has no settings in');
  expect(await run(['setup', 'vim'])).toMatchObject({ status: 2, stderr: expect.stringContaining('claude-desktop') });
});

test('the login command that setup suggests holds nothing that a shell would act on', async () => {
  const notes = { url: 'https://notes.example/mcp;id', oauth: { clientId: '`id`' } };
  const { stdout } = await machine({ '.cursor/mcp.json': { mcpServers: { notes } } }).run(['setup', 'cursor']);
  expect(stdout).toContain('sluice login URL --client-id ID\n');
});
