import { KEY_MARK, type Span, VALUE_MARK } from '../../json/text.ts';
import { looksRandom, mayBeCode } from './generated.ts';

// Every language and format has its own way from a name to its value, but all are made of a few kinds of piece.

const REACH = 900;
const LONGEST_LEAD = 96;
const MOST_PIECES = 32;
const SHORTEST_TOKEN = 16;

const END_OF_NAME =
  /(?:[_. -]?v?\d{1,2}(?!\w)|[_.-]?(?:b64|base(?:64)?|hex|value|string|text|prod(?:uction)?|live|fallbacks)){0,2}(?![\w/-])/iy;
const NAMES_SOMETHING_ELSE =
  /(?:pub|public|publishable|hash(?:ed)?|checksum|digest|sha\d*|md5|encrypted|existing|forgot|reset|[cx]srf|boarding)(?:[_./ -](?:[a-z]+[_.-])?)?$|\d{12}:$/i;
// Signed links and those to meetings are made to be passed on.
const IN_A_LINK = /(?:[?&]|&amp;)[\w.-]{0,40}$/;
const IS_ALSO_A_WORD = /(?:\w pass|- PASS)$/;
// A card's authorization.
const NAMES_AN_ID = /authorization\W{1,6}[a-z]{2,8}_/;
// After a list's, a comment's or a diff's sign, or what a reader or grep puts before a line.
const STARTS_ITS_LINE =
  /(?:^|\n)(?:[\w./-]{1,80}:)?[ \t\d:|#+\x80-\xff-]{0,80}(?:(?:export|ENV|set|option|\w{1,16}_header) )?$/;
const IS_AN_ARGUMENT = /\(\s?["']$/;

/** What may come next: a value in quotes, one with or without, or first a word that says that a value follows. */
type Next = 'quoted' | 'any' | 'label';

const mark = (byte: number) => `\\n${String.fromCharCode(byte)}\\n`;
const NEXT_ITEM = new RegExp(`,|${mark(VALUE_MARK)}`, 'y');

/** The first that fits is taken. */
const PIECES: [pattern: RegExp, then: (next: Next) => Next][] = [
  [/[!=]==?|(?<=[=([]|=>) ?\r?\n(?=\s{0,80}["'])/y, (next) => (next === 'label' ? next : 'quoted')],
  [new RegExp(`=>|:[=-]?|=|${mark(KEY_MARK)}|[|>]-?\\r?\\n`, 'y'), (next) => (next === 'label' ? next : 'any')],
  [NEXT_ITEM, () => 'label'],
  [/\r?\n(?=[\s"]{1,80}(?:value|default|type|sensitive|description)\b)/y, () => 'label'],
  [/"?(?:type|sensitive|description|nullable|enabled)"?\s{0,32}[:=] ?(?:"[^"\n]{0,200}"|\w{1,16})/y, () => 'label'],
  [/(?:(?:env)?default(?:_?value)?|(?:parameter)?value)\b|\|\||\?[?:]|or |--body\b/iy, () => 'quoted'],
  [/<\/key>\s{0,32}<string>|">(?=[^<]{12,512}<\/)|" \[ref=\w{1,12}\]: /y, () => 'any'],
  [/[({["'`]/y, (next) => (next === 'label' ? next : 'quoted')],
  [
    /(?:&?str|String|string(?:\(\d{1,4}\))?|SecretStr|byte|Buffer\.from|Encoding\.UTF8\.GetBytes|b|process\.env\.\w{1,64})\b|(?:Bearer|Basic|Token) |[ \t]{1,80}|[*)}\]]/y,
    (next) => next,
  ],
];

const QUOTED = /(?<=\W|\bb)(["'`])(?:Bearer |Basic |Token )?((?:(?!\1)[!-[\]-~]){12,512})\1(?!:)/y;
const NEXT_SETTING = /;[\w ]{1,40}=|[&,](?:[A-Z]?[a-z]{2}|[A-Z]{3})[A-Za-z_.]{0,32}[= ]|<(?:\/[a-z]{1,8}>|br\b)/.source;
const REST_OF_LINE = new RegExp(`(?:(?!${NEXT_SETTING}|[,;](?![!-~]))[!#-&(-[\\]-_a-~]){12,512}`, 'y');
const COMMIT = /^[\da-f]{40}$/;
const WORD = /[\w!@#$%^*+/=.~|-]{12,512}(?<!\.)/y;

/** The random value that a secret's name is given, in code or in settings. */
export function settingAfter(text: Buffer, name: Span): Span | undefined {
  const rest = text.toString('latin1', name.end, name.end + REACH);
  const suffix = matchAt(END_OF_NAME, rest, 0)?.[0];
  if (suffix === undefined) return undefined;
  const from = Math.max(0, name.start - LONGEST_LEAD);
  const upToName = text.toString('latin1', from, name.end);
  const value = valueIn(rest, suffix.length, upToName);
  if (!value || NAMES_SOMETHING_ELSE.test(upToName.slice(0, name.start - from))) return undefined;
  // Manuals make tokens up by hitting a few keys.
  if (value.end - value.start < SHORTEST_TOKEN && /token|key|authorization/i.test(upToName.slice(name.start - from)))
    return undefined;
  if (
    IN_A_LINK.test(upToName) ||
    IS_ALSO_A_WORD.test(upToName) ||
    NAMES_AN_ID.test(upToName.slice(-14) + rest.slice(0, 16))
  )
    return undefined;
  return { start: name.end + value.start, end: name.end + value.end };
}

function valueIn(rest: string, nameEnd: number, upToName: string): Span | undefined {
  let wholeName = upToName.length;
  while (wholeName > 0 && /[\w.-]/.test(upToName[wholeName - 1])) wholeName--;
  const lead = upToName.slice(0, wholeName);
  const isOption = upToName[wholeName] === '-';

  let next: Next = 'quoted';
  for (let at = nameEnd, pieces = 0; pieces < MOST_PIECES; pieces++) {
    const link = rest.slice(nameEnd, at);
    // With no sign between them, the two are a sentence, unless they make up a directive or an option.
    const isSpaced = pieces === 1 && link.trim() === '';
    const isDirective = isSpaced && (isOption || STARTS_ITS_LINE.test(lead));
    const hasItsLine = () => !isOption && !link.endsWith(':-') && (link.includes('\n') || STARTS_ITS_LINE.test(lead));
    const value =
      (next !== 'label' && isSpaced === isDirective && quotedAt(rest, at)) ||
      ((next === 'any' || isDirective) && bareAt(rest, at, hasItsLine));
    if (value) return value;

    const piece = PIECES.find(([pattern]) => matchAt(pattern, rest, at));
    if (!piece) return undefined;
    const [pattern, then] = piece;
    const isNextArgument = pattern === NEXT_ITEM && pieces <= 1 && (isOption || IS_AN_ARGUMENT.test(lead));
    next = isNextArgument ? 'quoted' : then(next);
    at = pattern.lastIndex;
  }
  return undefined;
}

function quotedAt(text: string, at: number): Span | undefined {
  const { 0: whole = '', 2: value = '' } = matchAt(QUOTED, text, at) ?? [];
  const end = at + whole.length - 1;
  return looksRandom(value) ? { start: end - value.length, end } : undefined;
}

/** A value with a line to itself may hold any sign. */
function bareAt(text: string, at: number, hasItsLine: () => boolean): Span | undefined {
  const line = matchAt(REST_OF_LINE, text, at)?.[0];
  if (!line || mayBeCode(line)) return undefined;
  const isWord = !hasItsLine();
  const value = isWord ? (matchAt(WORD, text, at)?.[0] ?? '') : line;
  return looksRandom(value) && !(isWord && text[at - 1] === ' ' && COMMIT.test(value))
    ? { start: at, end: at + value.length }
    : undefined;
}

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}
