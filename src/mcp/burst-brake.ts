const PATIENCE_MILLISECONDS = 2000;

/**
 * Keeps a burst under the limit of open requests. Pipes alone do not, since many servers read far ahead of their
 * answers. It lets go when answers stop, because the server may be waiting for something that the client has yet to say.
 */
export class BurstBrake {
  private load = 0;
  private timer: NodeJS.Timeout | undefined;
  private hasStalled = false;

  constructor(private readonly letGo: () => void) {}

  /** Returns whether the client should wait. Time that it takes to read its answers is not the server's. */
  update(load: number, limit: number, isClientSlow: boolean): boolean {
    const isCrowded = load > limit / 2;
    if (this.timer && (!isCrowded || load < this.load || isClientSlow)) {
      clearTimeout(this.timer);
      this.timer = undefined;
      this.hasStalled = false;
    }
    this.load = load;
    if (isCrowded && !isClientSlow) {
      this.timer ??= setTimeout(() => {
        this.hasStalled = true;
        this.letGo();
      }, PATIENCE_MILLISECONDS);
    }
    return isCrowded && !this.hasStalled;
  }
}
