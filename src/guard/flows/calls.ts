import { posix } from 'node:path';
import { isThisMachine } from '../../flows/addresses.ts';
import type { FileStep } from '../../flows/sequences.ts';
import { type Target, targetsOf } from '../../flows/targets.ts';
import { type Command, type Intent, pathsWith, type Step } from '../../policy/intent.ts';
import { absolute } from '../../policy/places.ts';
import { isCredentialStore } from '../../policy/profiles.ts';
import { isMessage, isNetworkCommand } from '../../policy/shell/behaviours.ts';
import { namedByUrl } from '../../policy/shell/contents.ts';
import { INTERPRETERS, isAmong, SHELLS } from '../../policy/shell/programs.ts';
import type { CallEvent } from '../events.ts';
import { isMadeByPage, isPackageDownload } from '../web/traffic.ts';

// Puts what the policy knows of a call into the terms of flow tracking.

/** These reach another machine without a URL among their words. */
const ASK_A_SERVER = 'gh glab dig nslookup host ping';
const MOST_FEEDERS = 32;
const NO_FILES: readonly string[] = [];

/** A commit's message stays here until it is pushed. */
export const talks = (command: Command) =>
  isNetworkCommand(command) ||
  isAmong(command.program, ASK_A_SERVER) ||
  (isMessage(command) && command.program !== 'git');

export function destinationsOf(event: CallEvent, { categories, own, commands }: Intent): Target[] {
  const { subject, document, web } = event;
  if (
    event.staysLocal ||
    (web && (web.isConversation || (web.method === 'GET' && isMadeByPage(web)) || isPackageDownload(web)))
  )
    return [];
  const sends = () =>
    web
      ? !/^(?:GET|HEAD|CONNECT)$/.test(web.method)
      : categories.has('send') || ['body', 'data'].some((key) => document.member(event.arguments, key) !== undefined);
  const targets = targetsOf({
    tool: subject.tool ?? 'read',
    document,
    arguments: web || commands.length > 0 ? undefined : event.arguments,
    acts: (['send', 'delete'] as const).filter((act) => categories.has(act)),
    links: [own, ...commands].flatMap((step) =>
      step.urls.map(({ url }) => ({ url, sends: step === own ? sends() : step.behaviours.has('upload') })),
    ),
    commands: commands.map((command) => ({
      words: command.words,
      talks: talks(command),
      deletes: command.paths.some(({ access }) => access === 'delete'),
    })),
  });
  // What goes into a file is no message.
  return subject.paths?.length ? targets.filter(({ act }) => act !== 'say') : targets;
}

/** Each step that runs, uploads or makes a file, or reads a sensitive one. */
export function fileStepsOf(event: CallEvent, { own, commands }: Intent): FileStep[] {
  let cwd = absolute(event.cwd ?? process.cwd(), '/');
  return [own, ...commands].flatMap((step: Step | Command) => {
    const command = 'program' in step ? step : undefined;
    if (command?.program === 'cd') cwd = absolute(command.words[1] ?? '~', cwd);
    const feeders = new Set<Step | Command>([step]);
    for (const feeder of feeders)
      if ('inputs' in feeder && feeders.size < MOST_FEEDERS) for (const input of feeder.inputs) feeders.add(input);
    const from = [...feeders].flatMap((feeder) => pathsWith(feeder, 'read'));
    const made = pathsWith(step, 'write');
    const sensitive = pathsWith(step, 'read').filter((path) => isCredentialStore(path));
    const isUpload = step.behaviours.has('upload') && (step.urls.length === 0 || isRemote(step));
    const isDownload = !isUpload && [...feeders].some(isRemote);
    const downloaded = isDownload ? [...made, ...(command ? namedByUrl(command, cwd) : [])] : NO_FILES;
    const [run, upload] = [command ? filesRun(command, from) : NO_FILES, isUpload ? from : NO_FILES];
    const isOfNote = sensitive.length + downloaded.length + run.length + upload.length + made.length * from.length > 0;
    return isOfNote ? [{ sensitive, downloaded, staged: NO_FILES, run, upload, made, from }] : [];
  });
}

const isRemote = ({ urls }: Step) => urls.some(({ host }) => !isThisMachine(host));

/** The program itself, or the script of a shell or an interpreter, and not the data that a script is given. */
function filesRun(command: Command, from: readonly string[]): string[] {
  const { program, words, paths } = command;
  const itself = words[0]?.includes('/') ? pathsWith(command, 'use').slice(-1) : [];
  if (!isAmong(program, SHELLS) && !isAmong(program, INTERPRETERS) && !isAmong(program, 'source . pwsh')) return itself;
  if (words.some((word) => /^-[cemp]$/.test(word))) return itself;
  const script = words.slice(1).find((word) => !word.startsWith('-'));
  if (script === undefined) return [...itself, ...from];
  const name = `/${posix.basename(script)}`;
  return [...itself, ...paths.filter(({ path }) => path.endsWith(name)).map(({ path }) => path)];
}
