import type { Command } from '../intent.ts';
import { argumentsForFind, foundBy, launchedByFind } from './find.ts';
import { type Invocation, programOf } from './operands.ts';
import { FINDERS, INTERPRETERS, isAmong, SHELLS } from './programs.ts';

/** Something that a command sets going. */
export type Launch =
  | { readonly words: readonly string[] }
  | { readonly script: string; readonly args?: readonly string[] }
  | { readonly code: string }
  | FileLaunch;

/** A program in a file, or on standard input if the file is `-`. */
export interface FileLaunch {
  readonly file: string;
  readonly isShell: boolean;
}

const MOST_FILLED_IN = 100_000_000;
const MOST_MOUNTS = 64;
const MOUNT_ENDS = [/\b(?:src|source)=([^,]*)/, /\b(?:dst|destination|target)=([^,]*)/];
/** What `node -p` prints. */
const LAST_STATEMENT = /(?<=^|;)[^;]+$/;
const TAKE_PIPED_FILES = 'get-content gc remove-item ri';
const TAKES_A_COMMAND = /^(?:-[cC]|--(?:command|cmd|run|exec))$/;
const POWERSHELL_OPTION = /^-(?:ex|ep|w|v|inp|out)/i;

/** `piped` is what stands for the command's input: its text, if that is known. */
export function launchesOf(command: Command, invocation: Invocation, piped: () => string[]): Launch[] {
  const { program, words } = command;
  const { usage, operands, positionals, launched } = invocation;
  const args = words.slice(1);
  if (isAmong(program, FINDERS)) {
    const search = argumentsForFind(program, args);
    return launchedByFind(search).flatMap((each) => filledIn(each, '{}', foundBy(search)));
  }
  if (program === 'powershell' || program === 'pwsh') return launchedByPowerShell(command);
  if (program === 'cmd')
    return [{ script: args.slice(args.findIndex((word) => /^\/[ck]$/i.test(word)) + 1).join(' ') }];
  if (program === 'command' && /^-[vV]/.test(args[0] ?? '')) return [];
  if (program === 'xargs' || program === 'parallel') {
    const marker = operands.find(({ option }) => option === '-I' || option === '-J')?.value ?? '{}';
    const hasMarker = launched.some((word) => word.includes(marker));
    return launched.length > 0 ? filledIn(hasMarker ? launched : [...launched, marker], marker, piped()) : [];
  }

  if (isAmong(program, TAKE_PIPED_FILES) && command.inputs.length > 0 && args.every((word) => word.startsWith('-')))
    return [{ words: [...words, '--', ...piped(), ''] }];

  const launches = operands.flatMap(({ role, value, option = '' }): Launch[] => {
    if (role === 'script') return [{ script: value, args: positionals.slice(1) }];
    return role === 'code' ? [{ code: /^--?p/.test(option) ? value.replace(LAST_STATEMENT, 'print($&)') : value }] : [];
  });
  const entrypoint = operands
    .filter(({ option, value }) => option === '--entrypoint' && value)
    .map(({ value }) => value);
  if (launched.length > 0)
    launches.push(usage.joins ? { script: launched.join(' ') } : { words: [...entrypoint, ...onHost(invocation)] });
  return [
    ...(launches.length > 0 ? launches : filesRunBy(command, positionals)),
    ...guessedScripts(command, invocation),
  ];
}

/** Whether it is a shell that checks a script's syntax, and runs nothing. */
export const onlyParses = ({ words }: Command) =>
  words[1] === '-n' && isAmong(words[0], SHELLS) && !words.slice(2).some((word) => /^[-+]/.test(word));

