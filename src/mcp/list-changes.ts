import type { Guard } from '../guard/guard.ts';
import type { Command } from './commands.ts';
import type { Message } from './envelope.ts';
import { messageLine } from './errors.ts';
import type { OpenRequests } from './open-requests.ts';

const METHOD = 'notifications/tools/list_changed';

/** Tells a client to list tools again when a person has approved or allowed one. */
export class ListChanges {
  private revision: number;
  private hasHandshake = false;
  private subscriptions: string[] = [];

  constructor(
    private readonly guard: Guard,
    private readonly open: OpenRequests,
  ) {
    this.revision = guard.toolsRevision();
  }

  note({ id, method, document, params }: Message): void {
    if (method === 'initialize') this.hasHandshake = true;
    if (method !== 'subscriptions/listen') return;
    const wanted = document.at(params, 'notifications', 'toolsListChanged');
    if (id !== undefined && wanted !== undefined && document.raw(wanted) === 'true')
      this.subscriptions = [...this.stillOpen(), id];
  }

  notices(): Command[] {
    const revision = this.guard.toolsRevision();
    if (revision === this.revision) return [];
    this.revision = revision;
    // From 2026-07-28 there is no handshake, and a client hears only what it has subscribed to.
    const subscribed = this.stillOpen().map((id) => ({
      _meta: { 'io.modelcontextprotocol/subscriptionId': JSON.parse(id) },
    }));
    const listeners = subscribed.length === 0 && this.hasHandshake ? [undefined] : subscribed;
    return listeners.map((params) => ({ type: 'send', to: 'client', bytes: messageLine({ method: METHOD, params }) }));
  }

  private stillOpen(): string[] {
    return this.subscriptions.filter((id) => this.open.isInUse(id));
  }
}
