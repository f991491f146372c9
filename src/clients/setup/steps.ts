import { flagIn, type Invocation, proxyIn } from '../invocation.ts';
import type { Edit } from '../settings/edit.ts';
import { isSame, type JsonObject, objectIn, withValueAt } from '../values.ts';
import { hooksIn, PROJECT_ROOT, withHooks, withoutHooks } from './hook-entries.ts';
import { type ConfigChoice, type Installation, installationFor } from './installation.ts';
import { type Place, type Server, type ServerFile, serversIn } from './places.ts';
import { obstacleTo, unwrapped, wrapped } from './server-entry.ts';

/** An edit to one file, and what it means for each hook or server that is in it beforehand. */
export interface Step extends Edit {
  account(before: JsonObject): Outcome[];
}

export type Outcome = readonly [subject: string, outcome: string];

interface ServerEdit {
  readonly entry?: JsonObject;
  readonly outcome: string;
}

export function addHooks(file: Place, config: ConfigChoice): Step {
  const installation = installationFor(config, file.isShared ? PROJECT_ROOT : undefined);
  const change = (settings: JsonObject) => withHooks(settings, file, installation);
  return {
    file,
    undoes: false,
    change,
    account(before) {
      const after = change(before);
      const outcome = isSame(before, after)
        ? 'already installed'
        : hooksIn(before).length > 0
          ? 'updated'
          : 'installed';
      const switchedOff = before.disableAllHooks === true ? ', but "disableAllHooks" switches them off' : '';
      return [['hooks', outcome + keptConfig(hooksIn(after)[0].invocation, installation) + switchedOff]];
    },
  };
}

export function removeHooks(file: Place): Step {
  const account = (before: JsonObject): Outcome[] => [
    ['hooks', hooksIn(before).length > 0 ? 'removed' : 'not installed'],
  ];
  return { file, undoes: true, change: withoutHooks, account };
}

export function wrapServers(file: ServerFile, config: ConfigChoice, only?: readonly string[]): Step {
  const installation = installationFor(config, file.isShared ? (file.client.projectRoot ?? '') : undefined);
  return eachServer(file, only, false, ({ name, entry: before }) => {
    const wasWrapped = proxyIn(before) !== undefined;
    const obstacle = !wasWrapped && obstacleTo(before);
    if (obstacle) return { outcome: `not wrapped: ${obstacle}` };
    const entry = wrapped(name, objectIn(before), file, installation);
    const proxy = proxyIn(entry) as Invocation;
    if (!wasWrapped) return { entry, outcome: `wrapped${loginHint(proxy)}` };
    return {
      entry,
      outcome: (isSame(entry, before) ? 'already wrapped' : 'updated') + keptConfig(proxy, installation),
    };
  });
}

export function unwrapServers(file: ServerFile, only?: readonly string[]): Step {
  return eachServer(file, only, true, ({ entry: before }) => {
    const proxy = proxyIn(before);
    if (!proxy) return { outcome: 'was not wrapped' };
    const entry = unwrapped(objectIn(before), proxy, file);
    return { entry, outcome: entry ? 'unwrapped' : `left wrapped: ${file.client.title} cannot reach it by itself` };
  });
}

function eachServer(
  file: ServerFile,
  only: readonly string[] | undefined,
  undoes: boolean,
  edit: (server: Server) => ServerEdit,
): Step {
  const chosen = (settings: JsonObject) => serversIn(settings, file).filter(({ name }) => only?.includes(name) ?? true);
  return {
    file,
    undoes,
    change: (settings) =>
      chosen(settings).reduce(
        (edited, server) => withValueAt(edited, server.path, edit(server).entry ?? server.entry),
        settings,
      ),
    account: (before) => chosen(before).map((server) => [server.label, edit(server).outcome]),
  };
}

function keptConfig(invocation: Invocation, { config }: Installation): string {
  const own = flagIn(invocation, '--config');
  return own === config ? '' : `, still with the config ${own}`;
}

// The user copies this into a shell, and a cloned repository may have chosen the words.
const copyable = (word: string, standIn: string) => (/^[\w.:/@+=-]+$/.test(word) ? word : standIn);

// The client's own sign-in does not carry over.
function loginHint(proxy: Invocation): string {
  const url = flagIn(proxy, '--upstream');
  if (!url || proxy.flags.some(([name, value]) => name === '--header' && /^authorization:/i.test(value ?? '')))
    return '';
  const clientId = flagIn(proxy, '--client-id');
  const command = `sluice login ${copyable(url, 'URL')}${clientId ? ` --client-id ${copyable(clientId, 'ID')}` : ''}`;
  return `; if it has a sign-in, sign in again: ${command}`;
}
