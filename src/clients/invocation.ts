import { launcherIn } from './launcher.ts';
import { arrayIn, isObject, objectIn } from './values.ts';

export type Flag = readonly [name: string, value?: string];

/** A command in a client's settings that runs Sluice. */
export interface Invocation {
  readonly launcher: readonly string[];
  readonly flags: readonly Flag[];
  /** The server's own command, if there is one. */
  readonly rest: readonly string[];
}

export const PROXY = ['mcp', 'proxy'];
export const HOOK = ['claude', 'hook'];

export function invocationIn(words: readonly string[], subcommand: readonly string[]): Invocation | undefined {
  const launcher = launcherIn(words);
  if (!launcher || subcommand.some((word, index) => words[launcher.length + index] !== word)) return undefined;
  const rest = words.slice(launcher.length + subcommand.length);
  const flags: Flag[] = [];
  while (rest[0]?.startsWith('-')) {
    const [flag, attached] = (rest.shift() as string).split(/=(.*)/s);
    if (flag === '--') break;
    const name = flag === '-c' ? '--config' : flag;
    const value = attached ?? (name === '--name' || !rest[0]?.startsWith('--') ? rest.shift() : undefined);
    flags.push(value === undefined ? [name] : [name, value]);
  }
  return { launcher, flags, rest };
}

export function wordsOf({ launcher, flags, rest }: Invocation, subcommand: readonly string[]): string[] {
  return [...launcher, ...subcommand, ...(flags.flat() as string[]), ...(rest.length > 0 ? ['--', ...rest] : [])];
}

export function flagIn({ flags }: Invocation, wanted: string): string | undefined {
  return flags.findLast(([name]) => name === wanted)?.[1];
}

/** A local server's command and arguments. Older Zed entries nest them. */
export function commandOf(entry: unknown): string[] | undefined {
  const outer = objectIn(entry);
  const { command, args = [] } = isObject(outer.command)
    ? { command: outer.command.path, args: outer.command.args }
    : outer;
  const words = [command, ...arrayIn(args)];
  return command && Array.isArray(args) && words.every((word) => typeof word === 'string') ? words : undefined;
}

export function proxyIn(entry: unknown): Invocation | undefined {
  const words = commandOf(entry) ?? [];
  return invocationIn(words, PROXY) ?? invocationIn(words, PROXY.slice(0, 1));
}
