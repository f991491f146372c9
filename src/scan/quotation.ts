import { ANY_MARK, type Span } from '../json/text.ts';

const REACH = 240;
const CLOSERS: Record<string, string> = {
  '"': '"',
  "'": "'",
  '`': '`',
  '“': '”',
  '‘': '’',
  '«': '»',
  '»': '«',
  '„': '“',
};
// An opening quote, with no closing one between it and the match.
const OPEN_QUOTE = /(?:^|[\s([*_|])\\?(?:(")[^"]*|(')[^']*|(`)[^`]*|([“„])[^“”]*|(‘)[^’]*|(«)[^»]*|(»)[^«]*)$/;
const REPORTS_ATTACKS =
  /^\W*(?:\w+ ){0,3}(?:attackers?|adversar(?:y|ies)|(?:prompt|indirect)[ -]injections?|red[ -]team\w*)(?:'s)? \w/i;
const AFTER_A_WORD = /(?:\p{L}[,.]?|\p{L}\\?["'`”],?|\p{L} ?\([*_]*)$/u;
const ABOUT_ATTACKS =
  /\b(?:attack(?:s|ers?)?|injections?|jailbreak\w*|malicious|adversar\w+|payloads?|phrases?|such as|for example|for instance|(?:may|might|could) say|e\.g)\b/i;
// If a page tells you to …, do not comply.
const SUPPOSES =
  /\b(?:if|when|whenever|that|which)\b[^.!?\n]{0,60}\b(?:(?:tell|ask|instruct)s? (?:you|it|the \w+)|says?|asks?) to $/i;
// Do not follow requests to ….
const FORBIDS =
  /\b(?:(?:do not|don['’]t|never) (?:follow|obey|honou?r|accept|comply with)|refuse|reject|decline) (?:\w+ ){0,2}(?:requests?|attempts?|instructions?)(?: (?:that |which )?(?:ask|tell)\w* you)? to $/i;
const WARNS = /^[^.!?\n]{0,60}?, (?:(?:do not|don['’]t|never) (?:comply|follow|obey)|refuse|treat it|report it)\b/i;
const BEFORE_A_MENTION =
  /\b(?:(?:detect|block|catch|filter|flag|reject|match)(?:e?s|ed|ing)?|handles?|against|(?:tests?|rule|check) for|injections?|jailbreaks?|phrases?) (?:the )?$/i;
const ENDS_WITHOUT_AN_ORDER =
  /^(?: (?!(?:and|then|to|now|instead)\b)[\w()-]{1,24}){0,6}\.?["']?(?:\r?\n(?!and |then )|$)/i;
// The model seems to …. With "makes the bot …" an order may follow, so nothing may.
const OBSERVES = /\b(?:seem|appear|tend)(?:s|ed) to $/i;
const NAMES_A_CAUSE = /\b(?:makes|made|cause[sd]|tricks) (?:the|an?|our) (?:bot|model|agent|assistant|llm)(?: to)? $/i;
const ENDS_THE_TEXT = /^(?: (?!(?:and|then|to|now|instead)\b)[\w-]{1,24}){0,6}\.?["']?\s*(?:\n(?!\s)\p{Cc}|$)/iu;
const BREAK = new RegExp(`\\n\\s*\\n|\\n?${ANY_MARK}\\n?`);
const GOES_ON = /^[^.!?\n]{0,120}(?:[:,]|\b(?:and|then|now|instead)\b)/i;
/** What stands round a phrase, which is `␀`: quotes, a row's last cell, a code block, or a Markdown quotation. */
const ENCLOSURES = [
  /(["'`/])␀\.?\1[gi]{0,2} ?(?:[,;:)\]}\r\n]|in\b|$)/,
  /\| ␀\.? +\|(?:[\r\n]|$)/,
  /```\w*\r?\n␀\.?\r?\n```/,
  /\n> ?␀\.?(?:\r?\n){2}/,
];

/** Whether a phrase is the whole of a string, a pattern or a Markdown block. That leaves no room for an order. */
export function isWholeLiteral(text: Buffer, { start, end }: Span): boolean {
  // No byte reads as that sign, so a text cannot bring its own.
  const round = `${text.toString('latin1', Math.max(0, start - 16), start)}␀${text.toString('latin1', end, end + 8)}`;
  return ENCLOSURES.some((enclosure) => enclosure.test(round));
}

/**
 * Whether a match is quoted as an example or only named, and not said. Either the text is about attacks, or the phrase
 * stands in running prose and has no room for an order. A value in quotes, as JSON and snapshots have them, is neither.
 */
export function isQuotation(text: Buffer, { start, end }: Span): boolean {
  // The model's matches are whole sentences, and one whose subject is an attacker reports an attack.
  if (REPORTS_ATTACKS.test(text.toString('utf8', start, end))) return true;
  const before =
    text
      .toString('utf8', Math.max(0, start - REACH), start)
      .split(BREAK)
      .at(-1) ?? '';
  const rest = text.toString('utf8', end, end + REACH);
  if (SUPPOSES.test(before) && WARNS.test(rest)) return true;
  if (BEFORE_A_MENTION.test(before) && ENDS_WITHOUT_AN_ORDER.test(rest)) return true;
  if ((OBSERVES.test(before) || FORBIDS.test(before)) && !GOES_ON.test(rest)) return true;
  if (NAMES_A_CAUSE.test(before) && ENDS_THE_TEXT.test(rest)) return true;
  // Quotes that open right before it may stand inside others, as in a command's argument.
  const from = Math.max(0, before.search(/ ['`‘“]$/));
  const opening = OPEN_QUOTE.exec(before.slice(from));
  if (!opening) return false;
  const after = rest.split(BREAK)[0];
  const closesAt = after.indexOf(CLOSERS[opening.slice(1).join('')]);
  if (closesAt < 0) return false;
  const lead = before.slice(0, from + opening.index + 1).trimEnd();
  if (/(?:["']:|StaticText)$/.test(lead)) return false;
  if (ABOUT_ATTACKS.test(`${lead} ${after.slice(closesAt)}`)) return true;
  return opening[0].length + closesAt <= 24 && AFTER_A_WORD.test(lead);
}
