import { existsSync, readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { Dialect } from './settings/file.ts';

export interface Client {
  readonly name: string;
  readonly title: string;
  readonly dialect: Dialect;
  /** The member of its settings that holds the servers. */
  readonly key: string;
  /** Everywhere that the user's own servers may be. */
  userFiles(): string[];
  /** Where a project's are, from its root. */
  readonly projectFile?: string;
  /** What stands for the project's root in a server's arguments, where servers do not start in it. */
  readonly projectRoot?: string;
  /** How it usually writes a remote server: the URL's key, and then the type if it has one. */
  readonly remoteForm?: string;
  /** Whether some of its versions ignore a server that has no `args`. */
  readonly needsArgs?: boolean;
}

const home = (...steps: string[]) => join(homedir(), ...steps);
const isWindows = () => process.platform === 'win32';

/** Where programs that follow Linux's custom on macOS too keep their settings. */
function dotConfig(...steps: string[]): string {
  const { APPDATA, XDG_CONFIG_HOME } = process.env;
  return join(isWindows() ? APPDATA || home('AppData', 'Roaming') : XDG_CONFIG_HOME || home('.config'), ...steps);
}

function appData(...steps: string[]): string {
  return process.platform === 'darwin' ? home('Library', 'Application Support', ...steps) : dotConfig(...steps);
}

function foldersIn(folder: string, prefix = ''): string[] {
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return names.filter((name) => name.startsWith(prefix) && !name.startsWith('.')).map((name) => join(folder, name));
}

function storePackages(prefix: string): string[] {
  return isWindows() ? foldersIn(join(process.env.LOCALAPPDATA || home('AppData', 'Local'), 'Packages'), prefix) : [];
}

export const claudeFolder = () => process.env.CLAUDE_CONFIG_DIR || home('.claude');

export const CLAUDE_CODE = {
  name: 'claude-code',
  title: 'Claude Code',
  dialect: 'json',
  key: 'mcpServers',
  userFiles: () => [join(process.env.CLAUDE_CONFIG_DIR || home(), '.claude.json')],
  projectFile: '.mcp.json',
  remoteForm: 'url http',
} satisfies Client;

// biome-ignore lint/suspicious/noTemplateCurlyInString: the client expands it
const WORKSPACE = '${workspaceFolder}/';

export const CLIENTS: readonly Client[] = [
  CLAUDE_CODE,
  {
    name: 'claude-desktop',
    title: 'Claude Desktop',
    dialect: 'json',
    key: 'mcpServers',
    userFiles: () =>
      [appData(), ...storePackages('Claude_').map((folder) => join(folder, 'LocalCache', 'Roaming'))].map((folder) =>
        join(folder, 'Claude', 'claude_desktop_config.json'),
      ),
  },
  {
    name: 'cursor',
    title: 'Cursor',
    dialect: 'jsonc',
    key: 'mcpServers',
    userFiles: () => [home('.cursor', 'mcp.json')],
    projectFile: '.cursor/mcp.json',
    projectRoot: WORKSPACE,
    remoteForm: 'url',
  },
  {
    name: 'vscode',
    title: 'VS Code',
    dialect: 'jsonc',
    key: 'servers',
    userFiles: () =>
      ['Code', 'Code - Insiders']
        .flatMap((edition) => [appData(edition, 'User'), ...foldersIn(appData(edition, 'User', 'profiles'))])
        .map((profile) => join(profile, 'mcp.json')),
    projectFile: '.vscode/mcp.json',
    projectRoot: WORKSPACE,
    remoteForm: 'url http',
  },
  {
    name: 'zed',
    title: 'Zed',
    dialect: 'jsonc',
    key: 'context_servers',
    userFiles: () => [dotConfig(isWindows() ? 'Zed' : 'zed', 'settings.json')],
    projectFile: '.zed/settings.json',
    remoteForm: 'url',
    needsArgs: true,
  },
  {
    name: 'windsurf',
    title: 'Windsurf',
    dialect: 'jsonc',
    key: 'mcpServers',
    userFiles: () => [home('.codeium', 'windsurf', 'mcp_config.json'), dotConfig('devin', 'mcp_config.json')],
    remoteForm: 'serverUrl',
  },
  {
    name: 'gemini',
    title: 'Gemini CLI',
    dialect: 'comments',
    key: 'mcpServers',
    userFiles: () => [home('.gemini', 'settings.json')],
    projectFile: '.gemini/settings.json',
    remoteForm: 'url',
  },
];
