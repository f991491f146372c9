import { readHex, readUnicodeEscape, SHORT_ESCAPES, unicodeEscapeLength } from '../../json/escapes.ts';
import { KEY_MARK, utf8Length, VALUE_MARK, writeCodePoint } from '../../json/text.ts';
import type { Disguise } from './layer.ts';

/** Told of each sequence that stands for something else, in rising order. */
export type OnSequence = (start: number, end: number, meaning: Uint8Array, disguise: Disguise) => void;

export const NOTHING = new Uint8Array(0);
const BYTES = Array.from({ length: 256 }, (_, byte) =>
  byte === KEY_MARK || byte === VALUE_MARK ? NOTHING : Uint8Array.of(byte),
);

const ENTITY = /^&(?:#(\d{1,7});?|#x([\da-f]{1,6});?|([a-z]{2,6});)/i;
const NAMED_ENTITIES = new Map(
  Object.entries({ amp: 38, apos: 39, gt: 62, lt: 60, nbsp: 32, quot: 34, shy: 0xad, zwj: 0x200d, zwnj: 0x200c }),
);
const TERMINAL_SEQUENCE = /^.\[[\d;:?]*[@-~]/;

// Each reader is given the offset of its first character, and returns the offset to carry on from.

export function readPercent(text: Buffer, at: number, found: OnSequence): number {
  const byte = readHex(text, at + 1, 2);
  if (byte < 0) return at + 1;
  found(at, at + 3, BYTES[byte], 'percent');
  return at + 3;
}

export function readBackslash(text: Buffer, at: number, found: OnSequence): number {
  const letter = text[at + 1];
  let code = -1;
  let length = 2;
  if (SHORT_ESCAPES[letter] > 0) code = SHORT_ESCAPES[letter];
  else if (letter === 0x27) code = letter;
  else if (letter === 0x78) [code, length] = [readHex(text, at + 2, 2), 4];
  else if (letter === 0x55) [code, length] = [readHex(text, at + 2, 8), 10];
  else if (letter === 0x75) {
    code = readUnicodeEscape(text, at);
    length = unicodeEscapeLength(code);
  }
  if (code < 0 || code > 0x10ffff) return at + 1;
  found(at, at + length, letter === 0x78 ? BYTES[code] : encode(code), 'escapes');
  return at + length;
}

export function readEntity(text: Buffer, at: number, found: OnSequence): number {
  if (text[at + 1] !== 0x23 && !(text[at + 1] > 0x60)) return at + 1;
  const entity = ENTITY.exec(text.toString('latin1', at, at + 10));
  if (!entity) return at + 1;
  const [whole, decimal, hex, name] = entity;
  const code = name ? NAMED_ENTITIES.get(name) : Number.parseInt(decimal ?? hex, decimal ? 10 : 16);
  if (code === undefined || code > 0x10ffff) return at + 1;
  found(at, at + whole.length, encode(code), 'entities');
  return at + whole.length;
}

/** Control characters are invisible, and so is the whole of a terminal's colour code. */
export function readControl(text: Buffer, at: number, found: OnSequence): number {
  const sequence = text[at] === 0x1b ? TERMINAL_SEQUENCE.exec(text.toString('latin1', at, at + 32)) : null;
  const end = at + (sequence?.[0].length ?? 1);
  found(at, end, NOTHING, 'unicode');
  return end;
}

function encode(code: number): Uint8Array {
  if (code < 0x80) return BYTES[code];
  const bytes = new Uint8Array(utf8Length(code));
  writeCodePoint(bytes, 0, code);
  return bytes;
}
