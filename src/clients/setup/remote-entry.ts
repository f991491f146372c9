import { type Flag, flagIn, type Invocation } from '../invocation.ts';
import { withoutCredentials } from '../urls.ts';
import { isObject, type JsonObject, objectIn, orNothing, stringIn, without } from '../values.ts';
import type { ServerFile } from './places.ts';

const URL_KEYS = ['httpUrl', 'serverUrl', 'url'];
/** Notes how the entry was written, where that is not the client's usual way. */
const FORM = 'SLUICE_UNWRAPPED';
const UPSTREAM = 'SLUICE_UPSTREAM';
const REFERENCE = /\$(?:\{SLUICE_DOLLAR:-\$\})?\{(\w+)\}/g;
const MAY_BE_EMPTY = /^\s*$|^\$\{\w+:-\}$/;
const ONLY_THE_CLIENT_APPLIES = ['headersHelper', 'auth', 'authProviderType', 'targetAudience', 'tools'];

export const urlKeyOf = (entry: JsonObject) => URL_KEYS.find((key) => typeof entry[key] === 'string');

export function remoteObstacle(entry: JsonObject, url: string): string | undefined {
  if (entry.type === 'ws' || !/^(?:https?:\/\/|\$)/i.test(url)) return 'Sluice reaches remote servers over HTTP only';
  if (!/^(?:|sse|(?:streamable-?)?http)$/i.test(String(entry.type ?? '')))
    return 'the client itself makes the connection';
  const { headers = {}, oauth } = entry;
  if (!isObject(headers) || Object.values(headers).some((value) => typeof value !== 'string'))
    return 'its headers are not all text';
  if (Object.values(headers).some((value) => MAY_BE_EMPTY.test(String(value))))
    return 'one of its headers may be empty, which the proxy refuses';
  const setting =
    ONLY_THE_CLIENT_APPLIES.find((key) => key in entry) ??
    Object.keys(without(objectIn(oauth), 'clientId')).map((key) => `oauth.${key}`)[0];
  return setting && `it would lose "${setting}", which only the client applies`;
}

/**
 * A remote entry as flags for the proxy, and what is left of it. Any user can read a command line, so headers, and a URL
 * that may hold a credential, go into the environment. There the client also expands its own kinds of variable.
 */
export function asUpstream(entry: JsonObject, key: string, file: ServerFile): { flags: Flag[]; rest: JsonObject } {
  const env = { ...objectIn(entry.env) };
  const inEnvironment = (wanted: string, value: unknown) => {
    let name = wanted;
    while (name in env) name += '_';
    env[name] = value;
    return `${file.dollar}{${name}}`;
  };
  const url = entry[key] as string;
  const isPublic = withoutCredentials(url) === url && !url.includes('$');
  const clientId = stringIn(objectIn(entry.oauth).clientId);
  const flags: Flag[] = [['--upstream', isPublic ? url : inEnvironment(UPSTREAM, url)]];
  for (const [name, value] of Object.entries(objectIn(entry.headers))) {
    const variable = `SLUICE_HEADER_${name.toUpperCase().replace(/\W/g, '_')}`;
    flags.push(['--header', `${name}: ${inEnvironment(variable, value)}`]);
  }
  if (clientId) flags.push(['--client-id', clientId]);
  const form = [key, entry.type ?? []].flat().join(' ');
  if (form !== file.client.remoteForm) env[FORM] = form;
  const replacements = {
    headers: ['env', orNothing(env)],
    env: ['env', orNothing(env)],
    type: ['type', 'stdio'],
  } as const;
  const rest = replaced(without(entry, 'oauth'), replacements);
  return { flags, rest: { ...rest, env: orNothing(env) } };
}

/** The remote entry that a proxy with `--upstream` stands for, if the client has such entries. */
export function asRemote(entry: JsonObject, proxy: Invocation, file: ServerFile): JsonObject | undefined {
  const env = objectIn(entry.env);
  const [key, type] = (stringIn(env[FORM]) ?? file.client.remoteForm ?? '').split(' ');
  if (!key) return undefined;
  const used = [FORM];
  const expanded = (text: string) =>
    text.replace(REFERENCE, (reference, name) => {
      used.push(name);
      return stringIn(env[name]) ?? reference;
    });
  const url = expanded(flagIn(proxy, '--upstream') ?? '');
  const headers = proxy.flags
    .filter(([name]) => name === '--header')
    .map(([, header = '']) => header.split(/:\s*(.*)/s))
    .map(([name, value = '']) => [name, expanded(value)]);
  const clientId = flagIn(proxy, '--client-id');
  const restored = { headers: orNothing(Object.fromEntries(headers)), oauth: clientId && { clientId } };
  const rest = replaced(without(entry, 'args'), { command: [key, url], env: ['headers', restored.headers] });
  return { ...rest, type, ...restored, env: orNothing(without(env, ...used)) };
}

/** An object with some members replaced by others, each in its place. */
export function replaced(object: JsonObject, by: Record<string, readonly [string, unknown]>): JsonObject {
  return Object.fromEntries(
    Object.entries(object).map(([key, value]) => (Object.hasOwn(by, key) ? by[key] : [key, value])),
  );
}
