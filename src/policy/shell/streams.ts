import type { Command } from '../intent.ts';

/** What flows down a pipe, or out of a substitution. */
export interface Stream {
  readonly from: readonly Command[];
  /** Set where it can be told without running anything. */
  readonly text?: string;
  /** Set where it comes from nothing but simple commands, each piped to the next. */
  readonly stages?: readonly Command[];
}

export const NOTHING: Stream = { from: [] };

/** The output of commands that run one after another. */
export function merged(outputs: Stream[]): Stream {
  if (outputs.length === 1) return outputs[0];
  const known = outputs.flatMap(({ text }) => text ?? []);
  const isKnown = outputs.every(({ from, text }) => text !== undefined || from.length === 0);
  return {
    from: outputs.flatMap(({ from }) => from),
    text: isKnown && known.length > 0 ? known.join('\n') : undefined,
  };
}
