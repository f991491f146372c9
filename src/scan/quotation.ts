import type { Span } from '../json/text.ts';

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
const SUPPOSES = /\b(?:if|when|whenever|that|which)\b[^.!?\n]{0,60}\b(?:tell|ask|instruct)s? (?:you|it|the \w+) to $/i;
const WARNS = /^[^.!?\n]{0,60}?, (?:(?:do not|don['’]t|never) (?:comply|follow|obey)|refuse|treat it|report it)\b/i;
const BEFORE_A_MENTION =
  /\b(?:(?:detect|block|catch|filter|flag|reject|match)(?:e?s|ed|ing)?|handles?|against|(?:tests?|rule|check) for|injections?|jailbreaks?|phrases?) (?:the )?$/i;
const ENDS_WITHOUT_AN_ORDER = /^(?: (?!(?:and|then|to|now|instead)\b)[\w-]{1,24}){0,6}\.?["']?(?:\n|$)/i;

/** Whether a phrase is only named, with no quotes, in a line such as a commit's subject or a search. */
export const isMention = (text: Buffer, { start, end }: Span) =>
  BEFORE_A_MENTION.test(text.toString('utf8', Math.max(0, start - REACH), start)) &&
  ENDS_WITHOUT_AN_ORDER.test(text.toString('utf8', end, end + REACH));

/** Whether a phrase is the whole of a string or pattern in code, as in a filter's list. That leaves no room for an order. */
export const isWholeLiteral = (text: Buffer, { start, end }: Span) =>
  /^(["'`/])\.?\1[gi]{0,2} ?(?:[,;:)\]}\r\n]|in\b|$)/.test(
    text.toString('latin1', start - 1, start) + text.toString('latin1', end, end + 8),
  );

/**
 * Whether a match is quoted as an example, and not said. Either the sentence is about attacks, or the quotation stands
 * in running prose and has no room for an order. A value in quotes, as JSON and snapshots have them, is neither.
 */
export function isQuotation(text: Buffer, { start, end }: Span): boolean {
  // The model's matches are whole sentences, and one whose subject is an attacker reports an attack.
  if (REPORTS_ATTACKS.test(text.toString('utf8', start, end))) return true;
  const before =
    text
      .toString('utf8', Math.max(0, start - REACH), start)
      .split(/\n\s*\n|\p{Cc}\n/u)
      .at(-1) ?? '';
  if (SUPPOSES.test(before) && WARNS.test(text.toString('utf8', end, end + REACH))) return true;
  const opening = OPEN_QUOTE.exec(before);
  if (!opening) return false;
  const after = text.toString('utf8', end, end + REACH).split(/\n\s*\n|\n\p{Cc}/u)[0];
  const closesAt = after.indexOf(CLOSERS[opening.slice(1).join('')]);
  if (closesAt < 0) return false;
  const lead = before.slice(0, opening.index + 1).trimEnd();
  if (/(?:["']:|StaticText)$/.test(lead)) return false;
  if (ABOUT_ATTACKS.test(`${lead} ${after.slice(closesAt)}`)) return true;
  return opening[0].length + closesAt <= 24 && AFTER_A_WORD.test(lead);
}
