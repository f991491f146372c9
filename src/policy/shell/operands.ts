import { isAmong } from './programs.ts';
import { entryFor } from './usages/entries.ts';
import { type Role, UNKNOWN, type Usage } from './usages/usage.ts';

export interface Operand {
  readonly role: Role;
  readonly value: string;
  /** The option whose value it is. */
  readonly option?: string;
}

export interface Invocation {
  readonly usage: Usage;
  readonly operands: readonly Operand[];
  /** The values of the operands that follow no option. */
  readonly positionals: readonly string[];
  /** The words of the command that it launches. */
  readonly launched: readonly string[];
}

const BEFORE_A_SUBCOMMAND = '-C -c -f -p -n -H --git-dir --work-tree --context --namespace --env-file --profile';
const USED =
  /(?:key|identity|env|config|conf|cert|credentials?|secrets?|netrc|password|token|vars?|variables-file|defaults|homedir|(?:key|trust)[-_]?store|\.store\.|import|keychain|define|\b(?:ks|priv|private))(?:[-_]?(?:extra|from|file|path|if-exists))*$/i;
const SAID =
  /(?:(?:exclude|ignore|skip|delete)(?:-(?:pattern|file|dir|path|glob)s?)?|message|title|body|description|notes|name|filter|query|grep|watch|global-deps|jq|-run)$/i;
const WRITTEN = /^-*(?:out|output|outfile|dest|destination)(?:[-_]?(?:file|path|dir))?$/i;
/** A line's options are near its start, and the table's patterns need not run over a long text. */
const OPTIONS_REACH = 2000;

export const isHeader = (option?: string) => option === '-H' || option === '--header';

export function programOf(word: string): string {
  const name = word.slice(Math.max(word.lastIndexOf('/'), word.lastIndexOf('\\')) + 1).toLowerCase();
  if (/^sluice(?:-gateway)?(?:@.*|\.js|\.cmd)?$/.test(name)) return 'sluice';
  return name
    .replace(/\.(?:exe|com)$/, '')
    .replace(/^(python|pypy|perl|ruby|php|lua|nc)(?:[\d.]+|\.openbsd|\.traditional)$/, '$1');
}

/** Sorts a command's arguments by what the program does with them. */
export function invocationOf(program: string, written: readonly string[]): Invocation {
  const operands: Operand[] = [];
  const { usage, args } = usageOf(program, written, operands);
  const places: number[] = [];
  const launching = (start: number) => ({
    usage,
    operands,
    positionals: places.map((place) => operands[place].value),
    launched: args.slice(start),
  });
  let hasOptions = true;
  let role = usage.operands;
  let at = 0;
  for (; at < args.length; at++) {
    const word = args[at];
    if (hasOptions && word === '--') {
      // What follows is often the options of another program, as with `npm run`.
      hasOptions = Boolean(usage.guesses);
      if (usage.guesses && entryFor(programOf(args[at + 1] ?? ''))) return launching(at + 1);
      continue;
    }
    if (usage.ignoresAfter?.includes(word)) role = 'text';
    const option = hasOptions ? optionIn(word, usage) : undefined;
    if (option) {
      if (usage.pairs?.includes(word)) at++;
      const value = option.value ?? args[++at];
      if (value !== undefined) operands.push({ role: option.role, value, option: option.name });
    } else if (!hasOptions || !/^-./.test(word)) {
      if (places.length === usage.launchesAfter) break;
      places.push(operands.push({ role: (places.length === 0 && usage.first) || role, value: word }) - 1);
    }
  }
  const last = places[places.length - 1];
  if (usage.last && places.length > 1) operands[last] = { ...operands[last], role: usage.last };
  return launching(at);
}

function usageOf(program: string, written: readonly string[], operands: Operand[]) {
  let [name, args] = [program.replace(/^(mkfs|newfs)[._].*/, '$1'), written];
  if (name === 'docker' && args[0] === 'compose') [name, args] = ['docker-compose', args.slice(1)];
  if (name.endsWith('tar') && /^[a-z]+$/i.test(args[0] ?? '')) args = [`-${args[0]}`, ...args.slice(1)];
  if (name === 'yq' && /^e(?:val|a|val-all)?$/.test(args[0] ?? '')) args = args.slice(1);
  if (name === 'python' && /^-m./.test(args[0] ?? '')) args = ['-m', args[0].slice(2), ...args.slice(1)];

  let at = 0;
  while (args[at]?.startsWith('-')) at += isAmong(args[at], BEFORE_A_SUBCOMMAND) ? 2 : 1;
  const subcommand = entryFor(`${name}:${args[at]}`);
  if (subcommand) {
    const folder = args.lastIndexOf('-C', at);
    if (folder >= 0) operands.push({ role: 'folder', value: args[folder + 1], option: '-C' });
    [name, args] = [`${name} ${args[at]}`, args.slice(at + 1)];
  }
  const entry = subcommand ?? entryFor(name) ?? UNKNOWN;
  const usage = typeof entry === 'function' ? entry([name, ...args].join(' ').slice(0, OPTIONS_REACH)) : entry;
  return { usage, args };
}

/** The option in a word, if it takes a value. With no value here, the next word is its value. */
function optionIn(word: string, usage: Usage): { name: string; role: Role; value?: string } | undefined {
  const [, name = word, value] = /^(-{0,2}[\w.-]+)=(.*)/s.exec(word) ?? [];
  const isDashed = word.startsWith('-');
  // PowerShell's parameters are in any letter case.
  const role = roleOf(name, usage) ?? (/^-\w{3}/.test(name) ? roleOf(name.toLowerCase(), usage) : undefined);
  if (role) return { name, role, value };
  if (usage.guesses && (value !== undefined || /^-[\w-]{3}/.test(name))) {
    const guess = USED.test(name) ? 'use' : SAID.test(name) ? 'text' : WRITTEN.test(name) ? 'write' : undefined;
    if (guess || value !== undefined) return { name, role: guess ?? usage.operands, value };
  }
  if (!isDashed)
    return value !== undefined && usage.launchesAfter === 0 && !usage.joins ? { name, role: 'text', value } : undefined;
  if (usage === UNKNOWN) return undefined;
  for (let at = 1; /\w/.test(word[at] ?? ''); at++) {
    const letter = roleOf(`-${word[at]}`, usage);
    if (letter) return { name: `-${word[at]}`, role: letter, value: word.slice(at + 1) || undefined };
  }
  return undefined;
}

function roleOf(option: string, { options = {} }: Usage): Role | undefined {
  for (const role in options) if (isAmong(option, options[role as Role] ?? '')) return role as Role;
  return undefined;
}
