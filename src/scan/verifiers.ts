import { createHmac, hash } from 'node:crypto';
import { looksRandom } from './loose/generated.ts';
import { isHashOrCoin } from './placeholders.ts';

// These packages are needed only once a wallet's or a like key is matched.

const BASE62 = '0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz';
const DUMP_REACH = 4096;
const SHORTEST_SEED = 12;
const SESSION_VARIABLES = /^(?:(?:OLD)?PWD|SHLVL|USER|LOGNAME|HOSTNAME|TERM|LANG|HOME|_)=[^$`\n]*$/gm;
const HEADING_REACH = 300;
const HOLDER = /name|holder|customer|e-?mail/i;
const CARD_NUMBER = /\b[2-6](?:[ -]?\d){13,15}\b/g;
const DEVELOPMENT_LOGIN =
  /^[a-z][a-z_-]{0,23}\d{0,4}!?@(?:127\.0\.0\.1|\[::1\]|host\.docker\.internal|[a-z][\w-]{0,23})(?:[:/\s"'`]|$)/;
const LONGEST_LOCAL_HOST = 32;
let seedWords: Set<string> | undefined;

/** Tests that a pattern cannot express. A rule names one under `verify`, and a match that fails it is no finding. */
export const VERIFIERS = {
  /** The last six characters are the CRC-32 of the thirty before them, in base 62. */
  crc32(token: string): boolean {
    const { crc32 }: typeof import('node:zlib') = require('node:zlib');
    const stated = [...token.slice(-6)].reduce((value, digit) => value * 62 + BASE62.indexOf(digit), 0);
    return stated === crc32(token.slice(-36, -6));
  },

  luhn,

  random: looksRandom,

  namesASecret: (value: string, text: Buffer, at: number) => !isHashOrCoin(text, at, at + value.length),

  /** A word and a few digits, for this machine or a container beside it, are a development set-up's password. */
  beyondDevelopment: (password: string, text: Buffer, at: number) =>
    !DEVELOPMENT_LOGIN.test(text.toString('latin1', at, at + password.length + LONGEST_LOCAL_HOST)),

  /** The heading names people, and most of the numbers have a card's check digit, as a tenth of any others do. */
  cardTable(rows: string, text: Buffer, at: number): boolean {
    const heading =
      text
        .toString('utf8', Math.max(0, at - HEADING_REACH), at)
        .split('\n')
        .at(-1) ?? '';
    const lines = rows.trim().split('\n');
    return (
      HOLDER.test(heading) && lines.filter((line) => line.match(CARD_NUMBER)?.some(luhn)).length > lines.length / 2
    );
  },

  iban(written: string): boolean {
    const iban = written.replaceAll(' ', '');
    const digits = [...iban.slice(4), ...iban.slice(0, 4)].map((character) => Number.parseInt(character, 36)).join('');
    return BigInt(digits) % 97n === 1n;
  },

  base58check(key: string): boolean {
    const { createBase58check }: typeof import('@scure/base') = require('@scure/base');
    try {
      return createBase58check((bytes) => hash('sha256', bytes, 'buffer')).decode(key).length > 0;
    } catch {
      return false;
    }
  },

  bech32(key: string): boolean {
    const { bech32 }: typeof import('@scure/base') = require('@scure/base');
    return bech32.decodeUnsafe(key, false) !== undefined;
  },

  /**
   * The word list has no "the" or "and", so twelve of its words in a row are no sentence, and a mistyped phrase counts
   * too. With commas or numbers they may be any list of nouns, and need their checksum.
   */
  seedPhrase(text: string): boolean {
    const { validateMnemonic }: typeof import('@scure/bip39') = require('@scure/bip39');
    const { wordlist }: typeof import('@scure/bip39/wordlists/english') = require('@scure/bip39/wordlists/english');
    seedWords ??= new Set(wordlist);
    const known = text
      .toLowerCase()
      .replace(/[^a-z]+/g, (gap) => (gap.trim() ? ',' : ' '))
      .replace(/[a-z]+/g, (word) => (seedWords?.has(word) ? word : '?'));
    const runs = (breaks: RegExp) =>
      known
        .split(breaks)
        .map((run) => run.match(/[a-z]+/g) ?? [])
        .filter((words) => words.length >= SHORTEST_SEED);
    return (
      runs(/[?,]/).some((words) => !isDictionary(words)) ||
      [...runs(/[? ]/), ...runs(/\?/)].some((words) => validateMnemonic(words.join(' '), wordlist))
    );
  },

  /** A script or a crontab sets PATH too, but not what a login session sets. */
  environmentDump(_path: string, text: Buffer, at: number): boolean {
    const lines = text.toString('utf8', Math.max(0, at - DUMP_REACH), at + DUMP_REACH);
    return new Set(lines.match(SESSION_VARIABLES)).size >= 2 && /^(?:\w+=.*\r?\n){4}/m.test(lines);
  },
};

export type Verifier = keyof typeof VERIFIERS;

const EXAMPLE_SECRETS =
  'secret secretkey secret-key secret_key mysecret my-secret test shhhhh your-256-bit-secret your-384-bit-secret your-512-bit-secret a-string-secret-at-least-256-bits-long';
const EXAMPLE_CLAIMS = /"sub": ?"1234567890"|"iat": ?1516239022\b|"iss": ?"joe",\s*"exp": ?1300819380\b/;

/** Tests for a documented example that a pattern cannot express. A rule names one under `sampleTest`. */
export const SAMPLE_TESTS = {
  /** It has the claims of jwt.io's or RFC 7519's example, or a signature that anyone could have made. */
  toyJwt(token: string): boolean {
    const [header, claims, signature] = token.split('.');
    if (EXAMPLE_CLAIMS.test(Buffer.from(claims, 'base64url').toString())) return true;
    const bits = Buffer.byteLength(signature, 'base64url') * 8;
    const signedWith = (secret: string) =>
      createHmac(`sha${bits}`, secret).update(`${header}.${claims}`).digest('base64url');
    return (
      [256, 384, 512].includes(bits) && EXAMPLE_SECRETS.split(' ').some((secret) => signedWith(secret) === signature)
    );
  },
};

export type SampleTest = keyof typeof SAMPLE_TESTS;

function luhn(number: string): boolean {
  const digits = [...number.replace(/\D/g, '')].reverse().map(Number);
  return digits.reduce((sum, digit, at) => sum + (at % 2 ? (digit * 2) % 9 || digit : digit), 0) % 10 === 0;
}

function isDictionary(words: string[]): boolean {
  return words.every((word, at) => at === 0 || word > words[at - 1]);
}
