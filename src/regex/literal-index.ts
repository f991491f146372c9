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
const OWNER = 7;

// Shared by every index, so that V8 can build them into the loop. Another index's slots only add candidates.
const occupied = new Uint8Array(1 << TABLE_BITS);
const candidates = new Int32Array(BLOCK / 4 + 1);

// The factor is a multiple of 8, so only five bits of the last byte count, and a three-byte literal takes 32 slots.
const FOURTH_BYTES = 32;
const slotOf = (gram: number) => Math.imul(gram | CASE_BITS, 0xf1bbcd88 | 0) >>> (32 - TABLE_BITS);
// This one is a multiple of 256, so the last byte does not count at all.
const chainOf = (gram: number) => Math.imul(gram | CASE_BITS, 0x9e377900 | 0) >>> (32 - CHAIN_BITS);

/** Literals as the index holds them, each under the number of its owner. */
export interface Tables {
  readonly chains: Int32Array;
  readonly entries: Int32Array;
  readonly slots: Int32Array;
}

const NO_TABLES: Tables = {
  chains: new Int32Array(1 << CHAIN_BITS).fill(-1),
  entries: new Int32Array(0),
  slots: new Int32Array(0),
};

/** The base's literals, and these. */
export function tablesOf(
  owners: readonly (readonly [owner: number, triggers: readonly Trigger[]])[],
  base = NO_TABLES,
): Tables {
  if (owners.length === 0) return base;
  const chains = base.chains.slice();
  const [entries, slots]: number[][] = [[], []];
  for (const [owner, triggers] of owners) {
    for (const [literal, gramOffset] of triggers) {
      const bytes = Buffer.from(`${literal} `);
      const wordAt = (at: number) => bytes.readInt32LE(at) | CASE_BITS;
      const isShort = bytes.length <= GRAM_LENGTH;
      const lastAt = isShort ? 0 : bytes.length - 1 - GRAM_LENGTH;
      const gramAt = Math.min(gramOffset, lastAt);
      const mask = isShort ? THREE_BYTES : -1;
      const gram = wordAt(gramAt) & mask;
      const next = chains[chainOf(gram)];
      chains[chainOf(gram)] = base.entries.length + entries.length;
      entries.push(next, gram, mask, -gramAt, wordAt(0), lastAt - gramAt, wordAt(lastAt), owner);
      for (let fourth = isShort ? FOURTH_BYTES - 1 : 0; fourth >= 0; fourth--)
        slots.push(slotOf(gram | (fourth << 24)));
    }
  }
  return { chains, entries: joined(base.entries, entries), slots: joined(base.slots, slots) };
}

/** Making the tables of thousands of literals takes longer than a hook may, so the build stores them. */
export function packTables({ chains, entries, slots }: Tables): Int32Array {
  return joined(joined(joined(Int32Array.of(entries.length), chains), entries), slots);
}

export function unpackTables(packed: Int32Array): Tables {
  const entriesAt = 1 + (1 << CHAIN_BITS);
  const slotsAt = entriesAt + packed[0];
  return {
    chains: packed.subarray(1, entriesAt),
    entries: packed.subarray(entriesAt, slotsAt),
    slots: packed.subarray(slotsAt),
  };
}

function joined(first: Int32Array, second: ArrayLike<number>): Int32Array {
  const both = new Int32Array(first.length + second.length);
  both.set(first);
  both.set(second, first.length);
  return both;
}

/** Finds thousands of literals in one pass, by hashing the four bytes at each offset into a table. */
export class LiteralIndex {
  private readonly chains: Int32Array;
  private readonly entries: Int32Array;

  constructor({ chains, entries, slots }: Tables) {
    this.chains = chains;
    this.entries = entries;
    for (let index = 0; index < slots.length; index++) occupied[slots[index]] = 1;
  }

  /** Reports an offset inside every occurrence, in rising order. It may report a near miss too. */
  search(text: Buffer, found: (owner: number, at: number) => void): void {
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

  private verify(words: DataView, at: number, gram: number, found: (owner: number, at: number) => void): void {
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
      found(entries[entry + OWNER], at);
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
