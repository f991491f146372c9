import { entryOf } from './entries.ts';
import type { GuardEvent } from './events.ts';
import { isFault } from './faults.ts';
import type { Finding } from './findings.ts';
import type { Redactor } from './redactor.ts';
import { TAG_RULE } from './tags.ts';

// A refusal is all that the model is shown, so it says what happened, what not to do, and who can help.

const KEEP_OFF = 'Do not retry it or work around this.';

export function reasonOf(event: GuardEvent, cause: Finding, redactor: Redactor): string {
  if (isFault(cause)) return `${cause.title} (rule ${cause.rule})`;
  const { rule, title, place } = entryOf(event, cause, redactor);
  return `rule ${rule} (${title}) matched${cause.location ? ` at ${place}` : ''}`;
}

/** `record` is the id of the finding's record, where it has one. */
export function refusalAdvice(cause: Finding, record: number | undefined): string {
  if (isFault(cause)) return '';
  // Its title says how to go on, and no exception fits it.
  if (cause.rule === TAG_RULE)
    return 'If the real content is needed, tell the user, who can unmask it with `sluice tune`.';
  const command = cause.review ?? (record === undefined ? 'sluice tune' : `sluice allow ${record}`);
  return `${KEEP_OFF} Tell the user, who can review and allow it with \`${command}\`.`;
}

export function pendingAdvice(question: number): string {
  return (
    `Approval is pending. Do not work around this. Tell the user, who can see it with \`sluice approvals\` and allow it ` +
    `with \`sluice approve ${question}\`; the identical retry then goes through once.`
  );
}

export const DENIED_ADVICE = `The user denied it. ${KEEP_OFF}`;
export const SPENT_ADVICE = 'Its approval has expired, or was used by an identical call. A retry asks the user again.';
