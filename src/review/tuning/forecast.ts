import { STOPPING } from '../../guard/findings.ts';
import type { Sighting } from '../../store/findings.ts';
import { isInFailedOutput } from '../record-text.ts';

/** What enforcing would have done to the messages that were only logged. Each counts once in a field. */
export interface Forecast {
  stoppedCalls: number;
  stoppedReplies: number;
  /** Left out of a list, or shown as they were pinned. */
  withheldTools: number;
  markedReplies: number;
  maskedReplies: number;
  /** Whether repeats were recorded as a count of findings, so that there may have been more messages. */
  isLowerBound: boolean;
}

type Effect = Exclude<keyof Forecast, 'isLowerBound'>;

// A message's findings lie close together in the record, so older ones need not be remembered.
const MOST_OPEN = 20_000;

export class Forecaster {
  private readonly totals: Forecast = {
    stoppedCalls: 0,
    stoppedReplies: 0,
    withheldTools: 0,
    markedReplies: 0,
    maskedReplies: 0,
    isLowerBound: false,
  };
  private readonly tools = new Set<string>();
  private readonly open = new Map<number | string, Set<Effect>>();

  add(finding: Sighting): void {
    const effect = effectOf(finding);
    if (!effect || isInFailedOutput(finding)) return;
    const { call, server, tool, time, count } = finding;
    if (effect === 'withheldTools') {
      this.tools.add(JSON.stringify([server, tool]));
      return;
    }
    this.totals.isLowerBound ||= count > 1;
    const message = call ?? `${server} ${Math.floor(time / 1000)}`;
    if (!this.open.has(message) && this.open.size === MOST_OPEN) this.settle();
    this.open.set(message, (this.open.get(message) ?? new Set<Effect>()).add(effect));
  }

  result(): Forecast {
    this.settle();
    return { ...this.totals, withheldTools: this.tools.size };
  }

  // A stopped call has no reply, and a stopped reply is neither marked nor masked.
  private settle(): void {
    for (const effects of this.open.values()) {
      const stop = (['stoppedCalls', 'stoppedReplies'] as const).find((effect) => effects.has(effect));
      for (const effect of stop ? [stop] : effects) this.totals[effect]++;
    }
    this.open.clear();
  }
}

function effectOf({ would, call, tool, rule, place = '', isInCall }: Sighting): Effect | undefined {
  if (would === 'mark') return 'markedReplies';
  if (would === 'mask') return 'maskedReplies';
  if (would !== 'restore' && !STOPPING.some((action) => action === would)) return undefined;
  if (call !== undefined) return isInCall ? 'stoppedCalls' : 'stoppedReplies';
  if (rule === 'pin.changed' || (tool !== null && place.includes('tools['))) return 'withheldTools';
  return place.startsWith('params') ? 'stoppedCalls' : 'stoppedReplies';
}
