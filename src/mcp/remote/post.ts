import { randomUUID } from 'node:crypto';
import type { Message } from '../envelope.ts';
import { type Glance, glancesAt } from '../glance.ts';
import { statelessVersionOf } from '../stateless-headers.ts';
import { type Flow, Stopper } from './stopper.ts';

/** One line on its way to the server, and the answers that it awaits. */
export class Post {
  /** The ids that have had no answer. A batch has several. */
  readonly open = new Set<string>();
  readonly asks: boolean;
  readonly isResponse: boolean;
  readonly isBatch: boolean;
  readonly message: Message | undefined;
  readonly stopper: Stopper;
  /** Resolves when a request needs no more answers. */
  readonly settled: Promise<undefined>;
  /** Kept for the few requests whose answers matter to the transport. */
  answer: Message | undefined;
  hasLeft = false;
  private resolve!: (nothing: undefined) => void;

  /** `params` is source text. */
  static ofSluice(method: string, params: string, flow: Flow): Post {
    const id = `sluice-${randomUUID()}`;
    const line = Buffer.from(`{"jsonrpc":"2.0","id":"${id}","method":"${method}","params":${params}}\n`);
    return new Post(line, glancesAt('client', line, true), flow, true);
  }

  constructor(
    readonly line: Buffer,
    glances: readonly Glance[],
    flow: Flow,
    /** Sluice's own request, whose answer the client never sees. */
    readonly isPrivate = false,
  ) {
    for (const { kind, id } of glances) if (kind === 'request' && id !== undefined) this.open.add(id);
    this.asks = this.open.size > 0;
    this.isResponse = glances[0]?.kind === 'response';
    this.isBatch = glances[0]?.line !== line;
    this.message = this.isBatch ? undefined : glances[0].message;
    this.stopper = new Stopper(flow);
    this.settled = new Promise((resolve) => {
      this.resolve = resolve;
    });
  }

  get method(): string | undefined {
    return this.message?.method;
  }

  get isStateless(): boolean {
    return statelessVersionOf(this.message) !== undefined;
  }

  close(id: string): void {
    this.open.delete(id);
    if (this.open.size > 0) return;
    this.stopper.stopSoon();
    this.resolve(undefined);
  }
}
