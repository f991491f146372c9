import type { Verdict } from '../guard/findings.ts';
import type { Envelope, Side } from './envelope.ts';
import type { OpenRequest } from './open-requests.ts';

/** A message on its way through. */
export interface Transit extends Envelope {
  readonly from: Side;
  /** Missing where the message was too large to keep. */
  readonly bytes: Buffer | undefined;
  /** The request that this is, or that it answers. */
  readonly request: OpenRequest | undefined;
}

export interface Hold {
  readonly transit: Transit;
  readonly verdict: Extract<Verdict, { reason: string }>;
  /** When the wait for a person ends. */
  until: number;
}

/** The messages that wait for a person. */
export class Holds {
  private readonly held = new Map<OpenRequest | Transit, Hold>();
  private bytes = 0;

  all(): Hold[] {
    return [...this.held.values()];
  }

  /** The hold on a request, or on its answer. */
  on(request: OpenRequest | undefined): Hold | undefined {
    return request && this.held.get(request);
  }

  hasRoom({ bytes }: Transit, most: number, mostBytes: number): boolean {
    return this.held.size < most && this.bytes + (bytes?.length ?? 0) <= mostBytes;
  }

  add(hold: Hold): void {
    this.held.set(hold.transit.request ?? hold.transit, hold);
    this.bytes += hold.transit.bytes?.length ?? 0;
  }

  remove({ transit }: Hold): void {
    this.held.delete(transit.request ?? transit);
    this.bytes -= transit.bytes?.length ?? 0;
  }
}
