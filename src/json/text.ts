// The strings of a document are laid end to end, so that a message is scanned in one pass however many it has.
// The marks between them stop phrases from running across fields, and let a rule tie a key to its value.
export const KEY_MARK = 0x1f;
export const VALUE_MARK = 0x1e;
export const MARK_LENGTH = 3;
/** Either mark, for a pattern. */
export const ANY_MARK = '[\\x1e\\x1f]';

export interface Span {
  readonly start: number;
  readonly end: number;
}

export function writeMark(text: Uint8Array, at: number, mark: number): number {
  text[at] = 0x0a;
  text[at + 1] = mark;
  text[at + 2] = 0x0a;
  return at + MARK_LENGTH;
}

/** Writes one decoded character as UTF-8. A mark becomes another control character, so content cannot forge one. */
export function writeCodePoint(text: Uint8Array, at: number, code: number): number {
  if (code < 0x80) {
    text[at] = code === KEY_MARK || code === VALUE_MARK ? 0x01 : code;
    return at + 1;
  }
  const length = utf8Length(code);
  let rest = code >= 0xd800 && code <= 0xdfff ? 0xfffd : code;
  for (let i = length - 1; i > 0; i--, rest >>= 6) text[at + i] = 0x80 | (rest & 0x3f);
  text[at] = (0xf00 >> length) | rest;
  return at + length;
}

export function utf8Length(code: number): number {
  return code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
}

/** The character that the bytes at `at` spell, or -1 where they are not UTF-8. */
export function readCodePoint(text: Uint8Array, at: number): number {
  const lead = text[at];
  if (lead < 0x80) return lead;
  if (lead < 0xc2 || at + 1 >= text.length) return -1;
  // A continuation byte gives 0 to 63 here, and any other byte more.
  const second = text[at + 1] ^ 0x80;
  if (lead < 0xe0) return second < 0x40 ? ((lead & 0x1f) << 6) | second : -1;
  if (at + 2 >= text.length) return -1;
  const third = text[at + 2] ^ 0x80;
  const code = ((lead & 0x0f) << 12) | (second << 6) | third;
  if ((second | third) >= 0x40) return -1;
  if (lead < 0xf0) return code >= 0x800 && (code & 0xf800) !== 0xd800 ? code : -1;
  const fourth = at + 3 < text.length ? text[at + 3] ^ 0x80 : 0xff;
  const wide = (code << 6) | fourth;
  return fourth < 0x40 && wide >= 0x10000 && wide <= 0x10ffff ? wide : -1;
}

const EVERY_BYTE = Buffer.from(Array.from({ length: 256 }, (_, byte) => byte)).toString('latin1');

/** A lookup table that has, for each byte, the bits of every class that its Latin-1 character is in. */
export function byteClasses(...classes: (readonly [bits: number, member: RegExp])[]): Uint8Array {
  const table = new Uint8Array(256);
  for (const [bits, { source, flags }] of classes) {
    for (const { index, 0: run } of EVERY_BYTE.matchAll(new RegExp(`(?:${source})+`, `${flags}g`)))
      for (let byte = index; byte < index + run.length; byte++) table[byte] |= bits;
  }
  return table;
}

export const byteClass = (member: RegExp) => byteClasses([1, member]);

/** The same for each two bytes, read as a little-endian number. Most rows are alike, and a hook pays for each one made. */
export function pairTable(table: Uint8Array, combine: (first: number, second: number) => number): Uint8Array {
  const pairs = new Uint8Array(0x10000);
  for (let second = 0; second < 256; second++) {
    const alike = table.indexOf(table[second]) << 8;
    if (alike < second << 8) pairs.copyWithin(second << 8, alike, alike + 256);
    else for (let first = 0; first < 256; first++) pairs[alike | first] = combine(table[first], table[second]);
  }
  return pairs;
}

/** Returns the offset after the copy. */
export function copyBytes(source: Uint8Array, start: number, end: number, target: Uint8Array, at: number): number {
  // A native copy costs more than a short loop.
  if (end - start > 48) target.set(new Uint8Array(source.buffer, source.byteOffset + start, end - start), at);
  else for (let from = start, to = at; from < end; ) target[to++] = source[from++];
  return at + end - start;
}

export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** Not zeroed, and cut from Buffer's pool, which costs a small message far less than an array buffer of its own. */
export function newSlots(count: number): Int32Array {
  const bytes = Buffer.allocUnsafe(count * Int32Array.BYTES_PER_ELEMENT);
  return new Int32Array(bytes.buffer, bytes.byteOffset, count);
}

/** The index of the first item for which `reached` holds, in a list where it holds for all later ones too. */
export function firstIndex(length: number, reached: (index: number) => boolean): number {
  let low = 0;
  let high = length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (reached(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** A copy to keep. V8 makes a slice point into its string, so a remembered name would keep a whole message alive. */
export const detached = (slice: string) => ` ${slice}`.slice(1);

export const setOf = (words: string): ReadonlySet<string> => new Set(words.trim().split(/\s+/));

/** Each place where a value stands in a text. */
export function spansOf(value: string, text: Buffer): Span[] {
  const spans: Span[] = [];
  const length = Buffer.byteLength(value);
  for (let start = text.indexOf(value); start >= 0; start = text.indexOf(value, start + length))
    spans.push({ start, end: start + length });
  return spans;
}
