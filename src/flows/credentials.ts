import type { Span } from '../json/text.ts';
import { LiteralIndex, tablesOf } from '../regex/literal-index.ts';
import { isGibberish, isHashOrCoin, isPlaceholder } from '../scan/placeholders.ts';
import { FOLLOWED_NAMES, HANDED_BACK } from '../scan/secret-names.ts';

// Which values are worth following, and by which of their parts.

export const SHORTEST_SECRET = 12;
const LONGEST_WHOLE = 256;
const MOST_BLOCKS = 8;
const NEAR = 400;

const ASSIGNED = /\\?["'`*]{0,2}(?:[ \t]{0,8}(?:=>|[:=]|is:? )[ \t*]{0,8}|\n[^ -~]\n)(?:\\?["'`])?/;
const NAMED_VALUE = new RegExp(`(?:${FOLLOWED_NAMES.join('|')})${ASSIGNED.source}([^\\s"'\`\\\\,;]{12,256})`, 'iy');
// These are made to be passed on, as is whatever stands in a link.
const NO_CREDENTIAL = new RegExp(
  `(?:(?:${HANDED_BACK}|[cx]srf|idempotency|client|cart|checkout|tracking|device|push|share)[_-]?token|existing[_-]?secret|[?&]\\w+)$`,
  'i',
);
// As clusters and clouds name the place where a secret is kept.
const RESOURCE_NAME = /^[a-z]+\d{0,4}(?:[-.](?:[a-z]+\d{0,4}|\d{1,4}))+$/;
const VALUE_IN_FILE = /(?<=^|[\s"'=:>])[^\s"'=:<>,\\]{12,256}/g;
const CODE_OR_PLACE =
  /\w[([].*[)\]]|\(\w*$|\$\{|\{\{|:\/\/|^\$\w+$|^[~.]{0,2}\/[\w.-]+\/|^[a-z_$][\w$]*(?:[?!]?\.[a-z_$][\w$]*){2}|^0x[\da-f]{40}$|@[\w-]+\.[a-z]{2}|^\[sluice:/i;
const STOCK_WORD =
  /pass|secret|token|key|test|fake|mock|dummy|demo|dev|local|admin|change|example|sample|default|welcome|qwerty|letmein/i;

export interface Credential extends Span {
  readonly value: string;
}

let names: LiteralIndex | undefined;

/** The values of password-like keys. No rule could stop them all on sight, since many look like any other text. */
export function namedValuesIn(bytes: Buffer): Credential[] {
  names ??= new LiteralIndex(tablesOf([[0, FOLLOWED_NAMES.map((name) => [name, 0])]]));
  const found: Credential[] = [];
  let text: string | undefined;
  let covered = 0;
  names.search(bytes, (_, at) => {
    text ??= bytes.toString('latin1');
    NAMED_VALUE.lastIndex = at;
    const [match, written] = (at >= covered && NAMED_VALUE.exec(text)) || [];
    if (!match) return;
    covered = at + match.length;
    const name = text.slice(Math.max(0, at - 16), at) + /^[\w-]+/.exec(match)?.[0];
    const value = written.replace(/[.)}\]]+$/, '');
    const start = covered - written.length;
    const counts = !NO_CREDENTIAL.test(name) && !CODE_OR_PLACE.test(written) && /\d|[!@#$%^&*+]./.test(value);
    // Some services call a document's id its token, and give its link beside it.
    const isInALink = /^token/i.test(match) && text.slice(Math.max(0, at - NEAR), covered + NEAR).includes(`/${value}`);
    if (isInALink || isHashOrCoin(bytes, start, start + value.length)) return;
    if (counts && (/^_?pass|^pwd/i.test(match) || (isGibberish(value) && !RESOURCE_NAME.test(value))))
      found.push({ value, start, end: start + value.length });
  });
  return found;
}

/** In a file of credentials, whatever looks random is one, under any name or none. */
export function randomValuesIn(text: Buffer, from: number, to: number): Credential[] {
  return [...text.toString('latin1', from, to).matchAll(VALUE_IN_FILE)]
    .filter(({ 0: value }) => isGibberish(value) && !CODE_OR_PLACE.test(value) && !/^\/\/|\.[a-z]{2,6}$/.test(value))
    .map(({ 0: value, index }) => ({ value, start: from + index, end: from + index + value.length }));
}

/**
 * What a secret is known by: itself, and blocks of it, so that a long piece is known too. Blocks do not overlap, or
 * one that was guessed would give away the next a character at a time. What other text may share is left out: words,
 * a vendor's prefix, a token's claims, and the public half of a key.
 */
export function partsOf(value: string): string[] {
  if (value.length < SHORTEST_SECRET || isPlaceholder(value) || isWords(value)) return [];
  if (/\s|\\n/.test(value)) {
    const lines = value.split(/\s+|\\+[rn]/).filter((line) => /^[\w+/=]{32,256}$/.test(line));
    return lines.slice(lines.length >> 1).slice(0, MOST_BLOCKS);
  }
  const own = value.replace(/^eyJ.*\.|^.*\.com\/.*\/|^(?:[a-z]{1,10}\d{0,2}[-_.]){1,3}/i, '');
  const count = Math.min(MOST_BLOCKS, Math.floor(own.length / SHORTEST_SECRET));
  const blocks = Array.from({ length: value.length < 2 * SHORTEST_SECRET ? 0 : count }, (_, index) =>
    own.slice(index * SHORTEST_SECRET, (index + 1) * SHORTEST_SECRET),
  );
  return [value.slice(-LONGEST_WHOLE), ...blocks.filter(isGibberish)];
}

function isWords(value: string): boolean {
  if (/^\d+$/.test(value) || /^(?:[A-Za-z][a-z]*|[A-Z]+)(?:[-_. ](?:[A-Za-z][a-z]*|[A-Z]+))*$/.test(value.slice(0, 64)))
    return true;
  return (
    !isGibberish(value) &&
    (!/[^A-Za-z]/.test(value) || (STOCK_WORD.test(value) && /^[\w.@-]+[!#$?*]{0,2}$/.test(value)))
  );
}
