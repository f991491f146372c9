import type { Finding } from '../findings.ts';
import type { Check } from './check.ts';

const LOCKED: Finding = {
  rule: 'lock',
  title: 'the user has stopped all calls',
  confidence: 'certain',
  via: [],
  action: 'block',
  binding: true,
  review: 'sluice unlock',
};

export const checkLock: Check = (event, { store }) =>
  event.kind === 'call' && event.isAction && store?.isLocked ? [LOCKED] : [];
