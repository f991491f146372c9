import { STAGE_BYTES, stage, stagedPairs } from '../../json/stage.ts';
import { byteClasses, KEY_MARK, newSlots, pairTable, type Span, VALUE_MARK } from '../../json/text.ts';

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

const SETS = byteClasses(
  [PLAIN, /[\t\n\r -$'-[\]-~]/],
  [BASE64_CHARACTERS, /[\w+/-]/],
  [NO_CAPITALS, /[a-z\d_+/-]/],
  [HEX_CHARACTERS, /[\da-fx :,\r\n-]/i],
  [NO_DIGITS, /[a-fx :,\r\n-]/i],
);
SETS[KEY_MARK] = PLAIN;
SETS[VALUE_MARK] = PLAIN;

const SETS_OF_PAIR = pairTable(SETS, (first, second) => first & second);

const EACH_BYTE = 0x01010101;
const IN_NO_SET = 0xff;
/** The bytes of text that one slot has notes for. */
const SLOT = 16;

/**
 * One pass that notes, for each four bytes of a text, the sets that all four are in. Every decoder then looks for its
 * work in these notes, sixteen bytes of text at a time.
 */
export class Survey {
  private readonly notes: Int32Array;

  constructor(readonly text: Buffer) {
    const count = Math.ceil(text.length / SLOT);
    this.notes = newSlots(count + 1);
    this.notes[count] = 0;
    for (let from = 0; from < text.length; from += STAGE_BYTES)
      takeNotes(stage(text, from, IN_NO_SET), this.notes, from / SLOT);
  }

  /** The offset of the first byte that is not in the set, or `end`. */
  skip(set: number, from: number, end: number): number {
    const { notes, text } = this;
    let at = from;
    for (; at < end && (at & 3) !== 0; at++) if ((SETS[text[at]] & set) === 0) return at;
    if (at >= end) return end;
    const each = Math.imul(set, EACH_BYTE);
    let slot = at >> 4;
    let outside = ~notes[slot] & each & notesFrom(at);
    for (const last = (end - 1) >> 4; outside === 0 && slot < last; ) outside = ~notes[++slot] & each;
    if (outside === 0) return end;
    at = slot * SLOT + firstNote(outside) * 4;
    while (at < end && (SETS[text[at]] & set) !== 0) at++;
    return Math.min(at, end);
  }

  /**
   * The next run of a set that is at least `shortest` long, which must be 15 or more so that it covers three words.
   * A run is passed over if all of it is also in the set whose bit comes next, which holds the dull runs.
   */
  nextRun(set: number, from: number, end: number, shortest: number): Span | undefined {
    const { text } = this;
    for (let at = (from + 3) & ~3; ; ) {
      let start = firstTriple(this.notes, Math.imul(set, EACH_BYTE), at, end);
      if (start >= end) return undefined;
      const stop = this.skip(set, start, end);
      while (start > from && (SETS[text[start - 1]] & set) !== 0) start--;
      if (stop - start >= shortest) return { start, end: stop };
      at = (stop & ~3) + 4;
    }
  }
}

function firstTriple(notes: Int32Array, each: number, from: number, end: number): number {
  if (from >= end) return end;
  let wanted = each & notesFrom(from);
  let own = notes[from >> 4];
  for (let slot = from >> 4, last = (end - 1) >> 4; slot <= last; slot = (slot + 1) | 0) {
    const next = notes[slot + 1];
    const triples = own & ((own >>> 8) | (next << 24)) & ((own >>> 16) | (next << 16));
    const found = triples & ~(triples >> 1) & wanted;
    if (found !== 0) return slot * SLOT + firstNote(found) * 4;
    own = next;
    wanted = each;
  }
  return end;
}

/** Masks out the notes of a slot that come before a word's. */
const notesFrom = (at: number) => -1 << ((at & 12) << 1);

function firstNote(flags: number): number {
  return (31 - Math.clz32(flags & -flags)) >> 3;
}

const noteAt = (pair: number) => SETS_OF_PAIR[stagedPairs[pair | 0]] & SETS_OF_PAIR[stagedPairs[(pair + 1) | 0]];

function takeNotes(length: number, notes: Int32Array, firstSlot: number): void {
  for (let pair = 0, last = (length + 1) >> 1, slot = firstSlot | 0; pair < last; pair = (pair + 8) | 0) {
    notes[slot] = noteAt(pair) | (noteAt(pair + 2) << 8) | (noteAt(pair + 4) << 16) | (noteAt(pair + 6) << 24);
    slot = (slot + 1) | 0;
  }
}
