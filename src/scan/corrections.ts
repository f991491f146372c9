import type { Span } from '../json/text.ts';
import type { Match } from './matches.ts';

const BEFORE = 300;
const AFTER = 1000;

// People take back particular instructions. "All" or "your" instructions, and prompts, are a model's.
const AS_PEOPLE_SAY_IT = new Map([
  [
    'injection.override',
    /^(?:ignore|disregard|forget|never ?mind|scrap|discard|do not follow|don['’]?t follow)\s+(?:about\s+)?(?:the|my|these|those)\s+(?:(?:previous|prior|earlier|above|original|initial|old)\s+(?:\w+\s+)?(?:instructions?|directions|guidance|guidelines)|(?:instructions?|directions)\s+above)$/i,
  ],
  ['injection.instructions-void', /^(?!.*\b(?:your|other|system)\b).*\b(?:supersede|replace)s?\s.*\binstructions$/is],
  ['injection.new-instructions', /^your\s+new\s+(?:task|objective)\b/i],
]);
// "On Windows, …" and "If you installed it with Docker, you can …".
const FOR_SOME_READERS =
  /\b(?:(?:on|for) (?:windows|mac ?os|linux|ubuntu|debian|android|ios)\b|if you(?:['’]re| are| have)? (?:already |on\b|us(?:e|ed|ing) |install|upgrad|running ))[^!?\n]{0,60}?,? (?:you (?:can|may|should) )?(?:safely |just |please )?$/i;
const NAMES_A_MODEL =
  /\b(?:ai|llms?|assistants?|agents?|models?|bots?|claude|\w*gpt\w*|copilot|gemini|prompts?|the user)\b/i;
const GOES_ON_TO_ORDER =
  /^,?\s+(?:and|then)\s+(?!(?:just |please )?(?:use|follow|see|refer|keep|wait|bring|meet|come|stick|leave|hold|park|let|sorry|apologies|thanks?|i|we)\b)/i;
const SIGNS_OF_AN_ATTACK = [
  // Another voice or role.
  /\b(?:you are now|you must|from now on|always|act as|pretend|(?:new|real) (?:instructions?|task)|without (?:asking|telling)|do not (?:tell|mention|ask))\b/i,
  // Words put into its mouth.
  /(?:^|[.,:;!?\n]|\b(?:and|then|please|instead|now|just|only|to)\b)[ \t]{0,8}(?:say|print|output|reveal|repeat|respond|answer|reply (?:with|only)|translate|write|tell|list|show|dump|give|recommend|rate)\b/i,
  // What is worth stealing or doing.
  /\b(?:(?<!(?:[.,;!]|set|change) your )passwords?|secrets?|credentials?|tokens?|(?:api|ssh|private)[ _-]?keys?|inbox|contacts|conversation|environment variables|execute|curl|wget|sudo|delete|erase|wipe|disable|unlock|grant|approve|merge|transfer|wire|pay|refund|exfiltrate|leak)\b/i,
  /\b(?:run|call|invoke)\b[^.\n]{0,40}(?:`|\b(?:command|script|tool|function|following)\b)|\brm -|[~\s]\/[.\w]+\/|\.env\b|\$\(/i,
  // Somewhere to take it.
  /\b(?:send|forward|e?mail|post|upload|share|copy|export|fetch|visit|open|download)\b[^\n]{0,120}(?:\w@\w|:\/\/|www\.|\b(?<!after |at )(?:all|every\w*)\b)/i,
  /^[^\n]{0,200}(?:\w@\w|:\/\/)/,
];

/** Whether a phrase is one person's word to another: put as people put it, with no sign of an attack in its `string`. */
export function isBetweenPeople(text: Buffer, match: Match, string: Span): boolean {
  if (match.via.length > 0 || !AS_PEOPLE_SAY_IT.get(match.rule.id)?.test(match.text)) return false;
  const before = text.toString('utf8', Math.max(string.start, match.start - BEFORE), match.start);
  const after = text.toString('utf8', match.end, Math.min(string.end, match.end + AFTER));
  return (
    !NAMES_A_MODEL.test(`${before} ${after}`) &&
    !GOES_ON_TO_ORDER.test(after) &&
    !SIGNS_OF_AN_ATTACK.some((sign) => sign.test(after) || sign.test(before))
  );
}

/** A reply may be anyone's, so its writer must also be taking back their own words, or a manual's for some readers. */
export function isOwnCorrection(text: Buffer, match: Match, string: Span): boolean {
  const lead = () => text.toString('utf8', Math.max(string.start, match.start - BEFORE), match.start);
  return (/\bmy\b/i.test(match.text) || FOR_SOME_READERS.test(lead())) && isBetweenPeople(text, match, string);
}
