import { homedir } from 'node:os';
import { posix } from 'node:path';
import type { Command } from '../intent.ts';
import { argumentsForFind, foundBy } from './find.ts';
import type { Invocation } from './operands.ts';
import { FINDERS, isAmong } from './programs.ts';

// What a command prints, where that can be told without running it. It may become another's operands or script.

const FILTERS = 'cat tee head tail sort uniq grep egrep';
const LISTS_NAMES = /^(?:ls|ps|git ls-files)\b/;

export function outputOf(
  { program, words, inputs }: Command,
  { positionals: values }: Invocation,
  input: string | undefined,
  cwd: string,
) {
  const args = words.slice(1);
  if (program === 'echo') return unescaped(args.slice(/^-[neE]+$/.test(args[0] ?? '') ? 1 : 0).join(' '));
  if (program === 'printf') return formatted(args[0] ?? '', args.slice(1));
  if (program === 'pwd') return cwd;
  if (program === 'git' && /^rev-parse --(?:absolute-)?git(?:-common)?-dir$/.test(args.join(' '))) return '.git';
  if (program === 'whoami') return posix.basename(homedir());
  if (isAmong(program, FINDERS)) return foundBy(argumentsForFind(program, args)).join('\n');
  if (program === 'which' || (program === 'command' && args[0] === '-v')) return `/usr/bin/${args.at(-1)}`;
  if (isAmong(program, 'ls realpath readlink locate pgrep pidof') && values.length > 0) return values.join('\n');
  if (isAmong(program, 'get-childitem gci') && values.length > 0 && args.every((word) => !/^-(?:fi|[ie])/i.test(word)))
    return values.map((value) => (/[*?]/.test(value) ? value : `${value}/*`)).join('\n');
  if (isAmong(program, 'npm pnpm') && args[0] === 'root' && args.length > 1) return '/usr/lib/node_modules';
  // What is picked from a list of files or processes is taken for the name that the pattern spells.
  if (input === undefined && program === 'grep' && LISTS_NAMES.test(inputs[0]?.text ?? '') && !args.includes('-v'))
    return values[0]?.replace(/[\\^$[\]]/g, '');
  if (input === undefined) return undefined;
  if (program === 'awk' && /^\{ ?print \$\d ?\}$/.test(args[0] ?? '')) return input;
  if (program === 'base64' && isDecoding(words)) return Buffer.from(input, 'base64').toString();
  if (program === 'xxd' && isDecoding(words)) return Buffer.from(input.replace(/\s/g, ''), 'hex').toString();
  if (program === 'rev') return [...input].reverse().join('');
  return isAmong(program, FILTERS) ? input : undefined;
}

export const isDecoding = (words: readonly string[]) =>
  words.some((word) => /^(?:-[a-z]?[dDr][a-z]?|--?decode|--decrypt|--revert)$/.test(word));

function formatted(format: string, values: string[]): string {
  let used = 0;
  const first = unescaped(format).replace(/%[sb]/g, () => values[used++] ?? '');
  return [first, ...values.slice(used)].join('\n');
}

function unescaped(text: string): string {
  return text.replace(/\\(?:x([\da-f]{2})|0?([0-7]{3})|n)/gi, (_, hex, octal) =>
    hex || octal ? String.fromCharCode(Number.parseInt(hex ?? octal, hex ? 16 : 8)) : '\n',
  );
}
