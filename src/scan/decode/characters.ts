import { byteClass, readCodePoint, utf8Length } from '../../json/text.ts';
import { NOTHING, type OnSequence } from './escape-sequences.ts';
import { DISGUISED, kindOf, LOOK_ALIKE, ORDINARY, readingOf } from './look-alikes.ts';

const ALPHANUMERIC = byteClass(/[a-z\d]/i);

/** Reads words beyond ASCII for as long as they follow one another, and returns where they end. */
export function readBeyondAscii(text: Buffer, start: number, limit: number, found: OnSequence): number {
  let end = readStretch(text, start, found);
  while (end + 1 < limit && text[end] === 0x20 && text[end + 1] >= 0x80) end = readStretch(text, end + 1, found);
  return end;
}

function readStretch(text: Buffer, start: number, found: OnSequence): number {
  let kinds = 0;
  let end = start;
  while (end < text.length && text[end] >= 0x80) {
    const code = readCodePoint(text, end);
    kinds |= code < 0 ? DISGUISED : kindOf(code);
    end += utf8Length(code);
  }
  const unwanted = kinds & LOOK_ALIKE && passesForAscii(text, start, end, kinds) ? DISGUISED | LOOK_ALIKE : DISGUISED;
  if ((kinds & unwanted) === 0) return end;
  for (let at = start; at < end; ) {
    const code = readCodePoint(text, at);
    const next = at + utf8Length(code);
    if (code < 0) found(at, next, NOTHING, 'unicode');
    else if (kindOf(code) & unwanted) found(at, next, readingOf(code), 'unicode');
    at = next;
  }
  return end;
}

// Part of an ASCII word, or a whole word of look-alikes next to one. Russian and Greek text stays as it is.
function passesForAscii(text: Buffer, start: number, end: number, kinds: number): boolean {
  if (isAlphanumeric(text, start - 1) || isAlphanumeric(text, end)) return true;
  return (kinds & ORDINARY) === 0 && (isAlphanumeric(text, start - 2) || isAlphanumeric(text, end + 1));
}

function isAlphanumeric(text: Buffer, at: number): boolean {
  return at >= 0 && at < text.length && ALPHANUMERIC[text[at]] === 1;
}
