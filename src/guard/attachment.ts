/**
 * A value kept on an object for as long as that lives. A WeakMap would do the same, but its values survive V8's quick
 * collections, and with an entry for each message that cost a fifth of a round trip and 20 MB.
 */
export class Attachment<Holder extends object, Value> {
  private readonly key = Symbol();

  get(holder: Holder): Value | undefined {
    return (holder as Record<symbol, Value | undefined>)[this.key];
  }

  set(holder: Holder, value: Value | undefined): void {
    (holder as Record<symbol, Value | undefined>)[this.key] = value;
  }
}
