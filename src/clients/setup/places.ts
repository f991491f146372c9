// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the client expands these
import { existsSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import type { SettingsFile } from '../settings/file.ts';
import { CLAUDE_CODE, type Client, claudeFolder } from '../table.ts';
import { type JsonObject, objectIn, valueAt } from '../values.ts';

export interface Place extends SettingsFile {
  /** Whether it is a project's file, which teammates share. */
  readonly isShared: boolean;
}

export interface ServerFile extends Place {
  readonly client: Client;
  /** How to write a `$` that is to reach Sluice. */
  readonly dollar: string;
}

export interface Server {
  readonly name: string;
  /** The name, with the project if it belongs to one. */
  readonly label: string;
  readonly path: readonly string[];
  readonly entry: unknown;
}

// Claude Code warns of a variable that it cannot expand, but takes a default. Other clients read its shared file too.
const QUIET_DOLLAR = '${SLUICE_DOLLAR:-$}';

/** In the home folder, a project's files would be the user's own. */
export const isInProject = () => !existsSync(homedir()) || realpathSync(homedir()) !== realpathSync('.');

export function serverFiles(client: Client, isShared: boolean): ServerFile[] {
  const inProject = client.projectFile && isInProject() ? [resolve(client.projectFile)] : [];
  const dollar = client === CLAUDE_CODE && !isShared ? QUIET_DOLLAR : '$';
  return (isShared ? inProject : client.userFiles())
    .filter((path) => existsSync(path))
    .map((path) => ({ path, dialect: client.dialect, isShared, client, dollar }));
}

export function hookFile(isShared: boolean, name = 'settings.json'): Place {
  return { path: isShared ? resolve('.claude', name) : join(claudeFolder(), name), dialect: 'json', isShared };
}

export function serversIn(settings: JsonObject, { client }: ServerFile): Server[] {
  const projects = client === CLAUDE_CODE ? Object.keys(objectIn(settings.projects)) : [];
  return [[], ...projects.map((project) => ['projects', project])].flatMap((owner) =>
    Object.entries(objectIn(valueAt(settings, [...owner, client.key]))).map(([name, entry]) => ({
      name,
      label: owner.length > 0 ? `${name} (in ${owner[1]})` : name,
      path: [...owner, client.key, name],
      entry,
    })),
  );
}
