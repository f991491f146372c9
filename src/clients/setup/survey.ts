import { existsSync } from 'node:fs';
import { causeOf } from '../../config/errors.ts';
import { proxyIn } from '../invocation.ts';
import { readSettings } from '../settings/file.ts';
import { CLAUDE_CODE, CLIENTS, type Client, claudeFolder } from '../table.ts';
import { isInProject, type ServerFile, serverFiles, serversIn } from './places.ts';

export const filesOf = (client: Client) => [...serverFiles(client, false), ...serverFiles(client, true)];

export function foundClients(): Client[] {
  const hasClaudeFolder = existsSync(claudeFolder()) || (isInProject() && existsSync('.claude'));
  return CLIENTS.filter((client) => filesOf(client).length > 0 || (client === CLAUDE_CODE && hasClaudeFolder));
}

/** What `setup` prints when it is given no client. */
export function* surveyClients(): Generator<string> {
  const found = foundClients();
  for (const client of found) {
    yield `${client.name} (${client.title})`;
    const files = filesOf(client);
    if (files.length === 0) yield '  no MCP servers; setup would install the hooks alone';
    for (const file of files) yield `  ${summaryOf(file)}`;
  }
  yield found.length > 0
    ? 'Nothing was changed. To protect one: sluice setup CLIENT [--project] [--dry-run]'
    : `Found no settings of ${CLIENTS.map(({ name }) => name).join(', ')}. \`sluice mcp --help\` shows how to wrap a server by hand.`;
}

function summaryOf(file: ServerFile): string {
  try {
    const servers = serversIn(readSettings(file).value, file);
    const names = servers.map(({ label, entry }) => (proxyIn(entry) ? `${label} (wrapped)` : label));
    return `${file.path}${file.isShared ? ' (--project)' : ''}: ${names.join(', ') || 'no servers'}`;
  } catch (error) {
    return causeOf(error);
  }
}
