import type { Config } from '../config/schema.ts';
import type { Answer } from '../store/approvals.ts';
import type { CheckContext } from './checks/check.ts';
import { canStrip, edited } from './edits.ts';
import type { ContentEvent, GuardEvent } from './events.ts';
import type { Action, Finding } from './findings.ts';
import { TAG_RULE } from './tags.ts';

/** A verdict before it has been recorded and put into words. */
export type Decision = { readonly findings: readonly Finding[] } & (
  | { readonly type: 'pass' }
  | { readonly type: 'edit'; readonly bytes: Buffer }
  | { readonly type: 'refuse' | 'hold'; readonly cause: Finding }
);

export const CLEAN = { type: 'pass', findings: [] } as const;

const UNATTENDED: Record<Config['approvals']['unattended'], Action> = { deny: 'block', ask: 'ask', allow: 'warn' };
const ANSWERED: Record<Answer, Action> = { approved: 'warn', stripped: 'strip', denied: 'block' };

/** The gravest action among the findings decides. `isClean` says whether a stripped message has anything left to strip. */
export function decide(
  event: GuardEvent,
  found: readonly Finding[],
  context: CheckContext,
  isClean: (event: ContentEvent, bytes: Buffer) => boolean,
): Decision {
  const findings = found.map((finding) => asCarriedOut(event, asPossible(event, finding), context.config));
  const refusal = findings.find(({ action, definition }) => action === 'block' && !definition);
  if (refusal) return { type: 'refuse', cause: refusal, findings };
  const question = findings.find(({ action }) => action === 'ask');
  if (question) return { type: 'hold', cause: question, findings };
  if (event.kind === 'fault') return { type: 'pass', findings };

  const bytes = edited(event, findings, context);
  const stripped = findings.findIndex(({ action }) => action === 'strip');
  if (stripped < 0) return bytes ? { type: 'edit', bytes, findings } : { type: 'pass', findings };
  if (bytes && isClean(event, bytes)) return { type: 'edit', bytes, findings };
  const blocked = replaced(findings, 'strip', 'block');
  return { type: 'refuse', cause: blocked[stripped], findings: blocked };
}

export function answered(findings: readonly Finding[], answer: Answer): Finding[] {
  return replaced(findings, 'ask', ANSWERED[answer]);
}

function asPossible(event: GuardEvent, finding: Finding): Finding {
  if (event.kind !== 'reply' || !event.isFixed || (finding.action !== 'mask' && finding.action !== 'strip'))
    return finding;
  return { ...finding, action: 'block', title: `${finding.title}; this reply cannot be edited` };
}

function asCarriedOut(event: GuardEvent, finding: Finding, { mode, approvals }: Config): Finding {
  const { action, binding } = finding;
  if (action === 'warn' || binding) return finding;
  // A mask from before the switch to monitor mode would still destroy what it stands for.
  if (mode === 'monitor' && finding.rule !== TAG_RULE) return { ...finding, action: 'warn', would: action };
  if (event.kind === 'reply' && event.isDelivered)
    return { ...finding, action: 'warn', would: action, isTooLate: true };
  if (action === 'ask' && event.kind === 'call' && event.asker === 'unattended')
    return {
      ...finding,
      action: UNATTENDED[approvals.unattended],
      title: `${finding.title}; nobody is asked in this permission mode`,
    };
  if (action === 'strip' && event.kind !== 'fault' && !canStrip(event.document, finding))
    return { ...finding, action: 'block' };
  return finding;
}

function replaced(findings: readonly Finding[], from: Action, action: Action): Finding[] {
  return findings.map((finding) => (finding.action === from ? { ...finding, action } : finding));
}
