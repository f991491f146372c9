import type { Side } from './envelope.ts';

/** What the session asks of its transport. */
export type Command =
  /** One whole line. */
  | { readonly type: 'send'; readonly to: Side; readonly bytes: Buffer }
  /** Output of the server that is no message, and belongs with its logs. */
  | { readonly type: 'noise'; readonly bytes: Buffer };
