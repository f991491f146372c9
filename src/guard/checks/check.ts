import type { Config } from '../../config/schema.ts';
import type { Scanner } from '../../scan/scanner.ts';
import type { ContentEvent } from '../events.ts';
import type { Finding } from '../findings.ts';

export interface CheckContext {
  readonly config: Config;
  readonly scanner: Scanner;
}

/** Looks at one event and says what it found. Exceptions, mode and the verdict are the guard's. */
export type Check = (event: ContentEvent, context: CheckContext) => Finding[];
