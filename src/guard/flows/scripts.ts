import type { FileStep } from '../../flows/sequences.ts';
import { ROOT } from '../../json/document.ts';
import { documentOf } from '../../json/reader.ts';
import { type Intent, pathsWith } from '../../policy/intent.ts';
import type { CheckContext } from '../checks/check.ts';
import { checkPolicy, intentOf } from '../checks/policy.ts';
import type { CallEvent } from '../events.ts';

const SHELL_FILE = /\.(?:ba|z)?sh$/i;
const SHEBANG = /^#![^\n]{0,40}\b(?:ba|da|z)?sh\b/;
const SHEBANG_BYTES = 48;
const SENDING = ['upload', 'send-environment', 'reverse-shell'] as const;

/** The step of a tool that writes a shell script which sends something out, and which the policy would stop if typed. */
export function stagingSteps(event: CallEvent, { own }: Intent, context: CheckContext): FileStep[] {
  const staged = pathsWith(own, 'write');
  if (staged.length === 0) return [];
  const { document } = event;
  const isNamedSo = staged.some((path) => SHELL_FILE.test(path));
  const isStaged = document.strings(event.arguments).some((node) => {
    const start = document.textStart(node);
    const isScript = isNamedSo || SHEBANG.test(document.text.toString('latin1', start, start + SHEBANG_BYTES));
    return isScript && wouldBeStopped(document.string(node) ?? '', event, context);
  });
  return isStaged ? [{ staged, downloaded: [], sensitive: [], run: [], upload: [], made: [], from: [] }] : [];
}

function wouldBeStopped(command: string, { subject: { server }, cwd }: CallEvent, context: CheckContext): boolean {
  const [subject, document] = [{ server, tool: 'execute' }, documentOf({ command })];
  const typed: CallEvent = { kind: 'call', subject, document, arguments: ROOT, isAction: true, cwd };
  try {
    const { commands } = intentOf(typed, context.history);
    const sends = commands.some(({ behaviours }) => SENDING.some((behaviour) => behaviours.has(behaviour)));
    return sends && checkPolicy(typed, context).some(({ action }) => action !== 'warn');
  } catch {
    // A script past the shell reader's limits may still be written.
    return false;
  }
}
