import { cancellationOf, type Glance, rawParam } from '../glance.ts';

/** The server's requests that the client has not answered. */
export class Questions {
  private readonly ids = new Set<string>();

  constructor(private readonly most: () => number) {}

  fromServer({ kind, id, message }: Glance): void {
    if (kind === 'request' && id !== undefined && this.ids.size < this.most()) this.ids.add(id);
    if (message?.method === 'notifications/cancelled') this.ids.delete(rawParam(message, 'requestId') ?? '');
  }

  fromClient({ kind, id }: Glance): void {
    if (kind === 'response' && id !== undefined) this.ids.delete(id);
  }

  /** What the server would say to take them all back. */
  cancellations(): Buffer[] {
    return [...this.ids].map((id) => cancellationOf(id));
  }
}
