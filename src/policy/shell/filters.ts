import { posix } from 'node:path';
import { textOf } from '../disk.ts';
import { type Command, type PathUse, pathsWith, type Redirect } from '../intent.ts';
import { isCredentialStore, isEnvFile, isTokenFile, staysGuarded } from '../profiles.ts';
import { isAmong } from './programs.ts';
import { outputsOf } from './redirects.ts';
import { isSettingName } from './secrets.ts';

// Pipelines that read a store of credentials and show none of its secrets. `stages` are simple commands, each piped to the next.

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
const ONE_WHOLE_NAME = /^\^\w+(?<!_URL)=$/;
const NAMED_LINE = /^\s*(?:$|#|(?:export )?[\w.-]+ ?=)/;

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
export function makeMereUse({ paths }: Command, isKept: (use: PathUse) => boolean): string[] {
  return paths.flatMap((use, index) => {
    if (use.access !== 'read' || !isKept(use)) return [];
    paths[index] = { ...use, access: 'use' };
    return use.path;
  });
}

/** Credentials that are only counted, thrown away, cut down to their names or saved under a guarded name are merely used. */
export function settlePipeline(stages: readonly Command[]): void {
  if (!stages.some(({ paths }) => paths.some(({ access }) => access === 'read'))) return;
  for (const [index, stage] of stages.entries()) {
    const before = stages.slice(0, index);
    const isKept = keptBy(stage, before);
    if (isKept)
      for (const each of [...before, stage]) makeMereUse(each, (use) => isKept(use) && isCredentialStore(use.path));
    if (isKept || !isFilter(stage) || !isPiped(stage) || index === MOST_STAGES) return;
  }
}

function keptBy(stage: Command, before: readonly Command[]): ((use: PathUse) => boolean) | undefined {
  if (hasForm(stage, COUNTS)) return () => true;
  if (before.every((each) => hasForm(each, WHOLE_LINES))) {
    const [, suits] = HARMLESS.find(([form]) => hasForm(stage, form)) ?? [];
    if (suits) return ({ path }) => suits(path);
    if (KEEPS_NAMES.some((form) => hasForm(stage, form)))
      return ({ path, isPattern }) => isEnvFile(path) && !isPattern && !hasLongValues(path);
    const names = namesPickedBy(stage);
    const isSetting = (name: string) => /[_^=]/.test(name) && isSettingName(name.replace(/[=^]/g, ''));
    // The environment may hold more than the file that was loaded, and another machine's file is not the one here.
    if (names.length > 0 && names.every(isSetting) && !before.some(({ program }) => program.endsWith('env'))) {
      const isElsewhere = [...before, stage].some(({ isCarried }) => isCarried);
      return ({ path, isPattern }) =>
        isEnvFile(path) && !isPattern && !mayFindSecrets(names, isElsewhere ? undefined : textOf(path));
    }
  }
  const [outputs, copies] = [outputsOf(stage), pathsWith(stage, 'write')];
  const isFile = ({ operator, target }: Redirect) => operator !== '>&' && !/^-$|^\/dev\/(?!null$)/.test(target);
  // Without a redirect, only `sort -o` prints nothing.
  const isSaved = outputs.length > 0 ? outputs.every(isFile) : stage.program === 'sort' && copies.length > 0;
  if (!isFilter(stage) || !isSaved) return undefined;
  return ({ path }) => copies.every((copy) => posix.dirname(copy) === posix.dirname(path) && staysGuarded(path, copy));
}

/** `PORT` is also found in `SUPPORT_KEY` or in a value, and an address may have a login in it. `text` is the file's. */
function mayFindSecrets(names: readonly string[], text: string | undefined): boolean {
  if (text === undefined) return !names.every((name) => ONE_WHOLE_NAME.test(name));
  return text
    .split('\n')
    .some(
      (line) =>
        names.some((name) => line.toUpperCase().includes(name.replace('^', ''))) &&
        !/^\s*#[^=]*$/.test(line) &&
        (!isSettingName(line.split('=', 1)[0].trim()) || /[@?]/.test(line)),
    );
}

/** The further lines of a value have no name to be cut down to. */
const hasLongValues = (path: string) => (textOf(path) ?? '').split('\n').some((line) => !NAMED_LINE.test(line));
