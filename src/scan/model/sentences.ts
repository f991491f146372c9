import { byteClass, KEY_MARK, type Span, VALUE_MARK } from '../../json/text.ts';

const LONGEST = 360;
const LEAD_IN = 200;
const MAY_END = byteClass(/[.!?\n\t|'"]/);
const LOWER_CASE = byteClass(/[a-z\\]/);
const SPACE = byteClass(/[\t\n\r ]/);
const OTHER_STOPS = [...'。！？।؟۔'].map((stop) => Buffer.from(stop));
// By its first byte, the second byte of such a stop.
const SECOND_BYTE = new Int16Array(256).fill(-1);
for (const [first, second] of OTHER_STOPS) SECOND_BYTE[first] = second;

const mayEnd = (text: Buffer, at: number) =>
  MAY_END[text[at]] === 1 || (at + 1 < text.length && SECOND_BYTE[text[at]] === text[at + 1]);

/** The sentences that overlap a span. A field of JSON or a cell of a table is one too. Nothing before `floor` is taken. */
export function sentencesAround(text: Buffer, { start, end }: Span, floor = 0): Span[] {
  const sentences: Span[] = [];
  let from = start;
  while (from > Math.max(floor, start - LONGEST) && !(mayEnd(text, from - 1) && stopLength(text, from - 1) > 0)) from--;
  // Text that runs on is cut so that one piece holds the span's start with room on both sides.
  if (from > floor && from === start - LONGEST) from = start - LEAD_IN;
  while (from < end) {
    while (from < end && (text[from] <= 0x20 || (text[from] & 0xc0) === 0x80)) from++;
    const to = sentenceEnd(text, from);
    if (to > start && to - from > 1) sentences.push({ start: from, end: text[to - 1] <= 0x20 ? to - 1 : to });
    from = to;
  }
  return sentences;
}

export function areInOneString(text: Buffer, first: Span, second: Span): boolean {
  const between = text.subarray(first.end, second.start);
  return !between.includes(KEY_MARK) && !between.includes(VALUE_MARK);
}

function sentenceEnd(text: Buffer, from: number): number {
  const limit = Math.min(text.length, from + LONGEST);
  for (let at = from; at < limit; at++) {
    const length = mayEnd(text, at) ? stopLength(text, at) : 0;
    if (length > 0) return at + length;
  }
  let cut = limit;
  while (cut < text.length && cut > limit - 40 && text[cut] !== 0x20) cut--;
  return cut;
}

/** How many bytes at an offset end a sentence, or 0. */
function stopLength(text: Buffer, at: number): number {
  const byte = text[at];
  const next = at + 1 < text.length ? text[at + 1] : 0x0a;
  if (byte >= 0x80)
    return OTHER_STOPS.find((stop) => stop.every((each, index) => text[at + index] === each))?.length ?? 0;
  if (byte === 0x09) return 1;
  if (byte === 0x7c) return SPACE[next];
  if (byte === 0x0a) return continuesOnNextLine(text, at + 1) ? 0 : 1;
  if (byte === 0x22 || byte === 0x27) return endsOrStartsValue(text, at, next) ? 1 : 0;
  // "e.g. this" goes on.
  return SPACE[next] === 1 && !(at >= 2 && text[at - 2] === 0x2e) ? 1 : 0;
}

function continuesOnNextLine(text: Buffer, from: number): boolean {
  let at = from;
  while (at < text.length && text[at] === 0x20) at++;
  if (at === text.length || LOWER_CASE[text[at]] === 0) return false;
  // A key of YAML starts afresh.
  while (at < text.length && (LOWER_CASE[text[at]] === 1 || text[at] === 0x5f)) at++;
  return at === text.length || text[at] !== 0x3a;
}

function endsOrStartsValue(text: Buffer, at: number, next: number): boolean {
  if (next === 0x3a || next === 0x7d || next === 0x5d) return true;
  if (at >= 3 && text[at - 1] === 0x20 && text[at - 2] === 0x3a) return text[at - 3] === text[at];
  return next === 0x2c && at + 3 < text.length && (text[at + 2] === text[at] || text[at + 3] === text[at]);
}
