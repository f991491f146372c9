import { hash } from 'node:crypto';
import { setOf } from '../../json/text.ts';
import type { Redactor } from '../redactor.ts';
import type { Headers } from './events.ts';

const MINUTE = 60_000;
const MOST_REMEMBERED = 20_000;
const LONGEST_STOCK_VALUE = 256;
// Harmless alone, this may be the piece of a secret that another header completes.
const MAY_BE_A_PIECE = /\w{12}|^[\w-]*[A-Z_][\w-]*$|-$/;
// A client sends these with the same few values in every request.
const STOCK_HEADERS = setOf(`
  accept accept-encoding accept-language cache-control content-type pragma priority user-agent sec-ch-ua
  sec-ch-ua-mobile sec-ch-ua-platform sec-fetch-dest sec-fetch-mode sec-fetch-site sec-fetch-user
  upgrade-insecure-requests
`);

/** What one web proxy remembers between requests. Of a token it keeps only a hash. */
export class WebMemory {
  private readonly issuers = new Map<string, Set<string>>();
  private readonly times = new Map<string, number[]>();
  private readonly cleanValues = new Map<string, boolean>();
  private scannedBy: Redactor | undefined;

  constructor(private readonly now: () => number = () => performance.now()) {}

  noteIssued(token: Buffer | string, site: string): void {
    const key = hash('sha256', token);
    keep(this.issuers, key, (this.issuers.get(key) ?? new Set<string>()).add(site));
  }

  issuersOf(token: Buffer): ReadonlySet<string> | undefined {
    return this.issuers.get(hash('sha256', token));
  }

  /** Counts a request, unless the host has had its share in the last minute. Refused ones never prolong the wait. */
  admits(host: string, perMinute: number): boolean {
    const now = this.now();
    const times = this.times.get(host) ?? keep(this.times, host, []);
    if (times.length >= perMinute && now - times[times.length - perMinute] < MINUTE) return false;
    if (times.push(now) >= 2 * perMinute) times.splice(0, times.length - perMinute);
    return true;
  }

  /** The headers, less stock ones in which no rule finds anything. Each such value is scanned once. */
  withoutStock(headers: Headers, redactor: Redactor): Headers | undefined {
    if (this.scannedBy !== redactor) this.cleanValues.clear();
    this.scannedBy = redactor;
    let left: Record<string, Headers[string]> | undefined;
    for (const name in headers) {
      const value = headers[name];
      if (typeof value === 'string' && STOCK_HEADERS.has(name)) {
        const isClean =
          this.cleanValues.get(value) ??
          (value.length <= LONGEST_STOCK_VALUE &&
            keep(
              this.cleanValues,
              value,
              !MAY_BE_A_PIECE.test(value) && redactor.label(value, LONGEST_STOCK_VALUE) === value,
            ));
        if (isClean) continue;
      }
      left ??= Object.create(null) as NonNullable<typeof left>;
      left[name] = value;
    }
    return left;
  }
}

function keep<Value>(map: Map<string, Value>, key: string, value: Value): Value {
  map.delete(key);
  map.set(key, value);
  if (map.size > MOST_REMEMBERED) map.delete(map.keys().next().value as string);
  return value;
}
