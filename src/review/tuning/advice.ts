import { isFault } from '../../guard/faults.ts';
import { TAG_RULE } from '../../guard/tags.ts';
import type { Sighting } from '../../store/findings.ts';

const ADVICE: Record<string, string> = {
  lock: 'All calls were stopped with `sluice lock`; `sluice unlock` lets them through again.',
  'pin.changed': 'See the change with `sluice pins diff`, and accept it with `sluice pins approve`.',
  [TAG_RULE]:
    'The agent sent a placeholder in place of real content, and writing it would destroy that content. ' +
    'Allow the finding that masked it instead, and have the agent read it again.',
  'message.too-large': 'If the server needs messages this large, raise limits.max_message_bytes.',
  'message.too-deep': 'If the server needs this much nesting, raise limits.max_depth.',
  'message.too-many-requests': 'If the client needs this many at once, raise limits.max_open_requests.',
  'message.store-failed': 'Mend the store; `sluice audit verify` checks it.',
};

const FOR_FAULTS =
  'The message could not be inspected, so an exception would let anything through in that form. ' +
  'Report it to whoever makes the server or client.';

/** What to do about a finding for which an exception is the wrong answer. */
export function adviceFor({ rule }: Pick<Sighting, 'rule'>): string | undefined {
  return Object.hasOwn(ADVICE, rule) ? ADVICE[rule] : isFault({ rule }) ? FOR_FAULTS : undefined;
}

/** What was done about a finding, or would have been where it was only logged. */
export const actionOf = ({ would, verdict }: Pick<Sighting, 'would' | 'verdict'>) => would ?? verdict ?? 'warn';

/** A note changes nothing in any mode, so there is nothing to tune. */
export const isNote = (finding: Sighting) => actionOf(finding) === 'warn';
