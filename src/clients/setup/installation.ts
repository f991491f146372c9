import { existsSync, realpathSync } from 'node:fs';
import { isAbsolute, relative, sep } from 'node:path';
import { UserError } from '../../config/errors.ts';
import { expandTilde, findConfigFile } from '../../config/load.ts';
import { flagIn, type Invocation } from '../invocation.ts';
import { FROM_PATH, ownLauncher } from '../launcher.ts';

/** How a settings file is to call Sluice. */
export interface Installation {
  readonly launcher: readonly string[];
  readonly config?: string;
  /** Whether the user named the config, so that it replaces one that an entry has. */
  readonly isConfigNamed: boolean;
}

export interface ConfigChoice {
  /** An absolute path. */
  readonly file?: string;
  readonly isNamed: boolean;
  /** For the user: which config it is, and why. */
  readonly account: string;
}

export function chooseConfig(named: string | undefined, isShared: boolean): ConfigChoice {
  const file = findConfigFile(named);
  const isNamed = named !== undefined;
  const origin = isNamed ? '--config' : process.env.SLUICE_CONFIG ? 'SLUICE_CONFIG' : "Sluice's folder";
  if (file && (!isShared || !existsSync(file) || inProject(file)))
    return { file, isNamed, account: `${file} (from ${origin})` };
  if (isNamed)
    throw new UserError(`${file} is outside this project, where teammates would not find it; move it inside`);
  const account = isShared
    ? "each person's own, or else the built-in defaults"
    : 'the built-in defaults, as there is no config file';
  return { isNamed, account };
}

/** `projectRoot` is set for a file that teammates share, and is what goes before a path inside the project. */
export function installationFor({ file, isNamed }: ConfigChoice, projectRoot: string | undefined): Installation {
  if (projectRoot === undefined) return { launcher: ownLauncher(), config: file, isConfigNamed: isNamed };
  return { launcher: FROM_PATH, config: file && projectRoot + inProject(file), isConfigNamed: isNamed };
}

export function installed(invocation: Invocation, { launcher, config, isConfigNamed }: Installation): Invocation {
  const own = flagIn(invocation, '--config');
  if (own !== undefined && !isConfigNamed && canKeep(own, launcher)) return { ...invocation, launcher };
  const flags = invocation.flags.filter(([name]) => name !== '--config');
  return { ...invocation, launcher, flags: config ? [...flags, ['--config', config]] : flags };
}

// Running setup again must not quietly swap a stricter config for the default one.
function canKeep(config: string, launcher: readonly string[]): boolean {
  if (launcher === FROM_PATH) return !isAbsolute(config);
  return !isAbsolute(expandTilde(config)) || existsSync(expandTilde(config));
}

function inProject(file: string): string | undefined {
  const isInside = (path: string) => !isAbsolute(path) && path.split(sep)[0] !== '..';
  const paths = [file, realpathSync(file)].map((path) => relative(process.cwd(), path));
  return paths.find(isInside)?.replaceAll(sep, '/');
}
