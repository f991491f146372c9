import { wordsOf } from '../json/text.ts';
import { GRAM_LENGTH, type Trigger } from './plan.ts';

interface Entry<Owner> {
  readonly bytes: Uint8Array;
  readonly gramOffset: number;
  readonly owners: Owner[];
}

const TABLE_BITS = 18;
// Setting this bit makes an ASCII letter lower case. It also merges other bytes, which can only add candidates.
const CASE_BIT = 0x20;

function slotOf(gram: number): number {
  return Math.imul(gram | 0x20202020, 0x9e3779b1 | 0) >>> (32 - TABLE_BITS);
}

/** Finds thousands of literals in one pass, by hashing the four bytes at each offset into a table. */
export class LiteralIndex<Owner> {
  private readonly occupied = new Uint8Array(1 << TABLE_BITS);
  private readonly buckets = new Map<number, Entry<Owner>[]>();
  private readonly entries = new Map<string, Entry<Owner>>();

  add([literal, gramOffset]: Trigger, owner: Owner): void {
    const known = this.entries.get(literal);
    if (known) {
      known.owners.push(owner);
      return;
    }
    const bytes = Buffer.from(literal);
    const entry = { bytes, gramOffset, owners: [owner] };
    this.entries.set(literal, entry);
    if (bytes.length >= GRAM_LENGTH) {
      this.place(bytes.readInt32LE(gramOffset), entry);
      return;
    }
    // A three-byte literal is entered once for each byte that could follow it.
    const head = bytes.readUIntLE(0, 3);
    for (let next = 0; next < 256; next++) if (next & CASE_BIT) this.place(head | (next << 24), entry);
  }

  /** Reports an offset inside every occurrence, in rising order. It may report a near miss too. */
  search(text: Buffer, found: (owner: Owner, at: number) => void): void {
    const words = wordsOf(text);
    const last = text.length - GRAM_LENGTH;
    for (let at = this.nextCandidate(words, 0, last); at <= last; at = this.nextCandidate(words, at + 1, last)) {
      this.verify(text, at, words.getInt32(at, true), found);
    }
    if (text.length >= 3) this.verify(text, last + 1, text.readUIntLE(last + 1, 3), found);
  }

  private nextCandidate(words: DataView, from: number, last: number): number {
    const { occupied } = this;
    let at = from;
    for (; at + 3 <= last; at += 4) {
      const hits =
        occupied[slotOf(words.getInt32(at, true))] |
        (occupied[slotOf(words.getInt32(at + 1, true))] << 1) |
        (occupied[slotOf(words.getInt32(at + 2, true))] << 2) |
        (occupied[slotOf(words.getInt32(at + 3, true))] << 3);
      if (hits !== 0) return at + 31 - Math.clz32(hits & -hits);
    }
    while (at <= last && occupied[slotOf(words.getInt32(at, true))] === 0) at++;
    return at;
  }

  private verify(text: Buffer, at: number, gram: number, found: (owner: Owner, at: number) => void): void {
    const bucket = this.buckets.get(slotOf(gram));
    if (!bucket) return;
    for (const { bytes, gramOffset, owners } of bucket) {
      const start = at - gramOffset;
      if (start < 0 || start + bytes.length > text.length) continue;
      let same = 0;
      while (same < bytes.length && ((text[start + same] ^ bytes[same]) & ~CASE_BIT) === 0) same++;
      if (same === bytes.length) for (const owner of owners) found(owner, at);
    }
  }

  private place(gram: number, entry: Entry<Owner>): void {
    const slot = slotOf(gram);
    this.occupied[slot] = 1;
    const bucket = this.buckets.get(slot);
    if (bucket) bucket.push(entry);
    else this.buckets.set(slot, [entry]);
  }
}
