import { byteClass, type Span } from '../../json/text.ts';
import { readBeyondAscii } from './characters.ts';
import { type OnSequence, readBackslash, readControl, readEntity, readPercent } from './escape-sequences.ts';
import type { Layer } from './layer.ts';
import { PLAIN, type Survey } from './survey.ts';

/** How much plain text is kept on each side of a disguised character, so that a phrase round it is whole. */
const CONTEXT = 160;
const TOKEN = byteClass(/[\w+/=.~\x80-\xbf-]/);

/** Adds to the layer each passage that has escapes, invisible or look-alike characters, with those decoded. */
export function decodeInPlace(survey: Survey, range: Span, layer: Layer): void {
  const { text } = survey;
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

  for (let at = survey.skip(PLAIN, range.start, range.end); at < range.end; at = survey.skip(PLAIN, at, range.end)) {
    const byte = text[at];
    if (byte >= 0x80) at = readBeyondAscii(text, at, found);
    else if (byte === 0x5c) at = readBackslash(text, at, found);
    else if (byte === 0x25) at = readPercent(text, at, found);
    else if (byte === 0x26) at = readEntity(text, at, found);
    else at = readControl(text, at, found);
  }
  if (lastEnd >= 0) finishPassage();
}
