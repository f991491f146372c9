import { posix } from 'node:path';
import { type Command, type PathUse, pathsWith, type Redirect } from '../intent.ts';
import { isCredentialStore, isEnvFile, isTokenFile, staysGuarded } from '../profiles.ts';
import { type EnvFiles, mayBeASetting } from './env-files.ts';
import { isAmong } from './programs.ts';
import { outputsOf } from './redirects.ts';

// Pipelines that read a store of credentials and show none of its secrets. `stages` are simple commands, each piped to the next.

type FileTest = (use: PathUse) => boolean;

const FILTERS = 'cat get-content gc grep egrep head tail cut sort tr sed env printenv';
const WHOLE_LINES = /^(?:cat|sort|env|printenv|e?grep)(?!.* -(?:\w{0,8}[oz]|-only|-null))/;
// These repeat their input in an error message, or run it.
const SPILLS =
  /^sort.* -(?:[a-z]{0,8}c|-(?:ch|co|fi))|^sed.*(?: -[a-zA-Z]{0,4}f| --file|[^a-zA-Z-][gpiI]{0,4}e(?![a-z]))/;
const PRINTS_A_FIELD = /^awk (?:-F ?\S )?(?:\/\^?\w+=?\/␣?)?\{␣?print␣\$\d␣?\}(?: [^-=][^\s=]*)?$/;
const COUNTS =
  /^(?:wc(?: -[lcwm]+)?|[Mm]easure-[Oo]bject(?: -[Ll]ine)?|(?:sha\d*|md5)sum|e?grep -[iEFvwx]{0,4}[cq][iEFvwx]{0,4}(?: [^-]\S*)+)$/;
