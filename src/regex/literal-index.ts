import { wordsOf } from '../json/text.ts';
import { GRAM_LENGTH, type Trigger } from './plan.ts';

// Setting these bits makes ASCII letters lower case. It also merges other bytes, which can only add candidates.
const CASE_BITS = 0x20202020;
const THREE_BYTES = 0xffffff;
const TABLE_BITS = 19;
const CHAIN_BITS = 14;
const BLOCK = 4096;

// An entry's slots. Its literal is known by three words: the gram, the first and the last.
const NEXT = 0;
const GRAM = 1;
const GRAM_MASK = 2;
const FIRST_AT = 3;
const FIRST = 4;
const LAST_AT = 5;
const LAST = 6;
const SLOTS = 7;

// Shared by every index, so that V8 can build them into the loop. Another index's slots only add candidates.
const occupied = new Uint8Array(1 << TABLE_BITS);
const candidates = new Int32Array(BLOCK / 4 + 1);

// The factor is a multiple of 8, so only five bits of the last byte count, and a three-byte literal takes 32 slots.
const FOURTH_BYTES = 32;
const slotOf = (gram: number) => Math.imul(gram | CASE_BITS, 0xf1bbcd88 | 0) >>> (32 - TABLE_BITS);
// This one is a multiple of 256, so the last byte does not count at all.
const chainOf = (gram: number) => Math.imul(gram | CASE_BITS, 0x9e377900 | 0) >>> (32 - CHAIN_BITS);

/** Finds thousands of literals in one pass, by hashing the four bytes at each offset into a table. */
export class LiteralIndex<Owner> {
  private readonly chains = new Int32Array(1 << CHAIN_BITS).fill(-1);
  private readonly entries: Int32Array;
  private readonly owners: Owner[] = [];

  constructor(groups: readonly { readonly owner: Owner; readonly triggers: readonly Trigger[] }[]) {
    const literals = groups.map(({ triggers }) => triggers.map(([literal]) => literal).join('\n'));
    // A gap is in no literal, so it can part them. Encoding them one by one would be most of a start-up.
    const bytes = Buffer.from(`${literals.join('\n')}\n`);
    const words = wordsOf(bytes);
    this.entries = new Int32Array(groups.reduce((count, { triggers }) => count + triggers.length, 0) * SLOTS);
    let start = 0;
    for (const { owner, triggers } of groups) {
      for (const trigger of triggers) {
        const end = bytes.indexOf(0x0a, start);
        this.add(words, start, end, trigger[1], this.owners.push(owner) - 1);
        start = end + 1;
      }
    }
  }

  private add(words: DataView, start: number, end: number, gramOffset: number, index: number): void {
    const { entries, chains } = this;
    const isShort = end - start < GRAM_LENGTH;
    const lastAt = isShort ? start : end - GRAM_LENGTH;
    const gramAt = Math.min(start + gramOffset, lastAt);
    const mask = isShort ? THREE_BYTES : -1;
    const gram = (words.getInt32(gramAt, true) | CASE_BITS) & mask;
    const entry = index * SLOTS;
    entries[entry + NEXT] = chains[chainOf(gram)];
    entries[entry + GRAM] = gram;
    entries[entry + GRAM_MASK] = mask;
    entries[entry + FIRST_AT] = start - gramAt;
    entries[entry + FIRST] = words.getInt32(start, true) | CASE_BITS;
    entries[entry + LAST_AT] = lastAt - gramAt;
    entries[entry + LAST] = words.getInt32(lastAt, true) | CASE_BITS;
    chains[chainOf(gram)] = entry;
    for (let fourth = isShort ? FOURTH_BYTES - 1 : 0; fourth >= 0; fourth--)
      occupied[slotOf(gram | (fourth << 24))] = 1;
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
    for (let entry = this.chains[chainOf(gram)]; entry >= 0; entry = entries[entry + NEXT]) {
      if (entries[entry + GRAM] !== ((gram | CASE_BITS) & entries[entry + GRAM_MASK])) continue;
      const firstAt = at + entries[entry + FIRST_AT];
      const lastAt = at + entries[entry + LAST_AT];
      if (firstAt !== lastAt) {
        if (firstAt < 0 || lastAt > last) continue;
        const first = (words.getInt32(firstAt, true) | CASE_BITS) ^ entries[entry + FIRST];
        if ((first | ((words.getInt32(lastAt, true) | CASE_BITS) ^ entries[entry + LAST])) !== 0) continue;
      }
      found(this.owners[entry / SLOTS], at);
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
