import type { Side } from './envelope.ts';

/** What the session asks of its transport. */
export type Command =
  /** One whole line. */
  | { readonly type: 'send'; readonly to: Side; readonly bytes: Buffer }
  /** Output of the server that is no message, and belongs with its logs. */
  | { readonly type: 'noise'; readonly bytes: Buffer }
  /** A message is parked until the transport calls `settle` with this ticket. */
  | { readonly type: 'hold'; readonly ticket: number };
