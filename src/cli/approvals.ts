import { subjectOf, timeOf } from '../review/record-text.ts';
import { excerptText } from '../review/tuning/wording.ts';
import type { Answer, Pending } from '../store/approvals.ts';
import { Store } from '../store/store.ts';
import { highlight, paint, print, printJson, visible } from './terminal.ts';

const DONE: Record<Answer, string> = {
  approved: 'Approved',
  stripped: 'Approved without the passage:',
  denied: 'Denied',
};

export function approvals({ json }: { json?: boolean }): void {
  const pending = new Store().approvals.pending();
  for (const question of pending) {
    if (json) printJson({ ...question, time: new Date(question.time), expires: new Date(question.expires) });
    else printQuestion(question);
  }
  if (!json)
    print(pending.length > 0 ? 'Answer with `sluice approve ID` or `sluice deny ID`.' : 'Nothing waits for approval.');
}

export function answer(id: number, given: Answer): void {
  const question = new Store().approvals.answer(id, given, 'command');
  print(
    `${DONE[given]} the ${question.about} ${question.about === 'call' ? 'to' : 'from'} ${visible(subjectOf(question))}`,
  );
}

function printQuestion(question: Pending): void {
  const { id, about, time, expires, findings = [] } = question;
  print(
    `${paint('bold', String(id))}  ${about} ${visible(subjectOf(question))}  (asked ${timeOf(time)}, open until ${timeOf(expires).slice(11)})`,
  );
  for (const { rule, title, excerpt } of findings) {
    print(`    ${visible(`${rule}: ${title}`)}`);
    if (excerpt) print(`      ${excerptText(excerpt, highlight)}`);
  }
  if (question.arguments !== undefined) print(`    ${visible(JSON.stringify(question.arguments))}`);
  print('');
}
