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

let stores: PathGlobs<'store' | 'neighbour'> | undefined;

/** Whether the standard profile keeps a path from being read, as credentials or a shell's history, whatever profile is on. */
export function isCredentialStore(path: string, cwd = process.cwd()): boolean {
  if (!stores) {
    stores = new PathGlobs();
    const anchor = anchorFor(undefined, false);
    for (const { name, rules } of profileNamed('standard').policies) {
      if (!['credentials', 'env-files', 'shell-history'].includes(name)) continue;
      stores.add(rules[0].when?.path_matches ?? [], 'store', anchor);
      stores.add(rules[0].when?.path_not_matches ?? [], 'neighbour', anchor);
    }
  }
  const labels = stores.match(absolute(path, absolute(cwd, '/')));
  return labels.has('store') && !labels.has('neighbour');
}
