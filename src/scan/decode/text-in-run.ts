import { byteClass, readCodePoint, utf8Length } from '../../json/text.ts';

export interface Alphabet {
  readonly name: 'base64' | 'hex';
  readonly bits: number;
  /** Each character's value, or -1. */
  readonly values: Int8Array;
}

/** Told of each stretch of text in a run, with the offsets of the characters that encode it. */
export type OnText = (start: number, end: number, text: Buffer) => void;

export const SHORTEST_TEXT = 11;
const GROUPS_IN_SHORTEST_TEXT = 3;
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
  const width = 24 / alphabet.bits;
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

function isTextGroup(run: Buffer, at: number, { bits, values }: Alphabet): boolean {
  let group =
    (((((values[run[at]] << bits) | values[run[at + 1]]) << bits) | values[run[at + 2]]) << bits) | values[run[at + 3]];
  if (bits === 4) group = (group << 8) | (values[run[at + 4]] << 4) | values[run[at + 5]];
  return IS_TEXT[(KIND[group >> 16] << 6) | (KIND[(group >> 8) & 0xff] << 3) | KIND[group & 0xff]] === 1;
}

function decodeText(run: Buffer, start: number, end: number, { name, bits }: Alphabet, found: OnText): void {
  const bytes = Buffer.from(run.toString('latin1', start, end), name);
  for (let from = 0; from + SHORTEST_TEXT <= bytes.length; ) {
    const to = endOfText(bytes, from);
    if (to - from >= SHORTEST_TEXT) {
      found(start + Math.floor((from * 8) / bits), start + Math.ceil((to * 8) / bits), bytes.subarray(from, to));
    }
    from = to + 1;
  }
}

function endOfText(bytes: Buffer, from: number): number {
  let at = from;
  while (at < bytes.length) {
    if (PRINTABLE[bytes[at]] === 1 || (bytes[at] === 0 && at > from && PRINTABLE[bytes[at - 1]] === 1)) {
      at++;
      continue;
    }
    const code = readCodePoint(bytes, at);
    if (code < 0x80) break;
    at += utf8Length(code);
  }
  return at;
}
