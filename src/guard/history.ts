import { resolve } from 'node:path';
import { firstIndex } from '../json/text.ts';
import type { Store } from '../store/store.ts';
import type { Subject } from './events.ts';
import type { KnownTools } from './known-tools.ts';

const LONGEST_CONVERSATION = 7 * 24 * 3_600_000;

/** What checks may ask about earlier events. */
export class History {
  // The times of each tool's calls, read from the record a little at a time.
  private readonly calls = new Map<string, { server: string; tool: string; times: number[] }>();
  private longestWindow = 0;
  private lastId = 0;

  constructor(
    private readonly tools: KnownTools,
    private readonly store: Store | undefined,
  ) {}

  /** How many calls, by any of this user's gateways, were forwarded in the last so many milliseconds. */
  countCalls(milliseconds: number, counts: (server: string, tool: string) => boolean): number {
    const now = Date.now();
    this.catchUp(now, milliseconds);
    let total = 0;
    for (const [key, { server, tool, times }] of this.calls) {
      const before = (window: number) => firstIndex(times.length, (index) => times[index] >= now - window);
      if (counts(server, tool)) total += times.length - before(milliseconds);
      const stale = before(this.longestWindow);
      if (stale === times.length) this.calls.delete(key);
      else if (2 * stale > times.length) times.splice(0, stale);
    }
    return total;
  }

  /** Whether one of these files was lately shown with a mask or a gap in it. */
  showedEdited(paths: readonly string[], cwd = '.'): boolean {
    const whole = (path: string) => resolve(cwd, path);
    const edited = new Set(this.store?.audit.editedPaths(Date.now() - LONGEST_CONVERSATION).map(whole));
    return paths.some((path) => edited.has(whole(path)));
  }

  /** The `annotations` of a tool, as last listed. */
  annotationsOf(subject: Subject): Readonly<Record<string, unknown>> | undefined {
    return this.tools.annotationsOf(subject);
  }

  private catchUp(now: number, window: number): void {
    if (!this.store) return;
    if (window > this.longestWindow) {
      this.lastId = this.store.audit.lastIdBefore(now - window);
      this.longestWindow = window;
      this.calls.clear();
    }
    for (const { id, time, server, tool } of this.store.audit.forwardedAfter(this.lastId)) {
      const key = JSON.stringify([server, tool]);
      if (!this.calls.get(key)?.times.push(time)) this.calls.set(key, { server, tool: tool ?? '', times: [time] });
      this.lastId = id;
    }
  }
}
