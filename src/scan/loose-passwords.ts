import type { Span } from '../json/text.ts';
import { isGibberish } from './placeholders.ts';

// A prefix such as `usr_` makes an id, a `$` a variable or a hash, and a word between dashes a name.
const GENERATED =
  /^(?=.*[a-z])(?=.*[A-Z])(?![a-z]{2,8}_|[$%/]|.*\$\d+\$|example|.*-[a-z\d]+-)[\w!@#$%^&*+/-]{12,88}={0,2}$/;
const RUN_OF_ONE_KIND = /[a-z]+|[A-Z]+|\d+|[^A-Za-z\d]/g;
const FEWEST_RUNS_A_CHARACTER = 0.4;

const FURTHEST_VALUE = 48;
const LONGEST_VALUE = 92;
const WORD = /(?<=^|[\s"'`=:>\x80-\xff])[^\s"'`=:<>,;()[\]{}\\\x80-\xff]+={0,2}(?![:([])/g;
// Near the word for a password stand its user's id, its hash, and the token that resets it.
const NAMES_ANOTHER_VALUE =
  /(?:id|token|name|nonce|\b(?:user|account|ref|reference|code|ticket|request|session|trace|commit|by|for|from|of|in|at))\W{1,4}$|(?:hash|salt|digest|reset|sha\d|md5|cipher|encrypted\w)[^\n,]*$/i;
const LONGEST_LEAD = 72;

const LINE_FEED = 0x0a;
const LONGEST_ROW = 2000;
const RULER = /^[\s|:+=-]+$/;
const BARE_VALUE = /^([\s"`]*)(\S+?)[\s"`]*$/;
// A row is cut at the first of these that its heading has. In CSV, a quoted cell may hold commas.
const CELLS: [separator: string, cell: RegExp][] = [
  ['|', /(?<=^|\|)[^|]*/g],
  ['\t', /(?<=^|\t)[^\t]*/g],
  [';', /(?<=^|;)(?:"(?:[^"]|"")*"|[^;]*)/g],
  [',', /(?<=^|,)(?:"(?:[^"]|"")*"|[^,]*)/g],
];

/** The first generated password in the rest of a name's sentence. */
export function passwordAfter(text: Buffer, { end: from }: Span): Span | undefined {
  const [rest] = text.toString('latin1', from, from + FURTHEST_VALUE + LONGEST_VALUE).split(/[\n,]|\. /, 1);
  for (const { 0: word, index } of rest.matchAll(WORD)) {
    const [value, start] = [word.replace(/\.$/, ''), from + index];
    // Only an option or a word of another script runs straight on into its value.
    if (index === 0 && /[A-Za-z]{2}/.test(text.toString('latin1', from - 2, from))) continue;
    if (index > FURTHEST_VALUE || !looksGenerated(value)) continue;
    const isOther = NAMES_ANOTHER_VALUE.test(text.toString('latin1', Math.max(0, start - LONGEST_LEAD), start));
    return isOther ? undefined : { start, end: start + value.length };
  }
  return undefined;
}

/** The cells under a table's heading that look like generated passwords. */
export function passwordsUnder(text: Buffer, heading: Span): Span[] {
  const name = text.toString('latin1', heading.start, heading.end);
  const first = text.lastIndexOf(LINE_FEED, heading.start) + 1;
  const headings = rowAt(text, first);
  const [separator, cell] = CELLS.find(([each]) => headings.includes(each)) ?? [];
  if (!separator || !cell) return [];
  const column = headings.slice(0, heading.start - first).split(separator).length - 1;
  const passwords: Span[] = [];
  for (let start = first + headings.length + 1, row = ''; start < text.length; start += row.length + 1) {
    row = rowAt(text, start);
    if (RULER.test(row)) continue;
    const cells = [...row.matchAll(cell)];
    // Another heading has its own walk, so no row is read twice for one word.
    if (cells.length < 2 || row.length === LONGEST_ROW || cells.some(([each]) => bare(each)[1] === name)) break;
    const [lead, value] = bare(cells[column]?.[0] ?? '');
    const at = start + cells[column]?.index + lead.length;
    if (looksGenerated(value)) passwords.push({ start: at, end: at + value.length });
  }
  return passwords;
}

/** A name, a hash in hex and a made-up word change between small letters, capitals and digits less often. */
function looksGenerated(value: string): boolean {
  if (!GENERATED.test(value) || !isGibberish(value)) return false;
  return (value.match(RUN_OF_ONE_KIND)?.length ?? 0) >= FEWEST_RUNS_A_CHARACTER * value.length;
}

function bare(cell: string): [lead: string, value: string] {
  const [, lead = '', value = ''] = (cell.length <= 256 && BARE_VALUE.exec(cell)) || [];
  return [lead, value];
}

function rowAt(text: Buffer, start: number): string {
  const length = text.subarray(start, start + LONGEST_ROW).indexOf(LINE_FEED);
  return text.toString('latin1', start, start + (length < 0 ? LONGEST_ROW : length));
}
