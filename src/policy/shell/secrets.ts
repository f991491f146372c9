import type { ParameterExpansionPart } from 'unbash';

// Which variables hold secrets, and which ways of naming one give its value.

const SECRET_NAME =
  /key(?![a-z])|secret|token(?!izer)|passw|pass(?![a-z])|credential|dsn\b|_pat$|_pwd$|webhook|connection_string/i;
/** These hold a secret if the address has a login in it. */
const ADDRESS_NAME = /(?:database|db|redis|mongo|postgres|mysql|amqp|broker)\w{0,8}_ur[il]/i;
/** These only tell of a secret, or are published anyway. */
const ABOUT_A_SECRET =
  /_(?:file|path|dir|name|ttl|expir[a-z]+|length|limit|prefix|count|size|port|host|enabled|timeout)$|(?:max|min|num|total)_\w{0,16}tokens$|token_ur[il]$|publishable|public_key/i;
const SETTING_NAME =
  /^(?:NEXT|EXPO|NUXT)_PUBLIC_|(?:^|_)(?:PORT|HOST|ENV|DEBUG|LEVEL|MODE|MODEL|REGION|NAME|VERSION|ENABLED|TIMEOUT|ORIGINS?|(?:API|APP|BASE|SITE)_URL)$/;
/** Of a key or a token, which is long and starts with its kind. The same of a password would be most of it. */
const ENDS_OF_A_KEY = /^\$\{(?!\w*PASS)\w*(?:KEY|TOKEN)(?::0?:[1-8]|: ?\(?-[1-4]\)?)\}$/;
/** What comes before or after the login. */
const ENDS_OF_AN_ADDRESS = /^\$\{(?!\w*WEBHOOK)\w*(?:UR[IL]|DSN)(?:%%:(?:\/\/)?\*|##?\*@)\}$/;

const VARIABLE = /\$\{?(__\d+_|\w+(?![\w:#%]))|\$(\w+)/g;
/** Most often code that is being written into a file. */
const SOURCE_TEXT = /(?<=[=,] ?r?|write\w{0,5}\(r?)("""|''')[\s\S]*?(?:\1|$)/g;
const IN_CODE =
  /(?:\b(?:os\.)?environ|\b(?:process|Bun|Deno)\.env|\b(?:os\.)?getenv|[$%]?\b_?ENV(?:IRON)?|\b(?:dotenv_values|Dotenv\.(?:parse|load))(?:\([^()]{0,99}\)|(?<!_values)(?!\())|(?:require\(.dotenv.\)|dotenv)\.config\(\)(?:\.parsed)?)(?!\w)(?:(?:\.get|\.fetch)?[[({]["']?(\w+)["']?(?:, ?[^()]{0,32})?[\])}]|\.(?:items|values|copy|toObject|to_h|inspect)\b(?:\(\))?|\.(\w+))?/g;
/** `key = ${KEY}`, or `for name, value in ${ALL}`. */
const ALIAS = /\b(\w{1,32})(?: ?= ?|(?<=, ?\w{1,32}) in (?:sorted\()?)\$\{(\w+)\}(?![.[])/g;
const UNPACKED = /\{([\w\s,]{1,256})\} ?= ?\$\{_all_\}/g;
/** A string's own words are taken whole, so that they are not names. */
const NAME_IN_CODE = /["'`][^"'`{]*["'`]?|\}[^"'`{,]*["'`]?|\w+(?![\w=])/g;
/** After a name such as `ENV`, this shows it to be a word in a message. */
const MORE_WORDS = /^(?:[:"'!]| \w)/;
const PRINTS =
  /\b(?:print\w{0,2}|log|pprint|pp|(?<=^|; ?)p(?= [$\w])|console\.\w+|std(?:out|err)\.write|puts|echo|select|var_dump)\b\(?((?:(?:\b(?:str|repr|dict|dumps|stringify|upper|lower|concat|btoa)\()|(?! from )[^();\n]){1,256}.?)/gi;
/** A value that is tested, cut short or asked for something else. */
const NOT_SHOWN =
  /(?:!|\bin |\bif |typeof |== ?)\$\{?\w+|\$\{?\w+\}?["']?(?:\??\.\w|\[[:\d'"-]|\(| ?(?:\?(?!\?)|[=!]=|&&|is ))/g;

/** Stands for all variables. */
export const ALL = '_all_';

export const isSecretName = (name: string) =>
  (SECRET_NAME.test(name) || ADDRESS_NAME.test(name)) && !ABOUT_A_SECRET.test(name);
export const isAddressName = (name: string) => ADDRESS_NAME.test(name) && !SECRET_NAME.test(name);
export const isSettingName = (name: string) => SETTING_NAME.test(name) && !isSecretName(name);

/** Whether an expansion gives a value away, and not its length or whether it is set. A script's own names tell nothing of theirs. */
export const givesValue = ({ prefix, operation, text }: ParameterExpansionPart, isSetByScript: boolean) =>
  prefix !== '#' &&
  !operation?.operator.endsWith('+') &&
  (isSetByScript || !(ENDS_OF_A_KEY.test(text) || ENDS_OF_AN_ADDRESS.test(text)));

/** The variables, and the stand-ins for output, whose values are in a text. */
export const variablesIn = (text: string) => [...text.matchAll(VARIABLE)].map(([, first, other]) => first ?? other);

/** Those that code in another language prints, whether it or the shell looks them up. */
export function variablesPrintedBy(code: string): string[] {
  const plain = code.replace(SOURCE_TEXT, '').replace(IN_CODE, (found, key, member, at, text) => {
    const isAWord =
      !key && !member && /\w$/.test(found) && MORE_WORDS.test(text.slice(at + found.length, at + found.length + 2));
    return isAWord ? found : `\${${key ?? member ?? ALL}}`;
  });
  const aliases = new Map([...plain.matchAll(ALIAS)].map(([, alias, name]) => [alias, name]));
  for (const [, names] of plain.matchAll(UNPACKED))
    for (const name of names.match(/\w+/g) ?? []) aliases.set(name, name);
  return [...plain.matchAll(PRINTS)].flatMap(([, printed]) => {
    const named = printed.replace(NAME_IN_CODE, (word) => (aliases.has(word) ? `\${${aliases.get(word)}}` : word));
    return variablesIn(named.replace(NOT_SHOWN, ''));
  });
}
