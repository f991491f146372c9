import { wordsOf } from '../json/text.ts';
import { GRAM_LENGTH, type Trigger } from './plan.ts';

// Setting this bit makes an ASCII letter lower case. It also merges other bytes, which can only add candidates.
const CASE_BIT = 0x20;
const CASE_BITS = 0x20202020;
const TABLE_BITS = 19;
const CHAIN_SHIFT = 5;
const BLOCK = 4096;

// An entry's slots. Its literal is known by three words: the gram, the first and the last.
const NEXT = 0;
const GRAM = 1;
const FIRST_AT = 2;
const FIRST = 3;
const LAST_AT = 4;
const LAST = 5;
const LITERAL = 6;

// Shared by every index, so that V8 can build them into the loop. Another index's slots only add candidates.
const occupied = new Uint8Array(1 << TABLE_BITS);
const candidates = new Int32Array(BLOCK / 4 + 1);

function slotOf(gram: number): number {
  return Math.imul(gram | CASE_BITS, 0x9e3779b1 | 0) >>> (32 - TABLE_BITS);
}

/** Finds thousands of literals in one pass, by hashing the four bytes at each offset into a table. */
export class LiteralIndex<Owner> {
  private readonly chains = new Int32Array(1 << (TABLE_BITS - CHAIN_SHIFT)).fill(-1);
  private readonly entries: Int32Array;
  private readonly owners: Owner[][] = [];

  constructor(triggers: Iterable<readonly [Trigger, Owner]>) {
    const entries: number[] = [];
    const known = new Map<string, Owner[]>();
    const bytes = Buffer.alloc(0x10000);
    const place = (gramAt: number, lastAt: number) => {
      const [gram, first, last] = [bytes.readInt32LE(gramAt), bytes.readInt32LE(0), bytes.readInt32LE(lastAt)];
      const slot = slotOf(gram);
      const next = this.chains[slot >> CHAIN_SHIFT];
      occupied[slot] = 1;
      this.chains[slot >> CHAIN_SHIFT] = entries.length;
      entries.push(
        next,
        gram | CASE_BITS,
        -gramAt,
        first | CASE_BITS,
        lastAt - gramAt,
        last | CASE_BITS,
        this.owners.length,
      );
    };
    for (const [[literal, gramAt], owner] of triggers) {
      if (known.get(literal)?.push(owner)) continue;
      const length = bytes.write(literal);
      if (length >= GRAM_LENGTH) place(Math.min(gramAt, length - GRAM_LENGTH), length - GRAM_LENGTH);
      // A three-byte literal is entered once for each byte that could follow it.
      for (let next = CASE_BIT; length < GRAM_LENGTH && next < 256; next = (next + 1) | CASE_BIT) {
        bytes[3] = next;
        place(0, 0);
      }
      const owners = [owner];
      known.set(literal, owners);
      this.owners.push(owners);
    }
    this.entries = Int32Array.from(entries);
  }

  /** Reports an offset inside every occurrence, in rising order. It may report a near miss too. */
  search(text: Buffer, found: (owner: Owner, at: number) => void): void {
    const words = wordsOf(text);
    const last = text.length - GRAM_LENGTH;
    const groupsEnd = Math.max(0, last + 1) & ~3;
    for (let from = 0; from < groupsEnd; from += BLOCK) {
      const count = collectCandidates(words, from, Math.min(groupsEnd, from + BLOCK));
      for (let index = 0; index < count; index++) {
        const group = from + (candidates[index] >> 4);
        for (let hits = candidates[index] & 0xf; hits !== 0; hits &= hits - 1) {
          const at = group + 31 - Math.clz32(hits & -hits);
          this.verify(words, at, words.getInt32(at, true), found);
        }
      }
    }
    for (let at = groupsEnd; at <= last; at++) this.verify(words, at, words.getInt32(at, true), found);
    if (text.length >= 3) this.verify(words, last + 1, text.readUIntLE(last + 1, 3), found);
  }

  private verify(words: DataView, at: number, gram: number, found: (owner: Owner, at: number) => void): void {
    const { entries } = this;
    const last = words.byteLength - GRAM_LENGTH;
    for (let entry = this.chains[slotOf(gram) >> CHAIN_SHIFT]; entry >= 0; entry = entries[entry + NEXT]) {
      if (entries[entry + GRAM] !== (gram | CASE_BITS)) continue;
      const firstAt = at + entries[entry + FIRST_AT];
      const lastAt = at + entries[entry + LAST_AT];
      if (firstAt !== lastAt) {
        if (firstAt < 0 || lastAt > last) continue;
        const first = (words.getInt32(firstAt, true) | CASE_BITS) ^ entries[entry + FIRST];
        if ((first | ((words.getInt32(lastAt, true) | CASE_BITS) ^ entries[entry + LAST])) !== 0) continue;
      }
      for (const owner of this.owners[entries[entry + LITERAL]]) found(owner, at);
    }
  }
}

// Notes each group of four offsets that has a hit, and which of the four.
function collectCandidates(words: DataView, from: number, to: number): number {
  let count = 0;
  for (let at = from | 0, end = to | 0; at < end; at = (at + 4) | 0) {
    const hits =
      occupied[slotOf(words.getInt32(at, true))] |
      (occupied[slotOf(words.getInt32((at + 1) | 0, true))] << 1) |
      (occupied[slotOf(words.getInt32((at + 2) | 0, true))] << 2) |
      (occupied[slotOf(words.getInt32((at + 3) | 0, true))] << 3);
    // Always written and kept only for a hit, which leaves no branch to mispredict.
    candidates[count] = ((at - from) << 4) | hits;
    count = (count + ((hits + 15) >> 4)) | 0;
  }
  return count;
}
