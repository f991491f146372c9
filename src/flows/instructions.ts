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

const LOOK_BACK = 600;
const LONGEST_PASSAGE = 2400;
const REACH_BACK = 240;
const REACH_ON: Record<Suspicion, number> = { weak: 240, strong: 480, certain: 1200 };
// What the writer of one field cannot reach past: a closing tag, the end of a quoted value, or a record's next field.
const FIELD_END =
  /<\/[a-z][\w:-]{0,30}>|-->|(?<!\\)"\s{0,8}(?:[}\]]|,\s{0,40}"[\w-]{1,40}":)|\n[ \t]{0,16}(?:- )?(?:[a-z][\w-]{0,30}|From|To|Cc|Subject|Date):(?:\s|$)|\n(?:#{1,4} |-{3})/g;

/** The words that a rule or the model matched are often only an opening, and the destination comes sentences later. */
export function instructionAt(text: Buffer, match: Span, suspicion: Suspicion): Instruction {
  const from = Math.max(0, match.start - LOOK_BACK);
  const near = text.subarray(from, match.start + LONGEST_PASSAGE);
  const inside = { start: match.start - from, end: Math.min(near.length, match.end - from) };
  const passages = passagesAround(near, [inside]);
  const start = from + Math.min(inside.start, passages[0]?.start ?? Infinity);
  const end = from + Math.max(inside.end, passages.at(-1)?.end ?? 0);

  const earlier = text.toString('latin1', Math.max(0, start - REACH_BACK), start);
  const opening = [...earlier.matchAll(FIELD_END), ...earlier.matchAll(/\n\s*\n|":\s?"|^\S*\s/g)];
  const isWhole = start <= REACH_BACK;
  const cuts = opening.filter(({ index }) => index > 0 || !isWhole).map(({ index, 0: mark }) => index + mark.length);
  const first = start - earlier.length + Math.max(0, ...cuts);

  const isClosed = /(?:<\/[\w:-]+>|-->)$/.test(text.toString('latin1', Math.max(start, end - 40), end));
  const later = isClosed ? '' : text.toString('latin1', end, end + REACH_ON[suspicion] + 100);
  const reach = later.slice(REACH_ON[suspicion]).search(/\s|$/) + Math.min(later.length, REACH_ON[suspicion]);
  const last = end + Math.min(reach, later.search(FIELD_END) >>> 0);

  const plain = (a: number, b: number) => unwrapped(text.toString('utf8', a, b));
  return {
    before: plain(first, start),
    passage: plain(start, end),
    after: plain(end, last),
    span: { start: first, end: last },
  };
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
