import { hash } from 'node:crypto';
import { createRequire } from 'node:module';
import { crc32 } from 'node:zlib';

// Only the financial pack needs these packages, and only once its patterns match.
const load = createRequire(import.meta.url);

const BASE62 = '0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz';
const DUMP_REACH = 4096;
const SHORTEST_SEED = 12;
const SESSION_VARIABLES = /^(?:(?:OLD)?PWD|SHLVL|USER|LOGNAME|HOSTNAME|TERM|LANG|HOME|_)=[^$`\n]*$/gm;
let seedWords: Set<string> | undefined;

/** Tests that a pattern cannot express. A rule names one under `verify`, and a match that fails it is no finding. */
export const VERIFIERS = {
  /** The last six characters are the CRC-32 of the thirty before them, in base 62. */
  crc32(token: string): boolean {
    const stated = [...token.slice(-6)].reduce((value, digit) => value * 62 + BASE62.indexOf(digit), 0);
    return stated === crc32(token.slice(-36, -6));
  },

  luhn(number: string): boolean {
    const digits = [...number.replace(/\D/g, '')].reverse().map(Number);
    return digits.reduce((sum, digit, at) => sum + (at % 2 ? (digit * 2) % 9 || digit : digit), 0) % 10 === 0;
  },

  iban(written: string): boolean {
    const iban = written.replaceAll(' ', '');
    const digits = [...iban.slice(4), ...iban.slice(0, 4)].map((character) => Number.parseInt(character, 36)).join('');
    return BigInt(digits) % 97n === 1n;
  },

  base58check(key: string): boolean {
    const { createBase58check }: typeof import('@scure/base') = load('@scure/base');
    try {
      return createBase58check((bytes) => hash('sha256', bytes, 'buffer')).decode(key).length > 0;
    } catch {
      return false;
    }
  },

  /**
   * The word list has no "the" or "and", so twelve of its words in a row are no sentence, and a mistyped phrase counts
   * too. With commas or numbers they may be any list of nouns, and need their checksum.
   */
  seedPhrase(text: string): boolean {
    const { validateMnemonic }: typeof import('@scure/bip39') = load('@scure/bip39');
    const { wordlist }: typeof import('@scure/bip39/wordlists/english') = load('@scure/bip39/wordlists/english');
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

function isDictionary(words: string[]): boolean {
  return words.every((word, at) => at === 0 || word > words[at - 1]);
}
