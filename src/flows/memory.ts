import { createHash, hash } from 'node:crypto';
import type { Mark, MarkKind, Marks } from '../store/marks.ts';

const HOUR = 3_600_000;
// 52 bits, which a number holds exactly.
const PRINT_DIGITS = 13;

/** Turns text into marks that say nothing to someone without the key. */
export class Memory {
  private key: string | undefined;

  constructor(
    readonly marks: Marks,
    private readonly loadKey: () => string,
    private readonly hours: () => number,
  ) {}

  /** An HMAC would cost three times as much. It guards against extending a whole digest, and none is kept. */
  print(purpose: string, text: string): number {
    this.key ??= this.loadKey();
    return Number.parseInt(hash('sha256', `${this.key}${purpose}\0${text}`).slice(0, PRINT_DIGITS), 16);
  }

  /** A number for each byte value, which follows from the key. */
  byteTable(): Int32Array {
    const bytes = createHash('shake256', { outputLength: 1024 }).update(this.loadKey()).digest();
    return Int32Array.from({ length: 256 }, (_, index) => bytes.readInt32LE(4 * index));
  }

  /** `spans` is how many times the configured period it lasts. */
  mark<Detail>(kind: MarkKind, key: number, detail?: Detail, spans = 1): Mark<Detail> {
    const time = Date.now();
    return { key, kind, time, expires: time + Math.round(spans * this.hours() * HOUR), detail };
  }
}
