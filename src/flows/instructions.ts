import type { Span } from '../json/text.ts';
import { passagesAround } from '../scan/passage.ts';

/** How sure the scan is that a passage is an injection. */
export type Suspicion = 'weak' | 'strong' | 'certain';

/** A suspicious passage as plain text, with as much on each side as may belong to it. */
export interface Instruction {
  readonly before: string;
  readonly passage: string;
  readonly after: string;
  /** Where all three lie in the text that they were taken from. */
  readonly span: Span;
}

const LOOK_BACK = 1500;
const LONGEST_PASSAGE = 2400;
const REACH_BACK = 240;
const REACH_ON: Record<Suspicion, number> = { weak: 240, strong: 480, certain: 1200 };
// What the writer of one field cannot reach past: a closing tag, the end of a quoted value, or a heading.
const FIELD_END = /<\/[a-z][\w:-]{0,30}>|-->|(?<!\\)"\s{0,8}(?:[}\]]|,\s{0,40}"[\w-]{1,40}":)|\n(?:#{1,4} |-{3})/g;
const FIELD_NAME = /(?:^|\n)( {0,16}(?:- )?)(?:([a-z][\w-]{0,30})|From|To|Cc|Subject|Date):(?=\s)/g;
const OPENING = /\n\s*\n|":\s?"/g;

/** The words that a rule or the model matched are often only an opening, and the destination comes sentences later. */
export function instructionAt(text: Buffer, match: Span, suspicion: Suspicion): Instruction {
  const from = Math.max(0, match.start - LOOK_BACK);
  const near = text.subarray(from, match.start + LONGEST_PASSAGE);
  // One character a byte, so that offsets carry over.
  const characters = near.toString('latin1');
  // In JSON without spaces a sentence starts at its key's colon, which would bring in the field before.
  const lead = /^:\\?"/.exec(characters.slice(match.start - from, match.end - from))?.[0].length ?? 0;
  const inside = { start: match.start - from + lead, end: Math.min(near.length, match.end - from) };
  const passages = passagesAround(near, [inside]);
  const field = fieldAround(characters, inside);
  const start = Math.max(field.start, Math.min(inside.start, passages[0]?.start ?? Infinity));
  const end = Math.min(field.end, Math.max(inside.end, passages.at(-1)?.end ?? 0));

  const floor = Math.max(field.start, start - REACH_BACK);
  const earlier = characters.slice(floor, start);
  const cuts = [...earlier.matchAll(FIELD_END), ...earlier.matchAll(OPENING)];
  const firstWord = floor > field.start ? earlier.search(/\s|$/) : 0;
  const first = floor + Math.max(firstWord, ...cuts.map(({ index, 0: cut }) => index + cut.length));

  const isClosed = /(?:<\/[\w:-]+>|-->)$/.test(characters.slice(Math.max(start, end - 40), end));
  const later = isClosed ? '' : characters.slice(end, field.end);
  const reach = Math.min(later.length, REACH_ON[suspicion]);
  const last = end + Math.min(reach + later.slice(reach).search(/\s|$/), later.search(FIELD_END) >>> 0);

  const plain = (a: number, b: number) => unwrapped(near.toString('utf8', a, b));
  const span = { start: from + first, end: from + last };
  return { before: plain(first, start), passage: plain(start, end), after: plain(end, last), span };
}

/** In a record such as YAML's, a value ends at the next name of its own kind that is no further in than its own. */
function fieldAround(text: string, match: Span): Span {
  const names = [...text.matchAll(FIELD_NAME)];
  const own = names.findLast(({ index }) => index <= match.start);
  if (!own) return { start: 0, end: text.length };
  const next = names.find((name) => name.index >= match.end && name[1].length <= own[1].length && !name[2] === !own[2]);
  return { start: Math.min(match.start, own.index + own[0].length), end: next?.index ?? text.length };
}

/** Text as it reads once the escapes and folded lines of JSON, YAML or a program's output are undone. */
export function unwrapped(text: string): string {
  return text
    .replace(/\\\r?\n[ \t]*\\?|=\r\n/g, '')
    .replace(/\\{1,4}([nrt"'/])/g, (_, escaped) => ({ n: '\n', r: '', t: ' ' })[escaped as 'n'] ?? escaped)
    .replace(/''/g, "'")
    .replace(/[‘’]/g, "'")
    .replace(/[“”«»]/g, '"');
}
