import type { Span } from '../../json/text.ts';
import { looksGenerated } from './generated.ts';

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
