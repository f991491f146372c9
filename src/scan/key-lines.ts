import { MARK_LENGTH, type Span, VALUE_MARK } from '../json/text.ts';
import type { Match } from './matches.ts';
import { isGibberish } from './placeholders.ts';

const LINE_FEED = 0x0a;
const LONGEST_LINE = 480;
const FULL_LINE = /(?<![A-Za-z0-9+/])[A-Za-z0-9+/]{60,}={0,2}/g;
// A hash, a path, a ruler or a stand-in.
const NO_KEY = /[a-f0-9]{24}|[a-z]{4}\/[a-z]{3,}\/[a-z]{3,}\/|\/{12}|[xX]{20}/;
// A short last line and a checksum may come before END.
const MOST_LINES_TO_END = 3;
// Whole groups of four, and no word.
const LAST_LINE = /(?<![\w+/])(?![A-Z]?[a-z]+(?![\w+/=]))(?=(?:[A-Za-z0-9+/=]{4})+(?![\w+/=]))[A-Za-z0-9+/]+={0,2}/g;
const FILE_NAME = /^[a-z]{3,}\/|\.[a-z]{1,5}$/;
const NARROWEST_TERMINAL = 60;
const USUAL_WIDTHS = [80, 100, 120, 132, 160, 200];
const REST_OF_A_TOKEN = /^[\w+/.-]{6,}={0,2}(?=["']|\r?$)/;

/** The key that a BEGIN line opens or an END line closes, if there is one. */
export function keyBeside(text: Buffer, edge: Span): Span | undefined {
  const opens = text.toString('latin1', edge.start, edge.end).includes('BEGIN');
  for (let line = edge, left = opens ? 1 : MOST_LINES_TO_END; left > 0; left--) {
    line = opens ? lineAfter(text, line) : lineBefore(text, line);
    const run = fullRunIn(text, line);
    if (run) return wholeKey(text, run);
    if (text.subarray(line.start, line.end).includes('-----')) break;
  }
  return undefined;
}

/** A rule knows only the first line of a token that a terminal has wrapped, or of an encoded key whose lines have prefixes. */
export function withLaterLines(text: Buffer, inOrder: readonly Match[]): Match[] {
  let walked = 0;
  return inOrder.map((match, index) => {
    if (match.rule.kind !== 'secret' || match.end <= walked) return match;
    const isCutOff = match.rule.keyLines && match.via.includes('base64') && !match.text.includes('END ');
    walked = isCutOff ? wholeKey(text, match).end : wrappedEnd(text, match, inOrder.at(index + 1)?.start);
    return walked === match.end ? match : { ...match, end: walked };
  });
}

/**
 * A wrapped token fills its line, and the next is more of the same kind of random text. Any token may end a line, so
 * the line must be as wide as a usual terminal, or as the next.
 */
function wrappedEnd(text: Buffer, match: Match, nextMatch = text.length): number {
  const breaksAt = (at: number) => text[at] === LINE_FEED || (text[at] === 0x0d && text[at + 1] === LINE_FEED);
  let { end } = match;
  if (!breaksAt(end) || match.text.endsWith('=')) return end;
  const width = end - lineAt(text, end).start;
  const cases = (token: string) => [/[a-z]/, /[A-Z]/, /[g-z]/i].map((kind) => kind.test(token)).join();
  for (let filled = width; filled === width && width >= NARROWEST_TERMINAL && breaksAt(end); ) {
    const line = lineAfter(text, { start: end, end });
    const [rest = ''] = REST_OF_A_TOKEN.exec(written(text, line)) ?? [];
    const fits = USUAL_WIDTHS.includes(width) || end > match.end ? rest.length <= width : rest.length === width;
    const isMore = fits && isGibberish(rest) && cases(rest) === cases(match.text.slice(-16));
    if (!isMore || line.start + rest.length > nextMatch || FILE_NAME.test(rest)) break;
    [filled, end] = [rest.length, line.start + rest.length];
  }
  return end;
}

/** From one line of a key to all of them, whatever a log or `git blame` has put before each. */
function wholeKey(text: Buffer, seen: Span): Span {
  let [first, last] = [seen, seen];
  for (let run: Span | undefined = seen; run; run = fullRunIn(text, lineBefore(text, run))) first = run;
  for (let run: Span | undefined = seen; run; run = fullRunIn(text, lineAfter(text, run))) last = run;
  // The short last line starts where the others do, give or take a digit of its number.
  const column = last.start - lineAt(text, last.start).start;
  const next = lineAfter(text, last);
  const short = [...written(text, next).matchAll(LAST_LINE)].find(({ index }) => Math.abs(index - column) <= 1);
  return { start: first.start, end: short ? next.start + short.index + short[0].length : last.end };
}

function fullRunIn(text: Buffer, line: Span): Span | undefined {
  const run = [...written(text, line).matchAll(FULL_LINE)].find(([base64]) => !NO_KEY.test(base64));
  return run ? { start: line.start + run.index, end: line.start + run.index + run[0].length } : undefined;
}

// A line with a key's first or last words ends the walk, so many keys in a row are each walked once.
function written(text: Buffer, { start, end }: Span): string {
  const line = end - start < LONGEST_LINE ? text.toString('latin1', start, end) : '';
  return line.includes('-----') ? '' : line;
}

/** The line round an offset, as far as `reach` on each side. */
export function lineAt(text: Buffer, at: number, reach = LONGEST_LINE): Span {
  let [start, end] = [at, at];
  while (start > 0 && at - start < reach && text[start - 1] !== LINE_FEED) start--;
  while (end < text.length && end - at < reach && text[end] !== LINE_FEED) end++;
  return { start, end };
}

// The lines may be the strings of a list.
function lineBefore(text: Buffer, run: Span): Span {
  const { start } = lineAt(text, run.start);
  return start === 0 ? { start, end: start } : lineAt(text, start - (text[start - 2] === VALUE_MARK ? MARK_LENGTH : 1));
}

function lineAfter(text: Buffer, run: Span): Span {
  const { end } = lineAt(text, run.end);
  return end === text.length
    ? { start: end, end }
    : lineAt(text, end + (text[end + 1] === VALUE_MARK ? MARK_LENGTH : 1));
}
