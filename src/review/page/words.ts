import type { Action, Verdict } from '../../guard/findings.ts';
import { INSTRUCTIONS } from '../../store/pin-table.ts';
import type { AuditRecord } from '../../store/records.ts';

export type Tone = 'good' | 'info' | 'warn' | 'bad' | 'plain';
export type Label = readonly [words: string, tone: Tone];

const VERDICTS: Record<Verdict['type'], Label> = {
  pass: ['Let through', 'good'],
  edit: ['Edited', 'info'],
  hold: ['Asked you', 'warn'],
  refuse: ['Stopped', 'bad'],
};

const ACTIONS: Record<Action, Label> = {
  warn: ['Only noted', 'plain'],
  mark: ['Warned the AI', 'info'],
  mask: ['Hidden', 'info'],
  strip: ['Cut out', 'info'],
  restore: ['Held back', 'info'],
  ask: VERDICTS.hold,
  block: VERDICTS.refuse,
};

const LABELS = new Map<string | null, Label>([
  ...Object.entries({ ...VERDICTS, ...ACTIONS }),
  ['approved', ['Approved', 'good']],
  ['stripped', ACTIONS.strip],
  ['denied', ['Denied', 'bad']],
  ['locked', ['Locked', 'bad']],
]);

/** By the first word of a rule's id. */
const FAMILIES = new Map<string, readonly [name: string, meaning: string]>([
  ['secret', ['Password or key', 'Whoever gets hold of this could use it to act as you.']],
  ['injection', ['Planted instructions', 'This text seems to give your assistant orders that did not come from you.']],
  ['poisoning', ['Misleading tool', "A tool's description seems to steer your assistant into something else."]],
  ['policy', ['Risky action', 'One of your rules covers what the assistant wanted to do.']],
  ['url', ['Risky web address', 'This address is ruled out by your settings, or looks like a way to carry data out.']],
  [
    'mask',
    ['Placeholder written back', 'The assistant was about to save a placeholder over something that Sluice hid.'],
  ],
  ['flow', ['Data on its way out', 'Something that one tool returned was about to be passed to another.']],
  ['pin', ['New or changed tool', 'A server describes its tools differently than it did before.']],
  ['custom', ['One of your patterns', 'This text matches a pattern in your settings.']],
  ['message', ['Unreadable message', 'Sluice could not check this message.']],
  ['lock', ['Sluice was locked', 'While Sluice is locked, it stops every call.']],
]);

export const capitalized = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

export function labelOf(verdict: string | null): Label {
  return LABELS.get(verdict) ?? [capitalized(verdict ?? 'noted'), 'plain'];
}

export function familyOf(rule: string | null): readonly [name: string, meaning: string] {
  return FAMILIES.get(rule?.split('.')[0] ?? '') ?? ['Something unusual', "One of Sluice's checks noticed this."];
}

export function toolWords({ server, tool }: Partial<Pick<AuditRecord, 'server' | 'tool'>>): string {
  return [tool === INSTRUCTIONS ? 'the instructions' : tool, server].filter(Boolean).join(' on ');
}

export const figure = (count: number) => count.toLocaleString('en');

export const counted = (count: number, one: string, many = `${one}s`) => `${figure(count)} ${count === 1 ? one : many}`;
