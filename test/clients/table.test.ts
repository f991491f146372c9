import { mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, relative } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { CLIENTS } from '../../src/clients/table.ts';

test.each([
  ['linux', 'claude-desktop', '.config/Claude/claude_desktop_config.json'],
  ['darwin', 'claude-desktop', 'Library/Application Support/Claude/claude_desktop_config.json'],
  ['win32', 'claude-desktop', 'Roaming/Claude/claude_desktop_config.json'],
  ['win32', 'claude-desktop', 'Local/Packages/Claude_abc/LocalCache/Roaming/Claude/claude_desktop_config.json'],
  ['linux', 'vscode', '.config/Code/User/profiles/work/mcp.json'],
  ['darwin', 'vscode', 'Library/Application Support/Code/User/mcp.json'],
  ['win32', 'vscode', 'Roaming/Code/User/mcp.json'],
  ['darwin', 'zed', '.config/zed/settings.json'],
  ['win32', 'zed', 'Roaming/Zed/settings.json'],
  ['darwin', 'windsurf', '.config/devin/mcp_config.json'],
  ['win32', 'windsurf', 'Roaming/devin/mcp_config.json'],
  ['win32', 'cursor', '.cursor/mcp.json'],
])('on %s, %s is looked for in %s', (platform, client, path) => {
  for (const folder of ['Local/Packages/Claude_abc', '.config/Code/User/profiles/work'])
    mkdirSync(join(homedir(), folder), { recursive: true });
  vi.stubEnv('APPDATA', join(homedir(), 'Roaming'));
  vi.stubEnv('LOCALAPPDATA', join(homedir(), 'Local'));
  vi.stubEnv('XDG_CONFIG_HOME', '');
  const spy = vi.spyOn(process, 'platform', 'get').mockReturnValue(platform);
  onTestFinished(() => spy.mockRestore());
  const files = CLIENTS.find(({ name }) => name === client).userFiles();
  expect(files.map((file) => relative(homedir(), file))).toContain(path);
});
