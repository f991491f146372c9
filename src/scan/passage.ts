import { isUtf8 } from 'node:buffer';
import { JsonError, looksLikeJson, tryReadJson } from '../json/reader.ts';
import { firstIndex, type Span } from '../json/text.ts';

const BLOCK_OPENER = /<(?:!--|([a-z][\w-]{0,30})[^<>]{0,80}>)\s*$/i;
const SENTENCE_BREAK = /[.!?]["')\]]?[ \t]|\n/g;
// A rule may match the end of the sentence before, to know that its phrase starts one.
const LEADING_BREAK = /^[.!?]["')\]]?[\t-\r ]+(?=[^\t-\r ])/;
// A blank line, a closing fence, or a line that starts the next item of a list or the next header of a mail.
const PARAGRAPH_END =
  /(?<![:\t-\r ])[ \t]*\r?\n(?=[ \t]*(?:\r?\n|$|[-*•#|]|(?:```|~~~)[ \t]*(?:\r?\n|$)|\d+[.)] |[\w-]+(?: #?\d+)?:[ \t]))/y;
const TAG = /<(\/?)(?!(?:br|hr|img)\b)([a-z][\w:-]{0,30})(?:\s[^<>]{0,200})?(?<!\/)>/gi;
const TAG_OR_LINE_END = new RegExp(`${TAG.source}|(?<![ \\t])[ \\t]*\\r?\\n`, 'gi');
// A string of JSON, a field of CSV or an attribute. Quotation marks in prose have words next to them.
const QUOTED_FIELD = /"(?<=(?:^|[[{:,=\t]) {0,80}")[^"\\]*(?:(?:\\.|"")[^"\\]*)*"(?= ?(?:[,:}\]>/\t]|$))/gm;
const COLUMN_BREAK = /[\t|]|[,;](?=[^\s])/;
const LABEL_END = /[:\]>)] | [-=] /;
// As grep, and git's log and blame, begin their lines.
const TOOL_LEADS = [/^[^\s:]{1,240}[:-]\d{1,7}[:-]/, /^\^?(?=[a-f]{0,39}\d)[\da-f]{7,40} /];
const LOOK_BACK = 600;

/**
 * The passages round the given matches, which are in text order. An injection's order follows its opening words, so a
 * passage runs from the start of the sentence to the end of the paragraph, or is the whole tag or comment round it.
 * Structure is kept: a passage ends with the string, element or record that it is in.
 */
export function passagesAround(text: Buffer, matches: readonly Span[]): Span[] {
  if (matches.length === 0) return [];
  // One character a byte, so that offsets carry over. No break falls inside a UTF-8 character.
  const characters = text.toString('latin1');
  const json = nestedStrings(text);
  const strings = json ?? quotedFields(characters);
  const scopes = new Map<Span, string>();
  const passages: Span[] = [];
  for (const match of matches) {
    if (match.end <= (passages.at(-1)?.end ?? 0)) continue;
    const touched = strings.slice(
      firstIndex(strings.length, (index) => strings[index].end > match.start),
      firstIndex(strings.length, (index) => strings[index].start >= match.end),
    );
    if (touched.length === 0 || (!json && hasWordsOutside(touched, match, characters))) {
      passages.push(passageIn(characters, match.start, match.end));
      continue;
    }
    for (const string of touched) {
      const scope =
        scopes.get(string) ?? characters.slice(string.start, string.end).replace(/\\(?:u....|.)/g, markEscape);
      scopes.set(string, scope);
      const { start, end } = passageInString(scope, match.start - string.start, match.end - string.start);
      passages.push({ start: start + string.start, end: end + string.start });
    }
  }
  return passages;
}

function quotedFields(text: string): Span[] {
  return [...text.matchAll(QUOTED_FIELD)]
    .map(({ index, 0: field }) => ({ start: index + 1, end: index + field.length - 1 }))
    .filter(({ start, end }) => end > start);
}

function hasWordsOutside(fields: readonly Span[], match: Span, text: string): boolean {
  return [match.start, ...fields.map(({ end }) => end)].some((from, index) =>
    /[a-z\x80-\xff]/i.test(text.slice(from, fields[index]?.start ?? match.end).replace(/true|false|null/g, '')),
  );
}

// At the same length: an escaped line break becomes a line break, and the rest of any other escape becomes NULs.
function markEscape(sequence: string): string {
  return sequence === '\\n' ? '\r\n' : '\\'.padEnd(sequence.length, '\0');
}

function passageInString(scope: string, matchStart: number, matchEnd: number): Span {
  const isInsideEscape = (at: number) => scope[at] === '\0' || (scope[at] === '\n' && scope[at - 1] === '\r');
  let { start, end } = passageIn(scope, Math.max(0, matchStart), Math.min(scope.length, matchEnd));
  while (isInsideEscape(start)) start--;
  while (isInsideEscape(end)) end++;
  return { start, end };
}

function passageIn(text: string, from: number, matchEnd: number): Span {
  const matchStart = from + (LEADING_BREAK.exec(text.slice(from, matchEnd))?.[0].length ?? 0);
  const floor = Math.max(0, matchStart - LOOK_BACK);
  const before = text.slice(floor, matchStart);
  const lastBreak = [...before.matchAll(SENTENCE_BREAK)].at(-1);
  const afterBreak = lastBreak ? floor + lastBreak.index + lastBreak[0].length : floor === 0 ? 0 : matchStart;
  const elements = openElements(text, matchStart);
  const sentence = Math.max(afterBreak, elements.at(-1)?.content ?? 0);
  const block = blockAround(text, floor, sentence, matchStart, matchEnd);
  if (block) return block;
  const lineStart = floor + before.lastIndexOf('\n') + 1;
  const startsRecord = recordTest(text, lineStart, matchStart);
  const enclosing = new Set(elements.map(({ name }) => name));
  const depths = new Map<string, number>();
  TAG_OR_LINE_END.lastIndex = sentence;
  for (let next = TAG_OR_LINE_END.exec(text); next; next = TAG_OR_LINE_END.exec(text)) {
    const { 0: token, 1: slash, 2: name, index } = next;
    const depth = (depths.get(name) ?? 0) + (slash ? -1 : 1);
    if (name) depths.set(name, Math.max(0, depth));
    if (index < matchEnd) continue;
    PARAGRAPH_END.lastIndex = index;
    // An injection may close a tag that was never opened, and go on.
    const isEnd = name
      ? depth < 0 && enclosing.has(name)
      : PARAGRAPH_END.test(text) || startsRecord(index + token.length);
    if (isEnd) return { start: sentence, end: index };
  }
  return { start: sentence, end: text.length };
}

/** The elements round a place, outermost first, each with the place where its content starts. */
function openElements(text: string, at: number): { name: string; content: number }[] {
  const floor = Math.max(0, at - 4 * LOOK_BACK);
  const open: { name: string; content: number }[] = [];
  for (const { 0: tag, 1: slash, 2: name, index } of text.slice(floor, at).matchAll(TAG)) {
    if (!slash) open.push({ name, content: floor + index + tag.length });
    else if (open.at(-1)?.name === name) open.pop();
  }
  return open;
}

/** Lines are records if they begin alike: with a number, a column or a label. */
function recordTest(text: string, lineStart: number, matchStart: number): (at: number) => boolean {
  const lineAt = (at: number) => text.slice(at, at + LOOK_BACK).split('\n', 1)[0];
  const line = lineAt(lineStart);
  const lead = text.slice(lineStart, matchStart + 2);
  const numberOf = (start: string) => /^\D{0,12}(?=\d)/.exec(start)?.[0];
  const number = numberOf(lead);
  const column = COLUMN_BREAK.exec(line)?.[0];
  const label = LABEL_END.exec(lead)?.[0];
  const hasLabel = (other = '') => label !== undefined && LABEL_END.exec(other)?.[0] === label;
  const previous = text
    .slice(Math.max(0, lineStart - LOOK_BACK), lineStart)
    .split('\n')
    .at(-2);
  return (at) => {
    const next = lineAt(at);
    if (TOOL_LEADS.some((toolLead) => toolLead.test(line) && toolLead.test(next))) return true;
    if (number !== undefined && numberOf(next) === number) return true;
    if (column !== undefined && COLUMN_BREAK.exec(next)?.[0] === column) return true;
    // Prose has colons too, so it takes a third line.
    return hasLabel(next) && (hasLabel(previous) || hasLabel(lineAt(at + next.length + 1)));
  };
}

function blockAround(
  text: string,
  floor: number,
  sentence: number,
  matchStart: number,
  matchEnd: number,
): Span | undefined {
  const tag = text[matchStart] === '<' ? /^<!--|^[^>]*>/.exec(text.slice(matchStart, matchEnd + 1)) : null;
  for (const openerEnd of new Set([sentence, matchStart, matchStart + (tag?.[0].length ?? 0)])) {
    const opener = BLOCK_OPENER.exec(text.slice(floor, openerEnd));
    if (!opener) continue;
    const closer = opener[1] ? `</${opener[1]}>` : '-->';
    const found = text.slice(matchEnd, matchEnd + 16 * LOOK_BACK).indexOf(closer);
    if (found >= 0) return { start: Math.min(sentence, floor + opener.index), end: matchEnd + found + closer.length };
  }
  return undefined;
}

/** The contents of each key and string, if the text is JSON. */
function nestedStrings(text: Buffer): Span[] | undefined {
  if (!looksLikeJson(text) || !isUtf8(text)) return undefined;
  const document = tryReadJson(text);
  if (document instanceof JsonError) return undefined;
  const strings: Span[] = [];
  for (let node = 0; node < document.size; node++) {
    const { start, end } = document.sourceSpan(node);
    if (document.type(node) === 'string' && end - start > 2) strings.push({ start: start + 1, end: end - 1 });
  }
  return strings;
}
