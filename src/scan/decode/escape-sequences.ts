import { readHex, readUnicodeEscape, SHORT_ESCAPES, unicodeEscapeLength } from '../../json/escapes.ts';
import { byteClass, KEY_MARK, utf8Length, VALUE_MARK, writeCodePoint } from '../../json/text.ts';
import type { Disguise } from './layer.ts';

/** Told of each sequence that stands for something else, in rising order. */
export type OnSequence = (start: number, end: number, meaning: Uint8Array, disguise: Disguise) => void;

export const NOTHING = new Uint8Array(0);
const BYTES = Array.from({ length: 256 }, (_, byte) =>
  byte === KEY_MARK || byte === VALUE_MARK ? NOTHING : Uint8Array.of(byte),
);

const ENTITY = /^&(?:#(\d+);?|#x([\da-f]+);?|([a-z]{2,7});)/i;
const LONGEST_ENTITY = 32;
// The signs that tokens, phrases and other encodings are written with.
const NAMED_ENTITIES = new Map(
  Object.entries({
    amp: '&',
    apos: "'",
    bsol: '\\',
    colon: ':',
    comma: ',',
    commat: '@',
    equals: '=',
    gt: '>',
    hyphen: '-',
    lowbar: '_',
    lt: '<',
    nbsp: ' ',
    newline: '\n',
    num: '#',
    percnt: '%',
    period: '.',
    plus: '+',
    quot: '"',
    rsquo: '’',
    semi: ';',
    shy: '\xad',
    sol: '/',
    tab: '\t',
    zwj: '\u200d',
    zwnj: '\u200c',
  }).map(([name, character]) => [name, character.charCodeAt(0)]),
);
const BRACED_ESCAPE = /^\\u\{([\da-f]{1,6})\}/i;
const TERMINAL_PARAMETER = byteClass(/[\d;:?]/);
const LONGEST_TERMINAL_SEQUENCE = 32;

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
  else if (letter >= 0x30 && letter <= 0x33) [code, length] = [readOctal(text, at + 1), 4];
  else if (letter === 0x75 && text[at + 2] === 0x7b) {
    const braced = BRACED_ESCAPE.exec(text.toString('latin1', at, at + 10));
    if (braced) [code, length] = [Number.parseInt(braced[1], 16), braced[0].length];
  } else if (letter === 0x75) {
    code = readUnicodeEscape(text, at);
    length = unicodeEscapeLength(code);
  }
  if (code < 0 || code > 0x10ffff) return at + 1;
  const isByte = letter === 0x78 || (letter >= 0x30 && letter <= 0x33);
  found(at, at + length, isByte ? BYTES[code] : encode(code), 'escapes');
  return at + length;
}

export function readEntity(text: Buffer, at: number, found: OnSequence): number {
  if (text[at + 1] !== 0x23 && !(text[at + 1] > 0x40)) return at + 1;
  const entity = ENTITY.exec(text.toString('latin1', at, at + LONGEST_ENTITY));
  if (!entity) return at + 1;
  const [whole, decimal, hex, name] = entity;
  const code = name ? NAMED_ENTITIES.get(name.toLowerCase()) : Number.parseInt(decimal ?? hex, decimal ? 10 : 16);
  if (code === undefined || code > 0x10ffff) return at + 1;
  found(at, at + whole.length, encode(code), 'entities');
  return at + whole.length;
}

/** Control characters are invisible, and so is the whole of a terminal's colour code. */
export function readControl(text: Buffer, at: number, found: OnSequence): number {
  let end = at + 1;
  if (text[at] === 0x1b && text[end] === 0x5b) {
    let last = end + 1;
    while (last < at + LONGEST_TERMINAL_SEQUENCE - 1 && TERMINAL_PARAMETER[text[last]] === 1) last++;
    if (text[last] >= 0x40 && text[last] <= 0x7e) end = last + 1;
  }
  found(at, end, NOTHING, 'unicode');
  return end;
}

function readOctal(text: Buffer, at: number): number {
  let value = 0;
  for (let i = at; i < at + 3; i++) {
    if (!(text[i] >= 0x30 && text[i] <= 0x37)) return -1;
    value = value * 8 + text[i] - 0x30;
  }
  return value;
}

function encode(code: number): Uint8Array {
  if (code < 0x80) return BYTES[code];
  const bytes = new Uint8Array(utf8Length(code));
  writeCodePoint(bytes, 0, code);
  return bytes;
}
