import { homedir } from 'node:os';
import { posix } from 'node:path';
import type { Command } from '../intent.ts';
import { type Invocation, invocationOf } from './operands.ts';
import { FINDERS, isAmong } from './programs.ts';

// What a command prints, where that can be told without running it. It may become another's operands or script.

const FILTERS = 'cat tee head tail sort uniq grep egrep';
const LISTS_NAMES = /^(?:ls|ps|git ls-files)\b/;
const NARROWS =
  /^-(?:i?regex|i?path|[acm](?:time|min)|newer|size|empty|user|group|perm|inum|no(?:user|group)|links|samefile)/;
/** Stands for the files that a search picks by something other than their name. */
const SOME_FILE = '{}';

export function outputOf(
  { program, words, inputs }: Command,
  { operands }: Invocation,
  input: string | undefined,
  cwd: string,
) {
  const args = words.slice(1);
  const values = operands.filter(({ option }) => !option).map(({ value }) => value);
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

export function rootsOfFind(args: readonly string[]): string[] {
  const rest = args.slice(args.findIndex((word) => !/^-[HLPEx]$/.test(word)));
  const end = rest.findIndex((word) => /^[-(!]/.test(word));
  const roots = end < 0 ? rest : rest.slice(0, end);
  return roots.length > 0 ? roots : ['.'];
}

/** The arguments with which `find` would do the same search. The pattern of `fd` is taken for the name that it spells. */
export function argumentsForFind(program: string, args: readonly string[]): readonly string[] {
  if (program === 'find') return args;
  const action = args.findIndex((word) => /^(?:-[xX]|--exec(?:-batch)?)$/.test(word));
  const { operands } = invocationOf(program, action < 0 ? args : args.slice(0, action));
  const [pattern = '', ...roots] = operands.filter(({ option }) => !option).map(({ value }) => value);
  const name = pattern.replace(/^\.?\*?$|[\\^$]/g, '') || SOME_FILE;
  const endings = operands.filter(({ option = '' }) => isAmong(option, '-e --extension'));
  const names = endings.length > 0 ? endings.map(({ value }) => `${name}.${value}`) : [name];
  const launched = action < 0 ? [] : ['-exec', ...args.slice(action + 1)];
  if (launched.length > 0 && !launched.some((word) => /\{[/.]{0,2}\}/.test(word))) launched.push('{}');
  return [...roots, ...names.flatMap((each) => ['-name', each]), ...launched];
}

/** Patterns for the files that `find` would pick. */
export function foundBy(args: readonly string[]): string[] {
  const action = args.findIndex((word) => /^-(?:exec|ok)/.test(word));
  const tests = action < 0 ? args : args.slice(0, action);
  const isExcluded = (at: number) => /^(?:!|-not)$/.test(tests[at - 1]) || tests[at + 2] === '-prune';
  const names = tests.flatMap((word, at) =>
    /^-i?(?:name|path|wholename)$/.test(word) && at + 1 < tests.length && !isExcluded(at) ? [tests[at + 1]] : [],
  );
  if (names.length === 0)
    names.push(tests.some((word) => NARROWS.test(word) || word.endsWith('name')) ? SOME_FILE : '*');
  const roots = rootsOfFind(args);
  if (roots.length * names.length > 10_000) throw new Error('it has a search with over 10000 folders and names');
  // What is found among the home folders lies within one of them.
  const folders = roots.map((root) =>
    /^\/(?:home|Users)\/?$/.test(root) && names[0] !== '*' ? `${root}/${SOME_FILE}` : root,
  );
  return folders.flatMap((root) => names.map((name) => `${root}/${name.replace(/^\*(?=\.env|id_)/, '')}`));
}

/** The commands of `-exec`, and `-delete` as `rm`. `{}` stands for the files. */
export function launchedByFind(args: readonly string[]): string[][] {
  const commands: string[][] = [];
  let open: string[] | undefined;
  for (const word of args) {
    if (open && (word === ';' || word === '+')) open = undefined;
    else if (open) open.push(word);
    else if (word === '-delete') commands.push(['rm', '{}']);
    else if (/^-(?:exec|ok)(?:dir)?$/.test(word)) {
      open = [];
      commands.push(open);
    }
  }
  return commands;
}
