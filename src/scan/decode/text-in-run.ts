import { byteClass, readCodePoint, utf8Length } from '../../json/text.ts';

export interface Alphabet {
  readonly name: 'base64' | 'hex';
  readonly bits: number;
  /** Each character's value, or -1. */
  readonly values: Int8Array;
}

function alphabet(name: Alphabet['name'], bits: number, ...spellings: string[]): Alphabet {
  const values = new Int8Array(256).fill(-1);
  for (const digits of spellings) for (const [value, digit] of Buffer.from(digits).entries()) values[digit] = value;
  return { name, bits, values };
}

const LETTERS_AND_DIGITS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789';
export const BASE64 = alphabet('base64', 6, `${LETTERS_AND_DIGITS}+/`, `${LETTERS_AND_DIGITS}-_`);
export const HEX = alphabet('hex', 4, '0123456789abcdef', '0123456789ABCDEF');

/** Told of each stretch of text in a run, with the offsets of the characters that encode it. */
export type OnText = (start: number, end: number, text: Buffer, alphabet: Alphabet) => void;

export const SHORTEST_TEXT = 11;
const GROUPS_IN_SHORTEST_TEXT = 3;
const SIXES = BASE64.values;
// Most candidates are a long identifier and no text, which is not worth an allocation to find out.
const shortTexts = Buffer.alloc(1024);
const PRINTABLE = byteClass(/[\t\n\r -~]/);

// Whether three bytes could be part of text, from the kind of each. Lone NULs pass, for the sake of UTF-16.
const BYTE_KINDS = [/[\t\n\r -~]/, /[\x80-\xbf]/, /[\xc2-\xdf]/, /[\xe0-\xf4]/, /\0/, /./s];
const KIND = Uint8Array.from({ length: 256 }, (_, byte) =>
  BYTE_KINDS.findIndex((kind) => kind.test(String.fromCharCode(byte))),
);
const TEXT_KINDS = /^1{0,3}(?:04?|21|3111?)*(?:2|31?)?$|^4(?:04|00|02|03)$/;
const IS_TEXT = Uint8Array.from({ length: 512 }, (_, kinds) =>
  Number(TEXT_KINDS.test(kinds.toString(8).padStart(3, '0'))),
);

/**
 * Finds the text in an encoded run, like `strings` on its decoded bytes. The characters before a payload may belong
 * to the alphabet too, so the caller tries each alignment. That is cheap because few groups are decoded: the shortest
 * text holds three whole groups in a row, so looking at every third group cannot miss it.
 */
export function findText(run: Buffer, start: number, end: number, alphabet: Alphabet, found: OnText): void {
  const width = alphabet === HEX ? 6 : 4;
  const stride = width * GROUPS_IN_SHORTEST_TEXT;
  for (let probe = start + stride - width; probe + width <= end; probe += stride) {
    if (!isTextGroup(run, probe, alphabet)) continue;
    let first = probe;
    while (first - width >= start && isTextGroup(run, first - width, alphabet)) first -= width;
    while (probe + 2 * width <= end && isTextGroup(run, probe + width, alphabet)) probe += width;
    if (probe + width - first < stride) continue;
    decodeText(run, Math.max(start, first - width), Math.min(end, probe + 2 * width), alphabet, found);
  }
}

function isTextGroup(run: Buffer, at: number, alphabet: Alphabet): number {
  const group = groupAt(run, at, alphabet);
  return IS_TEXT[(KIND[group >> 16] << 6) | (KIND[(group >> 8) & 0xff] << 3) | KIND[group & 0xff]];
}

/** The three bytes that four base64 or six hex characters stand for. */
function groupAt(run: Buffer, at: number, alphabet: Alphabet): number {
  if (alphabet !== HEX)
    return (SIXES[run[at]] << 18) | (SIXES[run[at + 1]] << 12) | (SIXES[run[at + 2]] << 6) | SIXES[run[at + 3]];
  let group = 0;
  for (let digit = at; digit < at + 6; digit++) group = (group << 4) | HEX.values[run[digit]];
  return group;
}

function decodeText(run: Buffer, start: number, end: number, alphabet: Alphabet, found: OnText): void {
  const { bits, values } = alphabet;
  const length = ((end - start) * bits) >> 3;
  const bytes = length <= shortTexts.length ? shortTexts : Buffer.allocUnsafe(length);
  for (let at = start, pending = 0, pendingBits = 0, written = 0; written < length; at++) {
    pending = (pending << bits) | values[run[at]];
    pendingBits += bits;
    bytes[written] = pending >> (pendingBits & 7);
    written += pendingBits >> 3;
    pendingBits &= 7;
  }
  for (let from = 0; from + SHORTEST_TEXT <= length; ) {
    const to = endOfText(bytes, from, length);
    if (to - from >= SHORTEST_TEXT) {
      found(
        start + Math.floor((from * 8) / bits),
        start + Math.ceil((to * 8) / bits),
        bytes.subarray(from, to),
        alphabet,
      );
    }
    from = to + 1;
  }
}

function endOfText(bytes: Buffer, from: number, end: number): number {
  let at = from;
  while (at < end) {
    if (PRINTABLE[bytes[at]] === 1 || (bytes[at] === 0 && at > from && PRINTABLE[bytes[at - 1]] === 1)) {
      at++;
      continue;
    }
    const code = readCodePoint(bytes, at);
    if (code < 0x80 || at + utf8Length(code) > end) break;
    at += utf8Length(code);
  }
  return at;
}
