import type { Transfer } from './transfer.ts';

/** Back-pressure over all the responses that feed one session. */
export class Flow {
  isPaused = false;
  readonly paused = new Set<Transfer>();

  setPaused(isPaused: boolean): void {
    this.isPaused = isPaused;
    for (const transfer of [...this.paused]) {
      if (this.isPaused) return;
      this.paused.delete(transfer);
      transfer.resume();
    }
  }
}

const GRACE_MILLISECONDS = 1000;

/** Ends a run of HTTP requests for one purpose. An AbortController would cost a small call too much. */
export class Stopper {
  isStopped = false;
  running: Transfer | undefined;
  private timer: NodeJS.Timeout | undefined;

  constructor(readonly flow = new Flow()) {}

  stop(): void {
    this.isStopped = true;
    this.running?.abort();
  }

  /** Starts nothing more. A response that ends by itself in a moment leaves its connection fit for use. */
  stopSoon(): void {
    this.isStopped = true;
    if (this.running) this.timer ??= setTimeout(() => this.stop(), GRACE_MILLISECONDS);
  }

  release(transfer: Transfer): void {
    clearTimeout(this.timer);
    this.flow.paused.delete(transfer);
    this.running = undefined;
  }
}
