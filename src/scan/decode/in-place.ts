import { byteClass, KEY_MARK, type Span, VALUE_MARK } from '../../json/text.ts';
import { readBeyondAscii } from './characters.ts';
import { type OnSequence, readBackslash, readControl, readEntity, readPercent } from './escape-sequences.ts';
import type { Layer } from './layer.ts';

/** How much plain text is kept on each side of a disguised character, so that a phrase round it is whole. */
const CONTEXT = 256;
const TOKEN = byteClass(/[\w+/=.~\x80-\xbf-]/);
const OPENS_SEQUENCE = byteClass(/[%&\\]|[^\t\n\r -~]/);
OPENS_SEQUENCE[KEY_MARK] = 0;
OPENS_SEQUENCE[VALUE_MARK] = 0;

/** Adds to the layer each passage that has escapes, invisible or look-alike characters, with those decoded. */
export function decodeInPlace(layer: Layer, range: Span): void {
  const text = layer.parent;
  let lastEnd = -1;
  let covered = range.start;

  const finishPassage = () => {
    covered = Math.min(range.end, lastEnd + CONTEXT);
    while (covered < range.end && TOKEN[text[covered]] === 1) covered++;
    covered = Math.max(covered, lastEnd);
    layer.copyTo(covered);
  };

  const found: OnSequence = (start, end, meaning, disguise) => {
    // A passage never starts or ends inside a token, where the cut would look like a word's edge.
    const floor = lastEnd < 0 ? range.start : lastEnd + CONTEXT;
    let from = start - CONTEXT;
    while (from > floor && TOKEN[text[from - 1]] === 1) from--;
    if (lastEnd < 0 || from > floor) {
      if (lastEnd >= 0) finishPassage();
      layer.begin(Math.max(from, covered));
    }
    layer.copyTo(start);
    layer.decode(start, end, meaning, disguise);
    lastEnd = end;
  };

  for (let at = nextOpener(text, range.start, range.end); at < range.end; at = nextOpener(text, at, range.end)) {
    const byte = text[at];
    if (byte >= 0x80) at = readBeyondAscii(text, at, found);
    else if (byte === 0x5c) at = readBackslash(text, at, found);
    else if (byte === 0x25) at = readPercent(text, at, found);
    else if (byte === 0x26) at = readEntity(text, at, found);
    else at = readControl(text, at, found);
  }
  if (lastEnd >= 0) finishPassage();
}

function nextOpener(text: Buffer, from: number, end: number): number {
  const opens = OPENS_SEQUENCE;
  let at = from;
  while (at + 4 <= end && (opens[text[at]] | opens[text[at + 1]] | opens[text[at + 2]] | opens[text[at + 3]]) === 0)
    at += 4;
  while (at < end && opens[text[at]] === 0) at++;
  return at;
}
