import { isUtf8 } from 'node:buffer';
import { JsonError, readJson } from '../json/reader.ts';
import { firstIndex, type Span } from '../json/text.ts';

const BLOCK_OPENER = /<(?:!--|([a-z][\w-]{0,30})[^<>]{0,80}>)\s*$/i;
const SENTENCE_BREAK = /[.!?]["')\]]?[ \t]|\n/g;
// A blank line, or a line that starts the next item of a list or the next header of a mail.
const PARAGRAPH_END = /(?<![:\s])[ \t]*\r?\n(?=[ \t]*(?:\r?\n|$|[-*•#|]|\d+[.)] |[\w-]+(?: #?\d+)?:[ \t]))/g;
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
  const passages: Span[] = [];
  for (const match of matches) {
    if (match.end <= (passages.at(-1)?.end ?? 0)) continue;
    const inner = strings[firstIndex(strings.length, (index) => strings[index].end >= match.end)];
    const nested = inner !== undefined && inner.start <= match.start;
    const offset = nested ? inner.start : 0;
    // Escaped line breaks count as line breaks, at the same length.
    const scope = nested ? characters.slice(inner.start, inner.end).replace(/\\./gs, unescapeInPlace) : characters;
    const { start, end } = passageIn(scope, match.start - offset, match.end - offset);
    passages.push({ start: start + offset, end: end + offset });
  }
  return passages;
}

function unescapeInPlace(sequence: string): string {
  return sequence === '\\n' ? '\r\n' : sequence;
}

function passageIn(text: string, matchStart: number, matchEnd: number): Span {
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
  const tagEnd = text[matchStart] === '<' ? text.indexOf('>', matchStart) + 1 : 0;
  for (const openerEnd of [sentence, matchStart, Math.min(tagEnd, matchEnd + 1)]) {
    const opener = BLOCK_OPENER.exec(text.slice(floor, openerEnd));
    if (!opener) continue;
    const closer = opener[1] ? `</${opener[1]}>` : '-->';
    const found = text.slice(matchEnd, matchEnd + 16 * LOOK_BACK).indexOf(closer);
    if (found >= 0) return { start: Math.min(sentence, floor + opener.index), end: matchEnd + found + closer.length };
  }
  return undefined;
}

function nestedStrings(text: Buffer): Span[] {
  if (!/^\s*[[{]/.test(text.toString('latin1', 0, 64)) || !isUtf8(text)) return [];
  try {
    const document = readJson(text);
    return document.strings(0).map((node) => {
      const { start, end } = document.sourceSpan(node);
      return { start: start + 1, end: end - 1 };
    });
  } catch (error) {
    if (error instanceof JsonError) return [];
    throw error;
  }
}
