import { byteClass, byteClasses } from '../../json/text.ts';

const WORD = 1;
const SIGN = 2;
const QUOTE = 3;
const JOINER = 4;
/** The first byte of a character from a script that puts no space between words, or of a sign beyond ASCII. */
const WIDE = 5;

const KINDS = byteClasses(
  [JOINER, /[.@/~-]/],
  [SIGN, /[:?!<[#$={(;]/],
  [QUOTE, /['"`]/],
  [WORD, /[\w\x80-\xbf\xc3-\xe1]/],
  [WIDE, /[\xc2\xe2-\xf4]/],
);
const JOINS = byteClass(/[.@/'-]/);
const IS_WORD = KINDS.map((kind) => Number(kind === WORD));

type OnToken = (start: number, end: number, hash: number, check: number) => void;

/**
 * Reports each word, address, path, sign and opening quote of a span, with two hashes of its bytes. In Chinese,
 * Japanese and Korean each character is a token.
 */
export function forEachToken(text: Buffer, from: number, to: number, found: OnToken): void {
  for (let at = from; at < to; ) {
    const start = at;
    let byte = text[at++];
    if (byte === 0x20) continue;
    const kind = KINDS[byte];
    let hash = byte;
    let check = byte;
    const isWord = kind === WORD || (byte === 0x2f && at < to && (IS_WORD[text[at]] === 1 || text[at] === 0x2e));
    if (isWord || kind === WIDE) {
      for (; at < to; at++) {
        byte = text[at];
        if (isWord ? IS_WORD[byte] === 0 && !joinsWord(text, at, to) : (byte & 0xc0) !== 0x80) break;
        hash = Math.imul(hash, 0x01000193) ^ byte;
        check = (Math.imul(check, 0x2f0b4c47) + byte) | 0;
      }
      if (isWord || (text[start] >= 0xe3 && text[start] <= 0xed)) found(start, at, hash, check);
    } else if (
      kind === SIGN ||
      (kind === QUOTE && at < to && (IS_WORD[text[at]] === 1 || KINDS[text[at]] === JOINER))
    ) {
      found(start, at, hash, check);
    }
  }
}

// The signs inside "don't", an address, a path and a URL; a curly apostrophe is let in by its first byte.
function joinsWord(text: Buffer, at: number, to: number): boolean {
  const byte = text[at];
  if (byte === 0x20 || at + 2 > to) return false;
  const next = text[at + 1];
  if (JOINS[byte] === 1) return IS_WORD[next] === 1 || (byte === 0x2f && (next === 0x2f || next === 0x2e));
  if (byte === 0x3a) return next === 0x2f;
  return byte === 0xe2 && at + 3 < to && text[at + 2] === 0x99 && IS_WORD[text[at + 3]] === 1;
}
