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
  private subscription: string | undefined;

  constructor(private readonly guard: Guard) {
    this.revision = guard.toolsRevision();
  }

  note({ id, method, document, params }: Message): void {
    if (method === 'initialize') this.hasHandshake = true;
    if (method !== 'subscriptions/listen') return;
    const wanted = document.member(document.member(params, 'notifications'), 'toolsListChanged');
    if (wanted !== undefined && document.raw(wanted) === 'true') this.subscription = id;
  }

  notices(open: OpenRequests): Command[] {
    const revision = this.guard.toolsRevision();
    if (revision === this.revision) return [];
    this.revision = revision;
    // From 2026-07-28 there is no handshake, and a client hears only what it has subscribed to.
    if (this.subscription !== undefined && open.isInUse(this.subscription)) {
      const _meta = { 'io.modelcontextprotocol/subscriptionId': JSON.parse(this.subscription) };
      return [{ type: 'send', to: 'client', bytes: messageLine({ method: METHOD, params: { _meta } }) }];
    }
    return this.hasHandshake ? [{ type: 'send', to: 'client', bytes: messageLine({ method: METHOD }) }] : [];
  }
}
