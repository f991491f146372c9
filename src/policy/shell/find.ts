import { invocationOf } from './operands.ts';
import { isAmong } from './programs.ts';

// What `find` and `fd` would pick, and run.

const NARROWS =
  /^-(?:i?regex|i?path|[acm](?:time|min)|newer|size|empty|user|group|perm|inum|no(?:user|group)|links|samefile)/;
/** Stands for the files that a search picks by something other than their name. */
const SOME_FILE = '{}';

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
  const { operands, positionals } = invocationOf(program, action < 0 ? args : args.slice(0, action));
  const [pattern = '', ...roots] = positionals;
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
