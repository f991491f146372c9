import type { GuardEvent } from '../events.ts';
import type { Finding } from '../findings.ts';
import type { CheckContext } from './check.ts';

const LOCKED: Finding = {
  rule: 'lock',
  title: 'the user has stopped all calls',
  confidence: 'certain',
  via: [],
  action: 'block',
  binding: true,
  review: 'sluice unlock',
};

/** What cannot be read may be a call too, and a warn setting would pass it on. */
export function checkLock(event: GuardEvent, { store }: CheckContext): Finding[] {
  const mayAct = event.kind === 'fault' ? event.direction === 'call' : event.kind === 'call' && event.isAction;
  return mayAct && store?.isLocked ? [LOCKED] : [];
}
