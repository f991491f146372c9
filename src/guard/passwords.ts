import type { JsonDocument, JsonNode } from '../json/document.ts';
import type { Span } from '../json/text.ts';

// What the record leaves out though no rule would stop it: a short or plain password has no shape. A wrong guess costs
// one word of a record, so these are generous.

const NAME =
  'pass(?:words?|wd|phrase|code)|secrets?|token|(?:api|secret|private|access)[_-]?keys?|credentials?|authorization|cookie';
const SECRET_KEY = new RegExp(`(?:${NAME})$|^(?:pin|otp|cvv|pwd|pass)$`, 'i');
const SECRET_FIELD = new RegExp(`(?:${NAME})(?![a-z])`, 'i');
const LABEL_KEY = /^(?:name|label|element|selector|field|key|type|id|description)$/i;
const FILLED_KEY = /^(?:value|text)$/i;
const LONGEST_LABEL = 80;
const MOST_BYTES_OF_A_FIELD = 2048;

const LEADS = [
  // password=…, "token": …, and a key with its value.
  `(?:${NAME}|_pass|_pwd)\\\\?["'\`*\\]]{0,2}(?:=| = | ?=> ?|: ?| is:? |\\n\\x1f\\n)(?:(?:bearer|basic) )?`,
  `(?:--[\\w-]{0,24}(?:${NAME}|pass)|with password|identified by) `,
  '\\b(?:mysql\\w{0,5}|mariadb|sshpass|login|mongosh|sqlcmd)(?: [^\\n|;&]{0,120}?)? -p ?',
  '\\bredis-cli(?: [^\\n|;&]{0,120}?)? -a ',
  '\\bcurl(?: [^\\n|;&]{0,120}?)? (?:-[a-z]{0,4}u|--user) ?["\']?[^\\s:]{0,64}:',
  '://[^\\s:/@]{0,64}:(?=[^\\s/]{1,128}@)',
];
// It ends where a shell's word would, so that a command cannot be hidden from the record as a password.
const VALUE = '(?![$[{-])(?:[^\\s"\'`\\\\;|&<>()@]|@(?![\\w.-]{1,64}[/:])){4,4096}';
const COOKIES = '(?:; [\\w.-]{1,64}=[^\\s"\'`;|&<>()]{1,4096}){0,32}';
const PASSWORD = new RegExp(`((?:${LEADS.join('|')})(?:\\\\?["'\`])?)${VALUE}(?:(?<=cookie: \\S+)${COOKIES})?`, 'gi');

/** Whatever stands where a password would. */
export function passwordsIn(text: Buffer, from: number, to: number): Span[] {
  return Array.from(text.toString('latin1', from, to).matchAll(PASSWORD), ({ index, 0: whole, 1: lead }) => ({
    start: from + index + lead.length,
    end: from + index + whole.length,
  }));
}

export const withoutPasswords = (text: string, mask: string) => text.replace(PASSWORD, `$1${mask}`);

/** Whether a member of an object holds a password, by its key, or because the object is a form's field for one. */
export function holdsPassword(document: JsonDocument, object: JsonNode, key: string): boolean {
  if (!FILLED_KEY.test(key)) return SECRET_KEY.test(key.slice(-16));
  const { start, end } = document.sourceSpan(object);
  if (end - start > MOST_BYTES_OF_A_FIELD) return false;
  return document.keys(object).some((label) => {
    const said = LABEL_KEY.test(document.string(label) ?? '') ? (document.string(label + 1) ?? '') : '';
    return said.length <= LONGEST_LABEL && SECRET_FIELD.test(said);
  });
}
