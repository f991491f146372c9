import { causeOf } from '../config/errors.ts';
import type { Config } from '../config/schema.ts';
import { Guard, type GuardOptions } from '../guard/guard.ts';
import { Store } from '../store/store.ts';
import { loadTagKey } from '../store/tag-key.ts';
import type { Log } from './log.ts';

/** A guard that records in this user's store. One that does not live on must be flushed. */
export function recordingGuard(config: Config, log?: Log, options?: Pick<GuardOptions, 'asked' | 'headers'>): Guard {
  const store = new Store();
  return new Guard(config, {
    environment: process.env,
    store,
    tagKey: () =>
      loadTagKey(store.folder.path, (error) =>
        log?.entry(
          'warn',
          { problem: causeOf(error) },
          "no shared key for masks; other gateways will not know this one's",
        ),
      ),
    log: ({ title, ...fields }) => log?.entry('warn', fields, title),
    ...options,
  });
}
