import type { Subject } from './events.ts';

/** What checks may ask about earlier events. */
export class History {
  /** How many calls, by any of this user's gateways, were forwarded in the last so many milliseconds. */
  countCalls(_milliseconds: number, _counts: (server: string, tool: string) => boolean): number {
    return 0;
  }

  /** The `annotations` of a tool, as last listed. */
  annotationsOf(_subject: Subject): Readonly<Record<string, unknown>> | undefined {
    return undefined;
  }
}
