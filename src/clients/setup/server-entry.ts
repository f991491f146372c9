import { existsSync } from 'node:fs';
import { commandOf, type Flag, flagIn, type Invocation, PROXY, proxyIn, wordsOf } from '../invocation.ts';
import { isObject, type JsonObject, objectIn, orNothing, without } from '../values.ts';
import { type Installation, installed } from './installation.ts';
import type { ServerFile } from './places.ts';
import { asRemote, asUpstream, remoteObstacle, replaced, urlKeyOf } from './remote-entry.ts';

/** Why a server cannot be wrapped, or would break if it were. */
export function obstacleTo(value: unknown): string | undefined {
  const entry = objectIn(value);
  const urlKey = urlKeyOf(entry);
  if (urlKey && 'command' in entry) return 'it has both a command and a URL';
  if (urlKey) return remoteObstacle(entry, entry[urlKey] as string);
  if (!('command' in entry)) return 'it has no command or URL, so the client or an extension starts it';
  const [command] = commandOf(entry) ?? [];
  if (!command) return 'its command and arguments are not all text';
  if (entry.sandboxEnabled === true) return "the client's sandbox would keep Sluice from its record";
  if (entry.remote === true) return 'the client may start it on another machine, where this Sluice is not';
  if (objectIn(entry.dev).debug) return 'the client would debug Sluice in its place';
  const isCommandLine = /\s/.test(command) && !/^\$|\.(?:exe|cmd|bat)$/i.test(command) && !existsSync(command);
  return isCommandLine ? 'its command has a space in it and names no file; arguments belong in "args"' : undefined;
}

/** An entry that is wrapped already keeps its flags, and is pointed at this Sluice. */
export function wrapped(name: string, entry: JsonObject, file: ServerFile, installation: Installation): JsonObject {
  const through = (target: JsonObject, proxy: Invocation) =>
    withCommand(target, wordsOf(installed(proxy, installation), PROXY), file);
  const existing = proxyIn(entry);
  if (existing) return through(entry, existing);
  const named: Flag = ['--name', name];
  const urlKey = urlKeyOf(entry);
  if (!urlKey) return through(entry, { launcher: [], flags: [named], rest: commandOf(entry) ?? [] });
  const { flags, rest } = asUpstream(entry, urlKey, file);
  return through(replaced(rest, { [urlKey]: ['command', ''] }), { launcher: [], flags: [named, ...flags], rest: [] });
}

/** Works from the entry alone. Undefined if the client could not run the server by itself. */
export function unwrapped(entry: JsonObject, proxy: Invocation, file: ServerFile): JsonObject | undefined {
  if (flagIn(proxy, '--upstream')) return asRemote(entry, proxy, file);
  return proxy.rest.length > 0 ? withCommand(entry, proxy.rest, file) : undefined;
}

function withCommand(entry: JsonObject, [command, ...args]: readonly string[], { client }: ServerFile): JsonObject {
  const set = (holder: JsonObject, key: string) => {
    const members = Object.entries(without(holder, 'args'));
    members.splice(members.findIndex(([name]) => name === key) + 1, 0, [
      'args',
      client.needsArgs ? args : orNothing(args),
    ]);
    return { ...Object.fromEntries(members), [key]: command };
  };
  return isObject(entry.command) ? { ...entry, command: set(entry.command, 'path') } : set(entry, 'command');
}