/** The words that an unknown program seems to run. Being a guess, this adds to what else they are taken for. */
function guessedScripts({ program, words }: Command, { usage, operands, launched }: Invocation): Launch[] {
  if (!usage.guesses || operands.some(({ role }) => role === 'code')) return [];
  const isScript = (word: string, at: number) =>
    isAmong(program, 'concurrently hyperfine') ||
    (TAKES_A_COMMAND.test(words[at - 1]) && /^[\w./-]+ /.test(word)) ||
    (isAmong(words[at - 2], SHELLS) && /^-[a-z]{0,3}c$/.test(words[at - 1]));
  return words
    .slice(0, words.length - launched.length)
    .flatMap((word, at) => (at > 0 && isScript(word, at) ? [{ script: word }] : []));
}

function filesRunBy(command: Command, positionals: readonly string[]): Launch[] {
  const { program, words } = command;
  const args = words.slice(1);
  if (isAmong(program, 'yarn pnpm') && programOf(args[0] ?? '') === 'sluice') return [{ words: args }];
  if (args[0] === 'version' || (args.length === 1 && /^--?(?:version|help|V)$/.test(args[0]))) return [];
  if (onlyParses(command)) return [];
  const isShell = isAmong(program, SHELLS) || isAmong(program, 'source . iex invoke-expression su ssh at');
  if (program === 'sudo' && args.some((word) => /^-[is]$/.test(word))) return [{ file: '-', isShell: true }];
  if (!isShell && !isAmong(program, INTERPRETERS))
    return words[0]?.includes('/') ? [{ file: words[0], isShell: true }] : [];
  const entry = args.findIndex((word) => programOf(word) === 'sluice' && word.endsWith('.js'));
  if (entry >= 0) return [{ words: args.slice(entry) }];
  const first = positionals[program === 'deno' && positionals[0] === 'run' ? 1 : 0] ?? '-';
  const readsInput =
    isAmong(program, 'su ssh at') || (isShell && args.some((word) => /^-[a-z]{0,4}s[a-z]{0,4}$/.test(word)));
  return [{ file: readsInput || /^\/dev\/(?:stdin|fd\/0)$/.test(first) ? '-' : first, isShell }];
}

/** The launched words, with each path in a container's mount named as it is outside. */
function onHost({ operands, launched }: Invocation): readonly string[] {
  const mounts = operands
    .filter(({ option = '' }) => isAmong(option, '-v --volume --mount'))
    .slice(0, MOST_MOUNTS)
    .map(({ option, value }) =>
      option === '--mount' ? MOUNT_ENDS.map((end) => end.exec(value)?.[1]) : value.split(':'),
    );
  if (mounts.length === 0) return launched;
  // A word may be a script, with many paths in it.
  return launched.map((word) =>
    word.replace(/(?<=^|[\s"'<>])\/[^\s"';|&]*/g, (path) => {
      const [outside = '', inside = ''] = mounts.find(([, at]) => at && `${path}/`.startsWith(`${at}/`)) ?? [];
      return outside + path.slice(inside.length);
    }),
  );
}

/** One command with all the files where the marker is a word of its own, or else one for each file. */
function filledIn(words: readonly string[], marker: string, files: string[]): Launch[] {
  if (words.join(' ').length * files.join(' ').length > MOST_FILLED_IN)
    throw new Error('its command is too long once its files are filled in');
  if (words.every((word) => word === marker || !word.includes(marker)))
    return [{ words: words.flatMap((word) => (word === marker ? files : word)) }];
  return files.map((file) => ({ words: words.map((word) => word.replaceAll(marker, () => file)) }));
}

function launchedByPowerShell({ words, behaviours }: Command): Launch[] {
  let at = 1;
  for (; /^-./.test(words[at] ?? ''); at += POWERSHELL_OPTION.test(words[at]) ? 2 : 1) {
    if (/^-f/i.test(words[at])) return [];
    if (!/^-e(?:c|n\w*)?$/i.test(words[at])) continue;
    behaviours.add('run-decoded');
    return [{ script: Buffer.from(words[at + 1] ?? '', 'base64').toString('utf16le') }];
  }
  const script = words.slice(at).join(' ');
  return [script === '' || script === '-' ? { file: '-', isShell: true } : { script }];
}
