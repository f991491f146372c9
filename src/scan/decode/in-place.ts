import { byteClass, type Span, VALUE_MARK } from '../../json/text.ts';
import { GAP } from '../../regex/squeezed-text.ts';
import { readBeyondAscii } from './characters.ts';
import { type OnSequence, readBackslash, readControl, readEntity, readPercent } from './escape-sequences.ts';
import type { Layer } from './layer.ts';
import { PLAIN, type Survey } from './survey.ts';

/** How much plain text is kept on each side of a disguised character, so that a phrase round it is whole. */
const CONTEXT = 128;
// The gaps of a phrase may be any width, so they do not count.
const COUNTED = byteClass(GAP).map((isGap) => 1 - isGap);
// No match runs into the next value, and copying a long run from there would double the work at each layer.
COUNTED[VALUE_MARK] = CONTEXT;
const TOKEN = byteClass(/[\w+/=.~-]/);

/** Adds to the layer each passage that has escapes, invisible or look-alike characters, with those decoded. */
export function decodeInPlace(survey: Survey, range: Span, layer: Layer): void {
  const { text } = survey;
  let lastEnd = -1;

  const found: OnSequence = (start, end, meaning, disguise) => {
    if (lastEnd < 0) {
      layer.begin(passageStart(text, start, range.start));
    } else if (start - lastEnd > 3 * CONTEXT) {
      const covered = passageEnd(text, lastEnd, start);
      const from = passageStart(text, start, covered);
      if (from > covered) {
        layer.copyTo(covered);
        layer.begin(from);
      }
    }
    layer.copyTo(start);
    layer.decode(start, end, meaning, disguise);
    lastEnd = end;
  };

  for (let at = survey.skip(PLAIN, range.start, range.end); at < range.end; at = survey.skip(PLAIN, at, range.end)) {
    const byte = text[at];
    if (byte >= 0x80) at = readBeyondAscii(text, at, range.end, found);
    else if (byte === 0x5c) at = readBackslash(text, at, found);
    else if (byte === 0x25) at = readPercent(text, at, found);
    else if (byte === 0x26) at = readEntity(text, at, found);
    else at = readControl(text, at, found);
  }
  if (lastEnd >= 0) layer.copyTo(passageEnd(text, lastEnd, range.end));
}

// A passage never starts or ends inside a token, where the cut would look like a word's edge, or inside a character.
function passageStart(text: Buffer, from: number, floor: number): number {
  let at = from;
  for (let left = CONTEXT; left > 0 && at > floor; ) left -= COUNTED[text[--at]];
  while (at > floor && (TOKEN[text[at - 1]] === 1 || (text[at] & 0xc0) === 0x80)) at--;
  return at;
}

function passageEnd(text: Buffer, from: number, ceiling: number): number {
  let at = from;
  for (let left = CONTEXT; left > 0 && at < ceiling; ) left -= COUNTED[text[at++]];
  while (at < ceiling && (TOKEN[text[at]] === 1 || (text[at] & 0xc0) === 0x80)) at++;
  return at;
}
