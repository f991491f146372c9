import type { FileStep } from '../../flows/sequences.ts';
import { ROOT } from '../../json/document.ts';
import { documentOf } from '../../json/reader.ts';
import { type Command, type Intent, pathsWith } from '../../policy/intent.ts';
import type { CheckContext } from '../checks/check.ts';
import { intentOf, policyStops } from '../checks/policy.ts';
import type { CallEvent } from '../events.ts';

const SHELL_FILE = /\.(?:ba|z)?sh$/i;
const OTHER_FILE = /[^/]\.(?!(?:ba|z)?sh$)\w{1,8}$/i;
const SHEBANG = /^#![^\n]{0,40}\b(?:ba|da|z)?sh\b/;
const SHEBANG_BYTES = 48;
const HASH = 0x23;
const LONGEST_PATH = 4096;
const SENDING = ['upload', 'send-environment', 'send-credential', 'reverse-shell'] as const;
const WRITES_WHOLE = /^(?:write|create)(?:_?file)?$/i;
const NO_STEP = { staged: [], downloaded: [], sensitive: [], run: [], upload: [], made: [], from: [] };

/** The step of a call that writes a shell script which sends out what the policy would stop, or that writes over one. */
export function stagingSteps(event: CallEvent, intent: Intent, context: CheckContext): FileStep[] {
  const staged = intent.categories.has('write') ? pathsWith(intent.own, 'write') : [];
  if (staged.length > 0 && stages(event, staged, context)) return [{ ...NO_STEP, staged }];
  const replaced = pathsWith(intent, 'write');
  // Asking the store about each file that is written would slow every write.
  return replaced.length === 1 && !OTHER_FILE.test(replaced[0]) && replacesItsFile(event, intent)
    ? [{ ...NO_STEP, replaced }]
    : [];
}

/** An edit, an append or a command that may never be reached leaves the old text in place. */
function replacesItsFile({ subject, document, arguments: args }: CallEvent, { commands }: Intent): boolean {
  if (commands.length === 0)
    return WRITES_WHOLE.test(subject.tool ?? '') && args !== undefined && document.keys(args).length === 2;
  const [{ line, source, paths, redirects }] = commands;
  return (
    commands.length === 1 &&
    /^(?:echo|printf|cat)\b/.test(source) &&
    line.startsWith(source) &&
    paths.length === 1 &&
    redirects.every(({ operator }) => operator === '>')
  );
}

function stages(event: CallEvent, paths: readonly string[], context: CheckContext): boolean {
  const { document } = event;
  const isNamedSo = paths.some((path) => SHELL_FILE.test(path));
  return document.strings(event.arguments).some((node) => {
    const start = document.textStart(node);
    const isScript =
      isNamedSo ||
      (document.text[start] === HASH && SHEBANG.test(document.text.toString('latin1', start, start + SHEBANG_BYTES)));
    return isScript && wouldBeStopped(document.string(node) ?? '', event, context);
  });
}

function wouldBeStopped(command: string, { subject: { server }, cwd }: CallEvent, context: CheckContext): boolean {
  const [subject, document] = [{ server, tool: 'execute' }, documentOf({ command })];
  const typed: CallEvent = { kind: 'call', subject, document, arguments: ROOT, isAction: true, cwd };
  try {
    const intent = intentOf(typed, context.history);
    const commands = sendersAmong(intent.commands);
    return commands.length > 0 && policyStops(typed, { ...intent, commands }, context);
  } catch {
    // A script past the shell reader's limits may still be written.
    return false;
  }
}

/** The commands that send, and those that feed them through a pipe, a variable or a file. */
function sendersAmong(commands: readonly Command[]): Command[] {
  const senders = new Set<Command>();
  const [read, holdingRead] = [new Set<string>(), new Set<string>()];
  const isRead = (path: string) => holdingRead.has(path) || withFolders(path).some((each) => read.has(each));
  for (const command of commands.toReversed()) {
    const sends = SENDING.some((behaviour) => command.behaviours.has(behaviour));
    if (!sends && !senders.has(command) && !pathsWith(command, 'write').some(isRead)) continue;
    for (const each of [command, ...command.inputs]) senders.add(each);
    for (const path of pathsWith(command, 'read')) {
      read.add(path);
      for (const each of withFolders(path)) holdingRead.add(each);
    }
  }
  return [...senders];
}

/** A path, and the folders that it lies in. */
const withFolders = (path: string) =>
  [...path.slice(0, LONGEST_PATH).matchAll(/(?<=.)(?:\/|$)/g)].map(({ index }) => path.slice(0, index));
