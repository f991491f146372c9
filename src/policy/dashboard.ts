import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { sluiceFolder } from '../config/load.ts';
import type { UrlUse } from './intent.ts';

export const DASHBOARD_PORT = 9090;
/** What a running dashboard leaves in Sluice's folder. */
export const DASHBOARD_NOTE = 'dashboard.json';

/** The usual port always counts, since a dashboard may start there at any time. */
export function hasDashboardPort({ url }: UrlUse): boolean {
  const port = Number(/:(\d+)$/.exec(url.split('/', 3)[2])?.[1]);
  return port === DASHBOARD_PORT || (port > 0 && port === runningPort());
}

function runningPort(): number | undefined {
  const note = join(sluiceFolder(), DASHBOARD_NOTE);
  // There is mostly none, and an error would cost each request to a local port far more.
  if (!existsSync(note)) return undefined;
  try {
    const { port, pid } = JSON.parse(readFileSync(note, 'utf8'));
    // This throws if the dashboard was killed, after which its port is anybody's.
    process.kill(pid, 0);
    return port;
  } catch {
    return undefined;
  }
}
