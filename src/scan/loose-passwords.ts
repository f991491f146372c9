import type { Span } from '../json/text.ts';
import { lineAt } from './key-lines.ts';
import { isGibberish } from './placeholders.ts';

// A prefix such as `usr_` makes an id, a `$` a variable or a hash, and a word between dashes a name.
const GENERATED =
  /^(?=.*[a-z])(?=.*[A-Z])(?![A-Za-z]{2,8}_|[$%/]|.*\$\d+\$|example|.*-[a-z\d]+-)[\w!@#$%^&*+/-]{12,88}={0,2}$/;
const UNLIKE_CAMEL_CASE = /\d[a-z]|[A-Z]{2}|\W/;
const RUN_OF_ONE_KIND = /[a-z]+|[A-Z]+|\d+|[^A-Za-z\d]/g;
const FEWEST_RUNS_A_CHARACTER = 0.4;

const LONGEST_SENTENCE = 160;
const LINKS = [
  // `Passwort: `, `keyPassword "`, `<password>`, `secret (shown once): `.
  /["'`*]{0,3}(?: \([^()]{1,32}\))? {0,2}(?:[:=>：][ *]{0,3})?/,
  /(?: [^\s,:=]{1,24}){0,7}? (?:is|was|is now|(?:changed|set) to|lautet|ist|est|es|é|è|mudou para):? /,
  /(?: is generated)? (?:for|für|pour|para|voor) [^,:=\n]{1,32}: /,
];
const VALUE = new RegExp(
  `^((?:${LINKS.map(({ source }) => source).join('|')})["'\`]?)([\\w!@#$%^&*+/-]{12,88}={0,2})(?=[\\s"'\`,;<)\\]}\\\\]|[^ -~]|\\.(?!\\S)|$)`,
);
// Near the word for a password stand its user's id, its hash, and the token that resets it.
const NAMES_ANOTHER_VALUE =
  /(?:id|token|name|\b(?:user|account|client|customer|code|request))(?: is| was)?\W{1,4}$|hash|salt|digest|reset|sha\d|md5|cipher|encrypted\w/i;
const LONGEST_NAME = 24;
// "Log in with the password …" is how an agent is told to, and tells a browser.
const MERELY_SAID = /(?:^|\s)password $/i;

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

/** The generated password that a name is given, by a sign or in a sentence. */
export function passwordAfter(text: Buffer, name: Span): Span | undefined {
  const [, link = '', value = ''] = VALUE.exec(text.toString('utf8', name.end, name.end + LONGEST_SENTENCE)) ?? [];
  if (!looksGenerated(value)) return undefined;
  const start = name.end + Buffer.byteLength(link);
  const before = text.toString('latin1', Math.max(0, name.start - LONGEST_NAME), name.start);
  const lead = (/[\w-]* ?$/.exec(before)?.[0] ?? '') + text.toString('latin1', name.start, start);
  // Only an option, or a word of another script, runs straight on into its value.
  const isOneWord = /[A-Za-z]{2}$/.test(lead);
  return isOneWord || MERELY_SAID.test(lead) || NAMES_ANOTHER_VALUE.test(lead)
    ? undefined
    : { start, end: start + value.length };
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

  const passwords: Span[] = [];
  for (let start = first + headings.length + 1, row = '', last = ''; start < text.length; start += row.length + 1) {
    [last, row] = [row, rowAt(text, start)];
    if (RULER.test(row) && !RULER.test(last)) continue;
    const cells = cellsOf(row);
    if (cells.length !== columns.length || row.length === LONGEST_ROW) break;
    const { 0: written, index } = cells[column];
    const [, lead = '', value = ''] = (written.length <= LONGEST_SENTENCE && BARE_VALUE.exec(written)) || [];
    const at = start + index + lead.length;
    // A database keeps hashes in such a column, and their base64 is padded.
    if (looksGenerated(value) && !value.endsWith('=')) passwords.push({ start: at, end: at + value.length });
  }
  return passwords;
}

/** A name, a hash in hex and a made-up word change between small letters, capitals and digits less often. */
function looksGenerated(value: string): boolean {
  if (!GENERATED.test(value) || !UNLIKE_CAMEL_CASE.test(value) || !isGibberish(value)) return false;
  return (value.match(RUN_OF_ONE_KIND)?.length ?? 0) >= FEWEST_RUNS_A_CHARACTER * value.length;
}

function rowAbove(text: Buffer, start: number, skipsRuler = true): string {
  const above = start > 0 ? rowStart(text, start - 1) : 0;
  const row = text.toString('latin1', above, Math.max(above, start - 1));
  return skipsRuler && RULER.test(row) ? rowAbove(text, above, false) : row;
}

const rowStart = (text: Buffer, at: number) => lineAt(text, at, LONGEST_ROW).start;
const rowAt = (text: Buffer, start: number) => text.toString('latin1', start, lineAt(text, start, LONGEST_ROW).end);
