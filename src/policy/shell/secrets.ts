import type { ParameterExpansionPart } from 'unbash';

// Which variables hold secrets, and which ways of naming one give its value.

const SECRET_NAME =
  /key(?![a-z])|secret|token(?!s|izer)|passw|pass(?![a-z])|credential|dsn\b|_pat$|_pwd$|webhook|(?:database|db|redis|mongo|postgres|mysql|amqp|broker)\w{0,8}_ur[il]|connection_string/i;
/** These only tell of a secret, or are published anyway. */
const ABOUT_A_SECRET =
  /_(?:file|path|dir|name|ttl|expir[a-z]+|length|limit|prefix|count|size)$|token_ur[il]$|publishable|public_key/i;
const SETTING_NAME =
  /(?:^|_)(?:PORT|HOST|ENV|DEBUG|LEVEL|MODE|MODEL|REGION|NAME|VERSION|ENABLED|TIMEOUT|ORIGINS?|(?:API|APP|BASE|SITE)_URL)$/;
/** The first or last few characters, or what comes before or after the login in a URL. */
const HARMLESS_PART = /^\$\{!?\w+(?::0?:(?:\d|1[0-2])|: ?\(?-[1-8]\)?|%%:(?:\/\/)?\*|(?<=UR[IL]|DSN)##?\*@)\}$/;

const VARIABLE = /\$\{?(__\d+_|\w+(?![\w:#%]))|\$(\w+)/g;
/** Most often code that is being written into a file. */
const SOURCE_TEXT = /(?<=[=,] ?r?|write\w{0,5}\(r?)("""|''')[\s\S]*?(?:\1|$)/g;
const IN_CODE =
  /(?:\b(?:os\.)?environ|\b(?:process|Bun|Deno)\.env|\b(?:os\.)?getenv|[$%]?\b_?ENV(?:IRON)?|\bdotenv_values\([^()]{0,99}\)|(?:require\(.dotenv.\)|dotenv)\.config\(\)(?:\.parsed)?)(?!\w)(?:(?:\.get|\.fetch)?[[({]["']?(\w+)["']?(?:, ?[^()]{0,32})?[\])}]|\.(?:items|values|copy|toObject|to_h|inspect)\b(?:\(\))?|\.(\w+))?/g;
/** `key = ${KEY}`, or `for name, value in ${ALL}`. */
const ALIAS = /\b(\w{1,32})(?: ?= ?|(?<=, ?\w{1,32}) in (?:sorted\()?)\$\{(\w+)\}(?![.[])/g;
const UNPACKED = /\{([\w\s,]{1,256})\} ?= ?\$\{_all_\}/g;
/** A string's own words are taken whole, so that they are not names. */
const NAME_IN_CODE = /["'`][^"'`{]*["'`]?|\}[^"'`{,]*["'`]?|\w+(?![\w=])/g;
const PRINTS =
  /\b(?:print\w{0,2}|pprint|pp|console\.\w+|std(?:out|err)\.write|puts|echo|select|var_dump)\b\(?((?:(?:\b(?:str|repr|dict|dumps|stringify|upper|lower|concat|btoa)\()|(?! from )[^();\n]){1,256}.?)/gi;
/** A value that is tested, cut short or asked for something else. */
const NOT_SHOWN =
  /(?:!|\bin |\bif |typeof |== ?)\$\{?\w+|\$\{?\w+\}?["']?(?:\??\.\w|\[[:\d'"-]|\(| ?(?:\?(?!\?)|[=!]=|&&|is ))/g;

/** Stands for all variables. */
export const ALL = '_all_';

export const isSecretName = (name: string) => SECRET_NAME.test(name) && !ABOUT_A_SECRET.test(name);
export const isSettingName = (name: string) => SETTING_NAME.test(name) && !isSecretName(name);

/** Whether an expansion gives enough of a value to give it away, and not its length or whether it is set. */
export const givesValue = ({ prefix, operation, text }: ParameterExpansionPart) =>
  prefix !== '#' && !operation?.operator.endsWith('+') && !HARMLESS_PART.test(text);

/** The variables, and the stand-ins for output, whose values are in a text. */
export const variablesIn = (text: string) => [...text.matchAll(VARIABLE)].map(([, first, other]) => first ?? other);

/** Those that code in another language prints, whether it or the shell looks them up. */
export function variablesPrintedBy(code: string): string[] {
  const plain = code.replace(SOURCE_TEXT, '').replace(IN_CODE, (_, key, member) => `\${${key ?? member ?? ALL}}`);
  const aliases = new Map([...plain.matchAll(ALIAS)].map(([, alias, name]) => [alias, name]));
  for (const [, names] of plain.matchAll(UNPACKED))
    for (const name of names.match(/\w+/g) ?? []) aliases.set(name, name);
  return [...plain.matchAll(PRINTS)].flatMap(([, printed]) => {
    const named = printed.replace(NAME_IN_CODE, (word) => (aliases.has(word) ? `\${${aliases.get(word)}}` : word));
    return variablesIn(named.replace(NOT_SHOWN, ''));
  });
}
