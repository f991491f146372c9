import type { Subject } from '../guard/events.ts';

export interface OpenRequest {
  readonly id: string;
  readonly method: string | undefined;
  readonly subject: Subject;
}

const MOST_CANCELLED = 1000;

/** One side's requests that have had no answer. */
export class OpenRequests {
  private readonly byLooseId = new Map<string | number, OpenRequest[]>();
  private readonly cancelled = new Set<OpenRequest>();
  private count = 0;

  get size(): number {
    return this.count - this.cancelled.size;
  }

  waiting(): OpenRequest[] {
    return [...this.byLooseId.values()].flat().filter((request) => !this.cancelled.has(request));
  }

  isInUse(id: string): boolean {
    return (
      this.byLooseId.get(looseId(id))?.some((request) => isSameId(request.id, id) && !this.cancelled.has(request)) ??
      false
    );
  }

  add(request: OpenRequest): void {
    const key = looseId(request.id);
    const alike = this.byLooseId.get(key);
    if (alike) alike.unshift(request);
    else this.byLooseId.set(key, [request]);
    this.count++;
  }

  /** Clients take `"8"` as the answer to `8`, and servers round long numbers, so a near id counts if no exact one does. */
  find(id: string): OpenRequest | undefined {
    const alike = this.byLooseId.get(looseId(id));
    return alike?.find((request) => isSameId(request.id, id)) ?? alike?.at(-1);
  }

  remove(request: OpenRequest): void {
    const key = looseId(request.id);
    const alike = this.byLooseId.get(key);
    if (!alike?.includes(request)) return;
    if (alike.length === 1) this.byLooseId.delete(key);
    else alike.splice(alike.indexOf(request), 1);
    this.cancelled.delete(request);
    this.count--;
  }

  /** A cancelled request needs no answer, but one may already be on its way. The newest are kept for that. */
  cancel(request: OpenRequest): void {
    this.cancelled.add(request);
    const [oldest] = this.cancelled;
    if (this.cancelled.size > MOST_CANCELLED) this.remove(oldest);
  }
}

export function looseId(id: string): string | number {
  if (!id.startsWith('"')) return Number(id);
  const text: string = JSON.parse(id);
  return text === '' || Number.isNaN(Number(text)) ? text : Number(text);
}

function isSameId(a: string, b: string): boolean {
  return a === b || (a.startsWith('"') && b.startsWith('"') && JSON.parse(a) === JSON.parse(b));
}
