import { existsSync, realpathSync } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';
import { isSame } from './values.ts';

/** The words that start Sluice in a file that teammates share. */
export const FROM_PATH = ['sluice'];

// These outlive an upgrade, though what they link to may not.
const LASTING_FOLDERS = ['/usr/bin', '/usr/local/bin', '/opt/homebrew/bin', '/home/linuxbrew/.linuxbrew/bin'];
// A version manager's Node is used while it is there, whichever is selected, and the one on PATH once it is gone.
const OR_ANY_NODE = ['/bin/sh', '-c', '[ -x "$0" ] && exec "$0" "$@"; exec node "$@"'];
const NODE = /(?:^|[\\/])node(?:js|\.exe)?$/i;
const SLUICE = /(?:^|[\\/])sluice(?:\.c?js|\.cmd)?$/i;

const ownScript = () => realpathSync(process.argv[1]);

/** The words that start this Sluice with no PATH, as a desktop client has to. */
export function ownLauncher(): string[] {
  const { execPath, platform } = process;
  if (platform === 'win32') return [execPath, ownScript()];
  const lasting = LASTING_FOLDERS.map((folder) => join(folder, 'node')).find((node) => leadsTo(node, execPath));
  return [...(lasting ? [lasting] : [...OR_ANY_NODE, execPath]), ownScript()];
}

/** The first words of a command, if they start a program that is called Sluice. */
export function launcherIn(words: readonly string[]): string[] | undefined {
  const beforeScript = isSame(words.slice(0, 3), OR_ANY_NODE) ? 4 : Number(NODE.test(words[0] ?? ''));
  return SLUICE.test(words[beforeScript] ?? '') ? words.slice(0, beforeScript + 1) : undefined;
}

export function startsThisSluice(launcher: readonly string[]): boolean {
  const program = findProgram(launcher[launcher.length - 1]);
  return leadsTo(program, ownScript()) || leadsTo(program, join(ownScript(), '../../bin/sluice.cjs'));
}

/** The program or script that a launcher names and that is not there. */
export function missingPart(launcher: readonly string[]): string | undefined {
  const [node, script] = launcher.slice(-2);
  const hasFallback = launcher.length > 2 && findProgram('node');
  return (hasFallback ? [script] : launcher.length > 1 ? [node, script] : launcher).find((part) => !findProgram(part));
}

/** Never a file that depends on the working folder, which may be a cloned repository. */
export function findProgram(name: string): string | undefined {
  const folders = /[\\/]/.test(name) ? [''] : (process.env.PATH ?? '').split(delimiter);
  const endings = process.platform === 'win32' ? ['.exe', '.cmd', ''] : [''];
  const candidates = folders.flatMap((folder) => endings.map((ending) => join(folder, name + ending)));
  return candidates.find((path) => isAbsolute(path) && existsSync(path));
}

function leadsTo(path: string | undefined, target: string): boolean {
  return path !== undefined && existsSync(path) && realpathSync(path) === target;
}
