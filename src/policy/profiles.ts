import type { Config, ConfigFile } from '../config/schema.ts';
import { anchorFor } from './anchors.ts';
import { PathGlobs } from './globs/path-globs.ts';
import { absolute } from './places.ts';

export type PolicySource = NonNullable<ConfigFile['policies']>[number];
export type RuleSource = PolicySource['rules'][number];

export interface Profile {
  readonly default_action: Config['default_action'];
  readonly policies: readonly PolicySource[];
}

/** The files of presets/profiles/, which the build has laid over their bases. */
export function profileNamed(name: Config['profile']): Profile {
  return require('#built/profiles.json')[name];
}

export function defaultActionOf(config: Config): Config['default_action'] {
  return config.default_action === 'deny' ? 'deny' : profileNamed(config.profile).default_action;
}

/** The globs that guard a file in a home folder only for how its name ends. */
const BY_ENDING = /^~.*token/;
const HOLDS_ONE_VALUE = /(?:token|[._-]pass|password|api_key)$/;

let stores: PathGlobs<'store' | 'ending' | 'neighbour'> | undefined;

/** Whether the standard profile keeps a path from being read, as credentials or a shell's history, whatever profile is on. */
export function isCredentialStore(path: string, cwd = process.cwd()): boolean {
  const labels = labelsOf(absolute(path, absolute(cwd, '/')));
  return labels.size > 0 && !labels.has('neighbour');
}

export const isEnvFile = (path: string) => /\.env[^/]*$/.test(path.slice(-64));

/** One with real values, and not an example that is checked in. */
export const isGuardedEnvFile = (path: string) => isEnvFile(path) && isCredentialStore(path);

/** Whether it is a token that the user keeps to hand to programs, and not in a store that some program reads by itself. */
export function isTokenFile(path: string): boolean {
  const labels = labelsOf(path);
  return labels.size === 1 && labels.has('ending') && HOLDS_ONE_VALUE.test(path);
}

/** Whether a copy under that name is guarded no less than its source. */
export const staysGuarded = (source: string, copy: string) =>
  isCredentialStore(copy) && (!isTokenFile(copy) || isTokenFile(source));

function labelsOf(path: string) {
  if (!stores) {
    stores = new PathGlobs();
    const anchor = anchorFor(undefined, false);
    for (const { name, rules } of profileNamed('standard').policies) {
      if (!['credentials', 'env-files', 'shell-history'].includes(name)) continue;
      for (const glob of rules[0].when?.path_matches ?? [])
        stores.add([glob], BY_ENDING.test(glob) ? 'ending' : 'store', anchor);
      stores.add(rules[0].when?.path_not_matches ?? [], 'neighbour', anchor);
    }
  }
  return stores.match(path);
}
