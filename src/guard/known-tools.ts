import { areSame } from '../pins/canonical.ts';
import { type Pin, pinNameOf } from '../store/pin-table.ts';
import type { Store } from '../store/store.ts';
import type { Subject } from './events.ts';
import type { Finding } from './findings.ts';

/** What this process last saw of a tool. */
interface KnownTool {
  /** Why the scanner left it out of the list, or would have where it only warns. */
  withheld?: readonly Finding[];
  /** Its pin, while that has a change which nobody has approved. */
  change?: Pin;
  annotations?: Readonly<Record<string, unknown>>;
}

const MOST_UNLISTED = 10_000;

const keyOf = ({ identity, server }: Subject) => identity ?? server;

/** The tools that servers have listed, for judging calls to them. */
export class KnownTools {
  private readonly servers = new Map<string, Map<string, KnownTool>>();
  private readonly changed = new Set<KnownTool>();
  private revisionNumber = 0;

  constructor(private readonly store: Store | undefined) {}

  set(subject: Subject, name: string, tool: KnownTool): void {
    const tools = this.servers.get(keyOf(subject)) ?? new Map<string, KnownTool>();
    this.changed.delete(tools.get(name) ?? tool);
    this.servers.set(keyOf(subject), tools.set(name, tool));
    if (tool.change) this.changed.add(tool);
  }

  /** A client may call a tool that it listed through an earlier process, so the store is asked about one not seen here. */
  get(subject: Subject): KnownTool | undefined {
    const { identity, tool: name } = subject;
    if (name === undefined) return undefined;
    const tools = this.servers.get(keyOf(subject));
    let tool = tools?.get(name);
    if (tool?.change) this.refresh(tool);
    if (tool || identity === undefined || !this.store) return tool;
    const pin = this.store.pins.get(identity, pinNameOf(name));
    tool = pin?.offered ? { change: pin } : {};
    if ((tools?.size ?? 0) < MOST_UNLISTED) this.set(subject, name, tool);
    return tool;
  }

  annotationsOf(subject: Subject): KnownTool['annotations'] {
    return this.servers.get(keyOf(subject))?.get(subject.tool ?? '')?.annotations;
  }

  /** Goes up whenever a client that lists tools again may be shown something else. */
  revision(): number {
    try {
      for (const tool of this.changed) this.refresh(tool);
    } catch {
      // The next call meets the store's failure, and reports it.
    }
    return this.revisionNumber;
  }

  /** After a change of config, a flagged or changed tool may be shown where it was not, or the other way round. */
  reconsider(): void {
    const all = [...this.servers.values()].flatMap((tools) => [...tools.values()]);
    if (all.some(({ withheld, change }) => withheld ?? change)) this.revisionNumber++;
  }

  private refresh(tool: KnownTool): void {
    const { change } = tool;
    if (!change?.offered || !this.store) return;
    const pin = this.store.pins.get(change.identity, change.tool);
    const isApproved = pin?.pinned != null && areSame(pin.pinned, change.offered);
    // Another process, on the pinned version, has cleared what this one still needs reviewed.
    if (pin?.offered === null && !isApproved)
      this.store.pins.put({ ...pin, offered: change.offered, status: change.status });
    if (pin && !isApproved) return;
    tool.change = undefined;
    if (isApproved) tool.withheld = undefined;
    this.changed.delete(tool);
    this.revisionNumber++;
  }
}
