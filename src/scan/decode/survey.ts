import { byteClass, KEY_MARK, type Span, VALUE_MARK, wordsOf } from '../../json/text.ts';

// Sets of bytes, one bit each.
/** What opens no escape sequence: printable ASCII but for `%`, `&` and `\`, white space, and the marks between strings. */
export const PLAIN = 1;
export const BASE64_CHARACTERS = 2;
/** Paths and snake_case names. Base64 of text has a capital in nearly every group of four. */
const NO_CAPITALS = BASE64_CHARACTERS << 1;
/** Plain, or as dumps and code write bytes: `67 68`, `67:68`, `0x67, 0x68`. */
export const HEX_CHARACTERS = 8;
/** Indentation and rules. Hex of text has a digit in nearly every byte. */
const NO_DIGITS = HEX_CHARACTERS << 1;

const SETS = new Uint8Array(256);
for (const [set, member] of [
  [PLAIN, /[\t\n\r -$'-[\]-~]/],
  [BASE64_CHARACTERS, /[\w+/-]/],
  [NO_CAPITALS, /[a-z\d_+/-]/],
  [HEX_CHARACTERS, /[\da-fx :,\r\n-]/i],
  [NO_DIGITS, /[a-fx :,\r\n-]/i],
] as const) {
  for (const [byte, isMember] of byteClass(member).entries()) SETS[byte] |= isMember * set;
}
SETS[KEY_MARK] = PLAIN;
SETS[VALUE_MARK] = PLAIN;

const SETS_OF_PAIR = new Uint8Array(0x10000);
const rows = new Map<number, Uint8Array>();
for (const [high, sets] of SETS.subarray(0, 0x80).entries()) {
  const row = rows.get(sets) ?? SETS.map((low) => low & sets);
  rows.set(sets, row);
  SETS_OF_PAIR.set(row, high << 8);
}

const EACH_BYTE = 0x01010101;

/**
 * One pass that notes, for each four bytes of a text, the sets that all four are in. Every decoder then looks for its
 * work in these notes, sixteen bytes of text at a time.
 */
export class Survey {
  private readonly notes: DataView;

  constructor(readonly text: Buffer) {
    this.notes = wordsOf(Buffer.allocUnsafe((text.length >> 2) + 12));
    takeNotes(wordsOf(text), text.length, this.notes);
  }

  /** The offset of the first byte that is not in the set, or `end`. */
  skip(set: number, from: number, end: number): number {
    const { notes, text } = this;
    let at = from;
    for (; at < end && (at & 3) !== 0; at++) if ((SETS[text[at]] & set) === 0) return at;
    const each = Math.imul(set, EACH_BYTE);
    for (; at < end; at += 16) {
      const outside = ~notes.getInt32(at >> 2, true) & each;
      if (outside === 0) continue;
      at += firstNote(outside) * 4;
      break;
    }
    while (at < end && (SETS[text[at]] & set) !== 0) at++;
    return Math.min(at, end);
  }

  /**
   * The next run of a set that is at least `shortest` long, which must be 15 or more so that it covers three words.
   * A run is passed over if all of it is also in the set whose bit comes next, which holds the dull runs.
   */
  nextRun(set: number, from: number, end: number, shortest: number): Span | undefined {
    const { notes, text } = this;
    const each = Math.imul(set, EACH_BYTE);
    for (let word = (from + 3) >> 2; word * 4 + 12 <= end; ) {
      const triples = notes.getInt32(word, true) & notes.getInt32(word + 1, true) & notes.getInt32(word + 2, true);
      const found = triples & ~(triples >> 1) & each;
      if (found === 0) {
        word += 4;
        continue;
      }
      let start = (word + firstNote(found)) * 4;
      if (start >= end) break;
      const stop = this.skip(set, start, end);
      while (start > from && (SETS[text[start - 1]] & set) !== 0) start--;
      if (stop - start >= shortest) return { start, end: stop };
      word = (stop >> 2) + 1;
    }
    return undefined;
  }
}

function firstNote(flags: number): number {
  return (31 - Math.clz32(flags & -flags)) >> 3;
}

function takeNotes(words: DataView, length: number, notes: DataView): void {
  let at = 0;
  for (const last = (length - 8) | 0; at <= last; at = (at + 8) | 0) {
    const first = words.getInt32(at, true);
    const second = words.getInt32((at + 4) | 0, true);
    const low = SETS_OF_PAIR[first & 0xffff] & SETS_OF_PAIR[first >>> 16];
    notes.setUint16(at >> 2, low | ((SETS_OF_PAIR[second & 0xffff] & SETS_OF_PAIR[second >>> 16]) << 8), true);
  }
  // A last, partial word and the padding after it are in no set.
  for (; at >> 2 < notes.byteLength; at += 4) {
    const word = at + 4 <= length ? words.getInt32(at, true) : -1;
    notes.setUint8(at >> 2, SETS_OF_PAIR[word & 0xffff] & SETS_OF_PAIR[word >>> 16]);
  }
}
