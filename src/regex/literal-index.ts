import { wordsOf } from '../json/text.ts';
import { GRAM_LENGTH, type Trigger } from './plan.ts';

interface Entry<Owner> {
  readonly bytes: Uint8Array;
  readonly gramOffset: number;
  readonly owners: Owner[];
}

// Setting this bit makes an ASCII letter lower case. It also merges other bytes, which can only add candidates.
const CASE_BIT = 0x20;
const CASE_BITS = 0x20202020;
const TABLE_BITS = 19;
const BLOCK = 4096;

// Shared by every index, so that V8 can build them into the loop. Another index's slots only add candidates.
const occupied = new Uint8Array(1 << TABLE_BITS);
const candidates = new Int32Array(BLOCK / 4);

function slotOf(gram: number): number {
  return Math.imul(gram | CASE_BITS, 0x9e3779b1 | 0) >>> (32 - TABLE_BITS);
}

/** Finds thousands of literals in one pass, by hashing the four bytes at each offset into a table. */
export class LiteralIndex<Owner> {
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
    const verifyAt = (at: number) => {
      const slot = slotOf(words.getInt32(at, true));
      if (occupied[slot] === 1) this.verify(text, at, slot, found);
    };
    const groupsEnd = Math.max(0, last + 1) & ~3;
    for (let from = 0; from < groupsEnd; from += BLOCK) {
      const count = collectCandidates(words, from, Math.min(groupsEnd, from + BLOCK));
      for (let index = 0; index < count; index++) {
        for (let at = candidates[index], end = at + 4; at < end; at++) verifyAt(at);
      }
    }
    for (let at = groupsEnd; at <= last; at++) verifyAt(at);
    if (text.length >= 3) this.verify(text, last + 1, slotOf(text.readUIntLE(last + 1, 3)), found);
  }

  private verify(text: Buffer, at: number, slot: number, found: (owner: Owner, at: number) => void): void {
    const bucket = this.buckets.get(slot);
    if (!bucket) return;
    for (let index = 0; index < bucket.length; index++) {
      const { bytes, gramOffset, owners } = bucket[index];
      const start = at - gramOffset;
      if (start < 0 || start + bytes.length > text.length) continue;
      const last = bytes.length - 1;
      // Both ends at once rule out most candidates in one predictable branch.
      if ((((text[start] ^ bytes[0]) | (text[start + last] ^ bytes[last])) & ~CASE_BIT) !== 0) continue;
      let same = 1;
      while (same < last && ((text[start + same] ^ bytes[same]) & ~CASE_BIT) === 0) same++;
      if (same === last) for (const owner of owners) found(owner, at);
    }
  }

  private place(gram: number, entry: Entry<Owner>): void {
    const slot = slotOf(gram);
    occupied[slot] = 1;
    const bucket = this.buckets.get(slot);
    if (bucket) bucket.push(entry);
    else this.buckets.set(slot, [entry]);
  }
}

// Notes each group of four offsets that has a hit.
function collectCandidates(words: DataView, from: number, to: number): number {
  let count = 0;
  for (let at = from | 0, end = to | 0; at < end; at = (at + 4) | 0) {
    const first = occupied[slotOf(words.getInt32(at, true))];
    const second = occupied[slotOf(words.getInt32((at + 1) | 0, true))];
    const third = occupied[slotOf(words.getInt32((at + 2) | 0, true))];
    const fourth = occupied[slotOf(words.getInt32((at + 3) | 0, true))];
    // Always written and kept only for a hit, which leaves no branch to mispredict.
    candidates[count] = at;
    count = (count + (first | second | third | fourth)) | 0;
  }
  return count;
}
