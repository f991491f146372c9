import type { Span } from '../../json/text.ts';
import { lineAt } from '../key-lines.ts';
import { looksGenerated, looksRandom } from './generated.ts';

const LONGEST_CELL = 200;
const LONGEST_ROW = 2000;
const RULER = /^[ \r|:+=-]+$/;
const BARE_VALUE = /^([ "`]*)([!-~]+?)[ \r"`]*$/;
// A row is cut at the first of these that its heading has. In CSV, a quoted cell may hold commas.
const CELLS: [separator: string, cell: RegExp][] = [
  ['|', /(?<=^|\|)[^|]*/g],
  ['\t', /(?<=^|\t)[^\t]*/g],
  [';', /(?<=^|;)(?:"(?:[^"]|"")*"|[^;]*)/g],
  [',', /(?<=^|,)(?:"(?:[^"]|"")*"|[^,]*)/g],
];
const TUPLE_CELL =
  / *(?:'((?:[^'\\\n]|''|\\.){0,2000})'|"((?:[^"\\\n]|\\.){0,2000})"|[\w.+-]{1,64}(?:\(\))?) *([,)\]])/y;
const FIRST_TUPLE = /[^)\]]{0,410}[)\]]\s{0,8}(?:values|,\s{0,8}"rows": ?\[)\s{0,32}[([]/iy;
const NEXT_TUPLE = /,\s{0,32}[([]/y;

/** A database keeps hashes in a column of passwords, in hex or in padded base64. */
function testFor(text: Buffer, heading: Span): (value: string) => boolean {
  const isForKeys = /key|token/i.test(text.toString('latin1', heading.start, heading.end));
  return isForKeys ? looksRandom : (value) => looksGenerated(value) && !value.endsWith('=');
}

/** The cells under a heading that look like generated passwords. A table is rows of equally many cells, and its first is the heading. */
export function passwordsUnder(text: Buffer, heading: Span): Span[] {
  const first = rowStart(text, heading.start);
  const headings = rowAt(text, first);
  const [, cell] = CELLS.find(([separator]) => headings.includes(separator)) ?? [];
  if (!cell) return [];
  const cellsOf = (row: string) => [...row.matchAll(cell)];
  const columns = cellsOf(headings);
  const column = columns.findLastIndex(({ index }) => index <= heading.start - first);
  if (cellsOf(rowAbove(text, first)).length === columns.length) return [];

  const counts = testFor(text, heading);
  const passwords: Span[] = [];
  for (let start = first + headings.length + 1, row = '', last = ''; start < text.length; start += row.length + 1) {
    [last, row] = [row, rowAt(text, start)];
    if (RULER.test(row) && !RULER.test(last)) continue;
    const cells = cellsOf(row);
    if (cells.length !== columns.length || row.length === LONGEST_ROW) break;
    const { 0: written, index } = cells[column];
    const [, lead = '', value = ''] = (written.length <= LONGEST_CELL && BARE_VALUE.exec(written)) || [];
    const at = start + index + lead.length;
    if (counts(value)) passwords.push({ start: at, end: at + value.length });
  }
  return passwords;
}

/** The same where the headings are a list, and lists of values follow it, as in an INSERT or a query's `rows`. */
export function passwordsInTuples(text: Buffer, heading: Span): Span[] {
  const before = text.toString('latin1', Math.max(0, heading.start - LONGEST_ROW), heading.start);
  const column = before.slice(Math.max(before.lastIndexOf('('), before.lastIndexOf('['))).split(',').length - 1;
  const counts = testFor(text, heading);
  const passwords: Span[] = [];
  // A dump has many statements, so only as much is read as this one turns out to need.
  let rest = '';
  const read = (pattern: RegExp, at: number) => {
    if (rest.length < Math.min(at + 2 * LONGEST_ROW, text.length - heading.end))
      rest = text.toString('latin1', heading.end, heading.end + 2 * at + 3 * LONGEST_ROW);
    pattern.lastIndex = at;
    return pattern.exec(rest);
  };
  for (let at = 0, opener = read(FIRST_TUPLE, at); opener; opener = read(NEXT_TUPLE, at)) {
    at += opener[0].length;
    for (let index = 0, goesOn = true; goesOn; index++) {
      const cell = read(TUPLE_CELL, at);
      if (!cell) return passwords;
      const value = cell[1] ?? cell[2] ?? '';
      const start = heading.end + at + cell[0].indexOf(value);
      if (index === column && counts(value)) passwords.push({ start, end: start + value.length });
      at += cell[0].length;
      goesOn = cell[3] === ',';
    }
  }
  return passwords;
}

function rowAbove(text: Buffer, start: number, skipsRuler = true): string {
  const above = start > 0 ? rowStart(text, start - 1) : 0;
  const row = text.toString('latin1', above, Math.max(above, start - 1));
  return skipsRuler && RULER.test(row) ? rowAbove(text, above, false) : row;
}

const rowStart = (text: Buffer, at: number) => lineAt(text, at, LONGEST_ROW).start;
const rowAt = (text: Buffer, start: number) => text.toString('latin1', start, lineAt(text, start, LONGEST_ROW).end);
