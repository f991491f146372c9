import { unescape as percentDecoded } from 'node:querystring';
import { quoteRegex } from '../regex/engine.ts';
import { isGibberish, isPlaceholder } from './placeholders.ts';
import { type Rule, verbatimRule } from './rules.ts';

const SECRET_NAME =
  /(?:^|_)(?:\w*(?:SECRET|PASSWORD|PASSWD|PASSPHRASE|TOKEN|APIKEY)|KEY|PASS|PWD|PAT|AUTH|AUTHORIZATION|CREDENTIALS?|COOKIE|BEARER)(?:_|$)/i;
// These hold something about a secret, not the secret.
const ABOUT_A_SECRET =
  /(?:^|_)(?:PUBLIC|PUBLISHABLE)_|_(?:FILE|PATH|DIR|URL|URI|HOST|DOMAIN|ENDPOINT|SOCK|ID|NAME|USER|USERNAME|EMAIL|TYPE|MODE|METHOD|HEADER|PREFIX|ARN|REGION|PROVIDER|AUDIENCE|ISSUER|SCOPES?|EXPIRATION|EXPIRY)$|^(?:PWD|GPG_KEY)$/i;
// Projects, caches and tables have keys too, and those are words.
const KEY_OF_A_THING =
  /(?:^|_)(?:PROJECTS?|SPACE|TEAM|ISSUE|BOARD|CACHE|STATE|LOCK|FLAG|QUEUE|ROUTING|TABLE|PARTITION|SORT|PRIMARY|OBJECT|S3)_KEY$/i;
const WORDS = /^(?:(?:[A-Z]{2,12}|[A-Z]?[a-z]{2,12})\d{0,4}(?:[-_.:](?!$)|$)|v?\d{1,4}$){1,6}$/;
const PATH = /^(?:[~.]{0,2}\/[\p{L}\w.@ ()/-]*|[a-z]:[\\/].*|[\w./-]+\.(?:json|ya?ml|txt|pem|key|crt|p12|pfx))$/iu;
const URL_PASSWORD = /^[a-z][\w+.-]*:\/\/([^/:@\s]*):([^/@\s]+)@[^/]*\/?([^?]*)/i;
// These are made to stand in web pages.
const PUBLISHABLE = /^(?:pk\.eyJ|pk_(?:live|test)_|phc_|sb_publishable_)/;
const SHORTEST_VALUE = 8;
const SHORTEST_PHRASE = 16;
// A longer value is known by its start, which keeps its pattern small.
const LONGEST_VALUE = 512;

/** A rule for each variable, and each header for a remote server, that holds a secret by its name and its shape. */
export function environmentRules(
  environment: NodeJS.ProcessEnv,
  headers: Readonly<Record<string, string>> = {},
): Rule[] {
  const titles = new Map<string, string>();
  const add = (secret: string | undefined, title: string) => secret && !titles.has(secret) && titles.set(secret, title);
  for (const [name, value = ''] of Object.entries(environment)) add(secretIn(name, value.trim()), `value of $${name}`);
  for (const [name, value] of Object.entries(headers))
    add(secretInOption(name, value), `value of the header or parameter ${name}`);
  return [...titles].map(([secret, title]) =>
    verbatimRule('secret.environment', title, 'secret', quoteRegex([...secret].slice(0, LONGEST_VALUE).join(''))),
  );
}

/** The secrets on a command line: after an option's name, a variable's or a header's, or in a URL. */
export function secretsAmong(words: readonly string[]): string[] {
  return words.flatMap((word, index) => {
    const option = /^--?(?!-|no-)/.test(words[index - 1] ?? '') && !word.startsWith('-') ? words[index - 1] : '';
    const [, name = '', value = ''] = /^(-*[\w-]+)(?:=|: ?)(.*)/s.exec(word) ?? [];
    return secretInOption(option, word) ?? secretInOption(name, value) ?? [];
  });
}

/** Options and headers are called `--sort-key` and `X-Project-Key` too, so more is asked of their values. */
function secretInOption(name: string, value: string): string | undefined {
  const secret = secretIn(name.replaceAll('-', '_'), value) ?? '';
  return isGibberish(secret) || (/pass/i.test(name) && /\d/.test(secret)) ? secret : undefined;
}

function secretIn(name: string, value: string): string | undefined {
  const secret = candidateIn(name, value);
  return secret && !isOrdinary(secret) ? secret : undefined;
}

function candidateIn(name: string, value: string): string | undefined {
  if (/^[a-z][\w+.-]*:\/\//i.test(value)) return passwordIn(value);
  if (!SECRET_NAME.test(name) || ABOUT_A_SECRET.test(name)) return undefined;
  if (KEY_OF_A_THING.test(name) && WORDS.test(value)) return undefined;
  return isPath(value) ? undefined : value.replace(/^(?:Bearer|Basic) /i, '');
}

// Decoded, so that both spellings are found: the scanner undoes percent encoding.
function passwordIn(url: string): string | undefined {
  const [, user, password, database] = URL_PASSWORD.exec(url) ?? [];
  // A development database often has one word for all three, which its queries have to name.
  const isItsName = (password === user || password === database) && WORDS.test(password);
  return password && !isItsName ? percentDecoded(password) : undefined;
}

// Base64 can start with a slash too, but its parts are long and mixed.
function isPath(value: string): boolean {
  return PATH.test(value) && !/^\/(?=.*[A-Z].*[A-Z].*[A-Z])(?=.*\d)[A-Za-z\d/]{20,}$/.test(value);
}

// `postgres`, `development` and `40960000` turn up in ordinary work, whatever variable holds them.
function isOrdinary(value: string): boolean {
  if (value.length < SHORTEST_VALUE || PUBLISHABLE.test(value) || isPlaceholder(value)) return true;
  return value.length < SHORTEST_PHRASE && /^(?:[A-Za-z][a-z_ -]*|[A-Z_]+|\d+|password\d*)$/.test(value);
}
