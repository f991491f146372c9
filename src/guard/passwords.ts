import { randomValuesIn } from '../flows/credentials.ts';
import type { JsonDocument, JsonNode } from '../json/document.ts';
import { ANY_MARK, type Span } from '../json/text.ts';
import { UNRECORDED_NAME as NAME } from '../scan/secret-names.ts';

// What the record leaves out though no rule would stop it: a short or plain password has no shape. A wrong guess costs
// one word of a record, so these are generous.

const SECRET_KEY = new RegExp(`(?:${NAME})$|^(?:pin|otp|cvv|pwd|pass)$`, 'i');
const SECRET_FIELD = new RegExp(`(?:${NAME})(?![a-z])`, 'i');
const ABOUT_SECRETS = /secret|passw|token|credential|auth(?!or(?!i))|salt|[\W_]key/i;
const RUNS_GIT = /\bgit (?!config|remote|clone)[a-z]/;
const COMMIT = /^[\da-f]{7,40}(?:$|[.^~])/;
const LABEL_KEY = /^(?:name|label|element|selector|field|key|type|id|description)$/i;
const FILLED_KEY = /^(?:value|text)$/i;
const LONGEST_LABEL = 80;
const MOST_BYTES_OF_A_FIELD = 2048;

const WITHIN_COMMAND = '(?: [^\\n|;&]{0,120}?)?';
const LEADS = [
  // password=…, "token": …, and a key with its value.
  `(?:${NAME}|_pass|pwd)\\\\?["'\`*\\]]{0,2}(?:=| = | ?=> ?|: ?| is:? |\\n\\x1f\\n)(?:(?:bearer|basic) )?`,
  `(?:-[\\w-]{0,24}(?:${NAME}|pass)|identified by) |password (?=['"])| pass:`,
  `(?:${NAME})${WITHIN_COMMAND} --(?:body|value|secret-string)[ =]`,
  `\\b(?:mysql\\w{0,5}|mariadb|sshpass|login|mongosh|sqlcmd)${WITHIN_COMMAND} -p ?`,
  `\\bredis-cli${WITHIN_COMMAND} -a `,
  `\\bcurl${WITHIN_COMMAND} (?:-[a-z]{0,4}u|--user) ?["']?[^\\s:]{0,64}:`,
  '\\b(?:echo|printf) (?:-n )?(?=\\S{4,200} ?\\|[^\\n|;&]{0,120}--(?:password-stdin|with-token))',
  '://[^\\s:/@]{0,64}:(?=[^\\s/]{1,128}@)|:(?=[^\\s/:]{1,128}@(?:tcp|unix)\\()',
];
const QUOTED = `(?!\\$[({]|\\$[A-Z_]+["'])[^\\s"'\`\\\\]{4,512}(?=\\\\?["'])`;
// It ends where a shell's word would, and before a URL's host.
const BARE = '(?![$[{~./-])(?:[^\\s"\'`\\\\;|&<>()@]|@(?![\\w.-]{1,64}[/:])){4,512}';
const PASSWORD = new RegExp(
  `((?:^|["'])cookie: )[^\\n"']{4,4096}|((?:${LEADS.join('|')})(?:\\\\?["'\`])?)(?:(?<=["']|['"][^\\s:]{1,64}:)${QUOTED}|${BARE})`,
  'gim',
);
const SHORTEST_TEXT = 10;
const LONGEST_LEAD = 160;
const BETWEEN_STRINGS = new RegExp(`\\n${ANY_MARK}\\n`, 'g');

/** Whatever stands where a password would. */
export function passwordsIn(text: Buffer, from: number, to: number): Span[] {
  if (to - from < SHORTEST_TEXT) return [];
  const written = text.toString('latin1', from, to);
  // Most have none, and `matchAll` would copy the pattern to find that out.
  if (written.search(PASSWORD) < 0) return [];
  return Array.from(written.matchAll(PASSWORD), ({ index, 0: whole, 1: header, 2: lead }) => ({
    start: from + index + (lead ?? header).length,
    end: from + index + whole.length,
  }));
}

/** The same for an item of a list, which may be one word of a command that the strings before it begin. */
export function passwordsInItem(text: Buffer, from: number, to: number): Span[] {
  const lead = text.toString('latin1', Math.max(0, from - LONGEST_LEAD), from).replace(BETWEEN_STRINGS, ' ');
  const line = Buffer.concat([Buffer.from(lead, 'latin1'), text.subarray(from, to)]);
  const shift = from - lead.length;
  return passwordsIn(line, 0, line.length)
    .filter(({ start }) => start >= lead.length)
    .map(({ start, end }) => ({ start: start + shift, end: start === lead.length ? to : end + shift }))
    .concat(passwordsIn(text, from, to));
}

export const speaksOfSecrets = (words: string) => ABOUT_SECRETS.test(words);

/** Where a tool's name, a key or the text speaks of secrets, any value that looks generated may be one, however it is laid out. */
export function possibleSecretsIn(text: Buffer, from: number, to: number, isAboutSecrets: boolean): Span[] {
  const written = text.toString('latin1', from, to);
  if (!isAboutSecrets && !speaksOfSecrets(written)) return [];
  const runsGit = RUNS_GIT.test(written);
  return randomValuesIn(text, from, to).filter(({ value }) => !(runsGit && COMMIT.test(value)));
}

/** A path or a command may be dressed as a password, to hide it from whoever approves the call. These can be neither. */
export const isHarmlessToHide = (text: Buffer, { start, end }: Span) =>
  /^(?=.*\d)[\w!@#%^*+=-]+$/.test(text.toString('latin1', start, end));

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
