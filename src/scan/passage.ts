import { isUtf8 } from 'node:buffer';
import { JsonError, readJson } from '../json/reader.ts';
import { firstIndex, type Span } from '../json/text.ts';

const BLOCK_OPENER = /<(?:!--|([a-z][\w-]{0,30})[^<>]{0,80}>)\s*$/i;
const SENTENCE_BREAK = /[.!?]["')\]]?[ \t]|\n/g;
// A rule may match the end of the sentence before, to know that its phrase starts one.
const LEADING_BREAK = /^[.!?]["')\]]?[\t-\r ]+(?=[^\t-\r ])/;
// A blank line, or a line that starts the next item of a list or the next header of a mail.
const PARAGRAPH_END = /(?<![:\t-\r ])[ \t]*\r?\n(?=[ \t]*(?:\r?\n|$|[-*•#|]|\d+[.)] |[\w-]+(?: #?\d+)?:[ \t]))/g;
const LOOK_BACK = 600;

/**
 * The passages round the given matches, which are in text order. An injection's order follows its opening words, so a
 * passage runs from the start of the sentence to the end of the paragraph, or is the whole tag or comment round it.
 * Text that is itself JSON stays valid: a passage ends with the string that it is in.
 */
export function passagesAround(text: Buffer, matches: readonly Span[]): Span[] {
  // One character a byte, so that offsets carry over. No break falls inside a UTF-8 character.
  const characters = text.toString('latin1');
  const strings = nestedStrings(text);
  const scopes = new Map<Span, string>();
  const passages: Span[] = [];
  for (const match of matches) {
    if (match.end <= (passages.at(-1)?.end ?? 0)) continue;
    const touched = strings.slice(
      firstIndex(strings.length, (index) => strings[index].end > match.start),
      firstIndex(strings.length, (index) => strings[index].start >= match.end),
    );
    if (touched.length === 0) passages.push(passageIn(characters, match.start, match.end));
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

// At the same length: an escaped line break becomes a line break, and the rest of any other escape becomes NULs.
function markEscape(sequence: string): string {
  return sequence === '\\n' ? '\r\n' : '\\'.padEnd(sequence.length, '\0');
}

function passageInString(scope: string, matchStart: number, matchEnd: number): Span {
  const isInsideEscape = (at: number) => scope[at] === '\0' || scope[at] === '\n';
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
  const sentence = lastBreak ? floor + lastBreak.index + lastBreak[0].length : floor === 0 ? 0 : matchStart;
  const block = blockAround(text, floor, sentence, matchStart, matchEnd);
  if (block) return block;
  PARAGRAPH_END.lastIndex = matchEnd;
  return { start: sentence, end: PARAGRAPH_END.exec(text)?.index ?? text.length };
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
function nestedStrings(text: Buffer): Span[] {
  if (!/^\s*[[{]/.test(text.toString('latin1', 0, 64)) || !isUtf8(text)) return [];
  try {
    const document = readJson(text);
    const strings: Span[] = [];
    for (let node = 0; node < document.size; node++) {
      const { start, end } = document.sourceSpan(node);
      if (document.type(node) === 'string' && end - start > 2) strings.push({ start: start + 1, end: end - 1 });
    }
    return strings;
  } catch (error) {
    if (error instanceof JsonError) return [];
    throw error;
  }
}
