import { causeOf } from '../config/errors.ts';
import type { Config } from '../config/schema.ts';
import { StoreError } from '../store/database.ts';
import type { FaultEvent, GuardEvent } from './events.ts';
import type { Finding } from './findings.ts';

const PREFIX = 'message.';

export const isFault = ({ rule }: { rule: string }) => rule.startsWith(PREFIX);

/** What cannot be inspected is refused, unless its direction is only logged and it can be passed on. */
export function faultFinding(
  { direction, fault, cause, forwardable }: Omit<FaultEvent, 'kind' | 'subject'>,
  config: Config,
): Finding {
  const finding = { rule: PREFIX + fault, title: cause, confidence: 'certain', via: [] } as const;
  const { action } = direction === 'call' ? config.mcp_input_scanning : config.response_scanning;
  if (!forwardable) return { ...finding, action: 'block', binding: true };
  return action === 'warn' ? { ...finding, action, would: 'block' } : { ...finding, action: 'block' };
}

/** A failure of the scanner or the store. It is a finding among the rest, so that those still count. */
export function failureFinding(event: GuardEvent, error: unknown, config: Config): Finding {
  const direction = event.kind === 'fault' ? event.direction : event.kind === 'call' ? 'call' : 'reply';
  const [fault, cause] =
    error instanceof StoreError
      ? ['store-failed', error.message]
      : ['scan-failed', `it could not be scanned: ${causeOf(error)}`];
  return faultFinding({ direction, fault, cause, forwardable: true }, config);
}