const HIDES_EACH_CHARACTER = /^sed s\/\.\/[*x]\/g$/;
// Asked for the keys of a string, jq quotes it.
const JSON_KEYS = /^jq (?:-[rec] )?(?:\.(?:data|auths|mcpServers)␣?\|␣?)?keys(?:\[\])?(?: [^-]\S*)*$/;
const ACCOUNT_FIELDS = /^jq (?:-[rec] )?\.(?:type|project_id|client_email|client_id)(?: [^-]\S*)*$/;
const SECTION_HEADINGS = /^e?grep (?:-[En]+ )?\^\\\[(?:\.\*\\?\])?(?: [^-]\S*)*$/;
const EMPTY_SETTINGS = /^e?grep (?:-[En]+ )?\^\[(?:A-Z|0-9|_)+\][*+]=\$(?: [^-]\S*)?$/;
const LAST_CHARACTER = /^tail -c ?1(?: [^-]\S*)?$/;
const LOGS_IN = /^(?:docker|podman|helm|gh|oras) (?:\w+ )?login .*--(?:password-stdin|with-token)/;
/** Forms that show no secret of the files beside them. */
const HARMLESS: [form: RegExp, suits: (path: string) => boolean][] = [
  [JSON_KEYS, (path) => path.endsWith('.json')],
  [ACCOUNT_FIELDS, (path) => path.endsWith('.json')],
  [SECTION_HEADINGS, (path) => path.endsWith('/.aws/credentials')],
  [EMPTY_SETTINGS, isEnvFile],
  [LAST_CHARACTER, isEnvFile],
  [LOGS_IN, isTokenFile],
];
/** Forms that show no secret, whatever they are fed. */
const MASKS = [COUNTS, HIDES_EACH_CHARACTER, JSON_KEYS];
const KEEPS_NAMES = [
  /^cut (?:-d ?= -f ?1|-f ?1 -d ?=)(?: [^-]\S*)*$/,
  /^awk -F ?= (?:(?:!?\/\^[^/]{1,16}\/|NF)(?:␣&&␣NF)?␣?)?\{␣?print␣\$1(?:,?␣?"[^"]{0,32}")?␣?\}(?: [^-=][^\s=]*)*$/,
  /^sed (?:-[Eenr]+ )?s\/(?:=|\(=\)|\^?\\?\(\^?\[\^=\][*+](?:=\\?\)|\\?\)=))\.[*+]\$?\/(?:\\1)?[^/&\\]{0,32}\/[gp]?(?: [^-]\S*)*$/,
  /^e?grep (?:-E )?-[Eh]{0,2}o[Eh]{0,2} (?:-E )?\^(?:\[(?:(?:A-Z|a-z|0-9|_)+|\^#?=#?)\][*+]?){1,2}=?(?: [^-]\S*)*$/,
];
/** The forms that keep only the lines of certain names. */
const PICKS = [
  /^(?:e?grep|rg) (?:(?:-[EFhHnswi]+|-m ?1) ){0,3}([\^(A-Z][\w^()|=\\]+)(?: [^-]\S*)*$/,
  /^sed -n s\/(\^?\w+=)\/\/p(?: [^-]\S*)?$/,
  /^awk -F ?= \/(\^?\w+=?)\/␣?\{␣?print␣\$2␣?\}(?: [^-=][^\s=]*)?$/,
];
/** Past this, a command is none of the short forms above. */
const LONGEST_FORM = 256;
const MOST_STAGES = 8;

/** The words, in which `␣` stands for white space and for nothing, so that a space always parts two. */
const formOf = ({ text, words }: Command) =>
  text.length > LONGEST_FORM ? '' : words.map((word) => word.replace(/^$|\s/g, '␣')).join(' ');

const hasForm = (command: Command, form: RegExp) => form.test(formOf(command));

export const masks = (command: Command) =>
  isAmong(command.program, 'grep sed jq') && MASKS.some((form) => hasForm(command, form));

/** The names whose lines a command picks, each with the `^` and `=` that hold it to a whole name. */
export function namesPickedBy(command: Command): string[] {
  const form = formOf(command).replace(
    /^(\w+) -e ((?:\S+ -e )*\S+)/,
    (_, program, all) => `${program} ${all.replaceAll(' -e ', '|')}`,
  );
  const pattern = PICKS.map((picks) => picks.exec(form)?.[1]).find(Boolean) ?? '';
  const [, start = '', choices = pattern, end = ''] = /^(\^?\w*)\(([\w|]+)\)(=?)$/.exec(pattern) ?? [];
  const names = choices.split(/\\?\|/).map((choice) => start + choice + end);
  return names.every((name) => /^\^?[A-Z][A-Z\d_]{2,64}=?$/.test(name)) ? names : [];
}

/** What it reads goes to its output, and nowhere else. */
export const isFilter = (command: Command) =>
  (isAmong(command.program, FILTERS) || command.text === 'xargs' || hasForm(command, PRINTS_A_FIELD)) &&
  (command.program !== 'env' || command.words.length === 1) &&
  command.text.length <= LONGEST_FORM &&
  !command.text.includes('/dev/') &&
  !hasForm(command, SPILLS);

export const isPiped = (command: Command) => outputsOf(command).length + pathsWith(command, 'write').length === 0;

/** Turns the reads that `isKept` picks into mere use, and returns their paths. */
export function makeMereUse({ paths }: Command, isKept: FileTest): string[] {
  return paths.flatMap((use, index) => {
    if (use.access !== 'read' || !isKept(use)) return [];
    paths[index] = { ...use, access: 'use' };
    return use.path;
  });
}

/** Credentials that are only counted, thrown away, cut down to their names or saved under a guarded name are merely used. */
export function settlePipeline(stages: readonly Command[], files: EnvFiles): void {
  if (!stages.some(({ paths }) => paths.some(({ access }) => access === 'read'))) return;
  for (const [index, stage] of stages.entries()) {
    const before = stages.slice(0, index);
    const tests = [hiddenBy(stage, before, files), savedBy(stage)].filter((test) => test !== undefined);
    for (const each of tests.length > 0 ? [...before, stage] : [])
      makeMereUse(each, (use) => isCredentialStore(use.path) && tests.some((test) => test(use)));
    if (!isFilter(stage) || !isPiped(stage) || index === MOST_STAGES) return;
  }
}

/** The files of which a stage shows no secret. */
function hiddenBy(stage: Command, before: readonly Command[], files: EnvFiles): FileTest | undefined {
  if (hasForm(stage, COUNTS)) return () => true;
  if (!before.every((each) => hasForm(each, WHOLE_LINES))) return undefined;
  const [, suits] = HARMLESS.find(([form]) => hasForm(stage, form)) ?? [];
  if (suits) return ({ path }) => suits(path);
  if (KEEPS_NAMES.some((form) => hasForm(stage, form)))
    return (use) => isOneEnvFile(use) && !files.hasLongValues(use.path);
  const names = namesPickedBy(stage);
  // The environment may hold more than the file that was loaded.
  if (names.length === 0 || !names.every(mayBeASetting) || before.some(({ program }) => program.endsWith('env')))
    return undefined;
  return (use) => isOneEnvFile(use) && files.showsOnlySettings(use.path, names);
}

const isOneEnvFile: FileTest = ({ path, isPattern }) => isEnvFile(path) && !isPattern;

/** The files that a stage throws away, or saves beside themselves under a guarded name. */
function savedBy(stage: Command): FileTest | undefined {
  const [outputs, copies] = [outputsOf(stage), pathsWith(stage, 'write')];
  const isFile = ({ operator, target }: Redirect) => operator !== '>&' && !/^-$|^\/dev\/(?!null$)/.test(target);
  // Without a redirect, only `sort -o` prints nothing.
  const isSaved = outputs.length > 0 ? outputs.every(isFile) : stage.program === 'sort' && copies.length > 0;
  if (!isFilter(stage) || !isSaved) return undefined;
  return ({ path }) => copies.every((copy) => posix.dirname(copy) === posix.dirname(path) && staysGuarded(path, copy));
}
