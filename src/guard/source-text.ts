import { pathsWith } from '../policy/intent.ts';
import { isAmong } from '../policy/shell/programs.ts';
import { isSourceFile, namesSourceFiles } from './arguments.ts';
import { intentOf } from './checks/policy.ts';
import type { ReplyEvent } from './events.ts';
import type { History } from './history.ts';

const SHOWS_FILES = 'cd git grep rg cat head tail sed nl';
const REACH = 16_384;
const FILE_BEFORE_A_LINE = /^([^\s:]{1,300}?)[:-]\d{1,7}[:-]/;
const FILE_OF_A_DIFF = /^\+\+\+ b\/(\S{1,300})$/gm;

/** Tells whether a place in a reply is from a source file on this machine: one that was read, searched or compared. */
export function sourceTest(event: ReplyEvent, history: History): (at: number) => boolean {
  const { call, subject, document } = event;
  if (namesSourceFiles(subject)) return () => true;
  if (!call) return () => false;
  const intent = intentOf(call, history);
  const { commands, urls } = intent;
  const isLocal =
    commands.length > 0 ? commands.every(({ program }) => isAmong(program, SHOWS_FILES)) : subject.tool === 'Grep';
  if (!isLocal || urls.length > 0) return () => false;
  const read = pathsWith(intent, 'read');
  if (read.length > 0 && read.every(isSourceFile)) return () => true;
  return (at) => {
    const before = document.text.toString('latin1', Math.max(0, at - REACH), at + 1);
    const line = before.slice(before.lastIndexOf('\n') + 1);
    const named = /^[-+ ]/.test(line) ? [...before.matchAll(FILE_OF_A_DIFF)].at(-1) : FILE_BEFORE_A_LINE.exec(line);
    return isSourceFile(named?.[1] ?? '');
  };
}
