import type { Location } from '../guard/findings.ts';
import type { JsonDocument } from '../json/document.ts';
import { applySplices } from '../json/splice.ts';
import { firstIndex, type Span } from '../json/text.ts';

export interface Excerpt {
  /** Counted within the string that holds the finding. */
  readonly line: number;
  readonly before: string;
  readonly match: string;
  readonly after: string;
}

const CONTEXT = 60;
const LONGEST_MATCH = 240;
const MASK = '[masked]';

/** Shows findings in their context. `secrets` are the spans of the document's text that may not be shown. */
export function excerpter(document: JsonDocument, secrets: readonly Span[]): (location: Location) => Excerpt {
  const { text } = document;
  const lineFeeds: number[] = [];
  for (let at = text.indexOf(0x0a); at >= 0; at = text.indexOf(0x0a, at + 1)) lineFeeds.push(at);
  const linesBefore = (offset: number) => firstIndex(lineFeeds.length, (index) => lineFeeds[index] >= offset);

  const show = (from: number, to: number) => {
    const masks = secrets
      .filter(({ start, end }) => start < to && end > from)
      .map(({ start, end }) => ({ start: Math.max(start, from) - from, end: Math.min(end, to) - from, text: MASK }));
    return applySplices(text.subarray(from, to), masks)
      .toString()
      .replace(/^\ufffd+|\ufffd+$/g, '');
  };

  return ({ node, start, end }) => {
    const [first, last] = [linesBefore(start), linesBefore(end)];
    const from = Math.max(document.textStart(node), start - CONTEXT, (lineFeeds[first - 1] ?? -1) + 1);
    const to = Math.min(document.textEnd(node), end + CONTEXT, lineFeeds[last] ?? text.length);
    const shown = show(start, Math.min(end, start + LONGEST_MATCH));
    return {
      line: first - linesBefore(document.textStart(node)) + 1,
      before: show(from, start),
      match: end - start > LONGEST_MATCH && shown !== MASK ? `${shown}…` : shown,
      after: show(end, to).replace(/\r$/, ''),
    };
  };
}
