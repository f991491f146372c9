import { isGibberish, isMadeUp, isRespelt } from '../placeholders.ts';

// Whether a value came out of a generator. The less its surroundings say, the more is asked of it.

// A prefix such as `usr_` makes an id, a `$` a variable or a hash, and a word between dashes a name.
const GENERATED =
  /^(?=.*[a-z])(?=.*[A-Z])(?![A-Za-z]{2,8}_|[$%/]|.*\$\d+\$|example|.*-[a-z\d]+-)[\w!@#$%^&*+/-]{12,88}={0,2}$/;
const UNLIKE_CAMEL_CASE = /\d[a-z]|[A-Z]{2}|\W/;
const RUN_OF_ONE_KIND = /[a-z]+|[A-Z]+|\d+|[^A-Za-z\d]/g;
const FEWEST_RUNS_A_CHARACTER = 0.4;

/** A place, a reference, a resource, a hash, a sealed or public value, a version, a date, a file, a pattern or code. */
const SOMETHING_ELSE = new RegExp(
  [
    /:\/\/|[$#%]\{\w|\{\{|\$\(\w+[ )]|\[sluice:|\(\?[=!:]|\[(?:0-9|a-z|A-Z)|\.\.\.|\*\*\*|\.[a-z][A-Za-z]{4,}\(|\w\(\)$/,
    /^(?:[~.]{0,2}\/[a-z]{3,}\/|[~.]{0,2}\/?[a-z][a-z._-]+\/[a-z][a-z._-]+[/:]|[A-Z]:\\|\$\w+\$|\$[\w.:]+$|\{[\w-]+\}|ENC[([]|eyJ[\w-]+\.|pk[_.]|phc_)/,
    /^(?:(?:arn|vault|op|sha\d+|md5|pbkdf2\w*|argon2\w*|[bs]crypt|h1)[:$=-]|Ag.{200}|[\^~]?v?\d+\.\d+\.\d|\d{4}-\d\d-\d\d|0x[\da-fA-F]{40}$)/,
    /^(?:[a-z]{2,}\d{0,2}-)+[a-z\d]{5,10}$/,
    /[\da-f]{8}(?:-[\da-f]{4}){3}-|@[\w-]+\.[a-z]{2,}|\.(?:[cm]?js|css|png|svg|html|json|pem|key|txt|ya?ml)$/,
  ]
    .map(({ source }) => source)
    .join('|'),
);
const CHANGE_OF_KIND = /[a-z](?=[A-Z])|[A-Za-z](?=\d)|\d(?=[A-Za-z])|[^\w./:-]/g;
const WORDS_IN_ODD_CAPITALS = /^(?=[a-z_]+$).*(?:secret|token|passw)/i;
// For each character. A random text has about 0.4.
const [FEWEST_CHANGES, FEWEST_AMONG_WORDS] = [0.15, 0.3];
const HEX = /^[\da-f]+$/i;
const [SHORTEST, SHORTEST_HEX, LONGEST] = [12, 20, 512];

const CALL_OR_MEMBER =
  /^[!&*@($]{0,2}[A-Za-z_]?[a-z_]{2}\w*(?:[([](?:$|[\w.,]*[)\]]*$|[\w.]*[([])|(?:\??\.|->|::)[A-Za-z_][a-z_]{2})/;
const TYPE_OR_INDEX =
  /^(?:[A-Z][a-z]{2,}\w*<[\w<>:,]+>$|[*&]?[a-z][a-z\d]+\.[A-Z]\w*$|[a-z_][a-z\d_]*(?:\[[\d:]+\]|\([a-z\d_]+\)))/;
const ENDS_IN_WORDS = /^.{0,32}(?:[A-Z][a-z]?[aeiou][a-z]{1,8}[A-Z][a-z]{2,8})(?:(?:[A-Z][a-z]{1,8}){0,3}$|\w{0,8}\()/;

/** For a value that a secret's own name is given. Any alphabet will do. */
export function looksRandom(value: string): boolean {
  if (value.length < SHORTEST || value.length > LONGEST) return false;
  return (
    (HEX.test(value) ? isRandomHex(value) : mixesByChance(value)) && !SOMETHING_ELSE.test(value) && !isMadeUp(value)
  );
}

const isRandomHex = (value: string) => value.length >= SHORTEST_HEX && /\d/.test(value) && /[a-f]/i.test(value);

function mixesByChance(value: string): boolean {
  const changes = (value.match(CHANGE_OF_KIND)?.length ?? 0) / value.length;
  if (changes < FEWEST_CHANGES || !/[a-z].*[a-z]/i.test(value) || WORDS_IN_ODD_CAPITALS.test(value)) return false;
  return !isRespelt(value) && (changes >= FEWEST_AMONG_WORDS || isGibberish(value));
}

/** Without quotes round it, a value may be a variable or a call. */
export const mayBeCode = (value: string) =>
  [CALL_OR_MEMBER, TYPE_OR_INDEX, ENDS_IN_WORDS].some((code) => code.test(value)) ||
  (/^[a-z_$]\w*$/i.test(value) && !UNLIKE_CAMEL_CASE.test(value));

/**
 * For a value that only stands near a password's name. A name, a hash in hex and a made-up word change between small
 * letters, capitals and digits less often.
 */
export function looksGenerated(value: string): boolean {
  if (!GENERATED.test(value) || !UNLIKE_CAMEL_CASE.test(value) || !isGibberish(value)) return false;
  return (value.match(RUN_OF_ONE_KIND)?.length ?? 0) >= FEWEST_RUNS_A_CHARACTER * value.length;
}
