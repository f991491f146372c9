import { timeSince } from '../review/since.ts';
import { Store } from '../store/store.ts';
import { tail } from './audit.ts';
import { highlight, paint } from './terminal.ts';

export async function watch({ since, json }: { since?: string; json?: boolean }): Promise<void> {
  const store = new Store();
  const after = since === undefined ? undefined : store.audit.lastIdBefore(timeSince(since));
  if (json || !process.stdin.isTTY || !process.stdout.isTTY || process.env.TERM === 'dumb')
    return tail({ follow: true, after, json });
  const { showLive } = await import('../review/watch/screen.ts');
  return showLive(store, after ?? 0, { paint, highlight });
}
