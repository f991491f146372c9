import { hasWildcards, wildcardTest } from '../globs/wildcards.ts';
import type { Command } from '../intent.ts';
import { DOWNLOADERS, isAmong, SHELLS, SOCKETS } from './programs.ts';

const WORTH_HIDING = `cat rm dd base64 sluice ${SHELLS} ${DOWNLOADERS} ${SOCKETS}`;

/** The program that a name such as `c?t` stands for. */
export const withoutWildcards = (program: string) =>
  program.length > 1 && program.length < 64 && hasWildcards(program)
    ? (WORTH_HIDING.split(' ').find(wildcardTest(program, true)) ?? program)
    : program;

/** Whether a program's name was spelt so as not to be seen: `r\m`, `{rm,}`, or pieces parted by a changed `IFS`. */
export function isDisguised({ program }: Command, typed: string, separator = ''): boolean {
  const name = program.slice(0, 64).normalize('NFKC').toLowerCase();
  if (/^"?\$\{?\w+\}?"?$/.test(typed))
    return separator !== '' && isAmong(name.replaceAll(separator, ''), WORTH_HIDING) && name.includes(separator);
  return (
    isAmong(name, WORTH_HIDING) &&
    (!typed.toLowerCase().includes(name) || /\{[^{},]*,/.test(typed)) &&
    !/^"?\$\{/.test(typed)
  );
}
