import type { RE2JS } from 're2js';
import type { Span } from '../json/text.ts';

/** A compiled RE2 pattern over UTF-8 bytes, in which `^` and `$` match at each line. */
export interface Regex {
  test(text: Buffer): boolean;
  /** The span of `group` in each match, left to right. Empty matches are left out. */
  findAll(text: Buffer, group: number): Span[];
}

export interface Engine {
  readonly name: 're2' | 're2js';
  /** Throws if the pattern is not valid. */
  compile(pattern: string): Regex;
}

// The part of `re2` in use. Its own types are missing wherever npm skips the package.
interface NativeRegex {
  lastIndex: number;
  test(text: Buffer): boolean;
  exec(text: Buffer): { 0: Buffer; indices: ([number, number] | undefined)[] } | null;
}

const MOST_MATCHES = 200_000;

/** Each match costs some hundred bytes, so a text that is nothing but matches would take far more than its size. */
export function checkCount(matches: number): void {
  if (matches > MOST_MATCHES) throw new Error(`it has more than ${MOST_MATCHES} matches`);
}

// Loaded on first use: most sessions never see text that gets as far as a regex.
let chosen: Engine | undefined;

export function defaultEngine(): Engine {
  chosen ??= nativeEngine() ?? portableEngine();
  return chosen;
}

/** The native library, which is an optional dependency. */
export function nativeEngine(): Engine | undefined {
  let Native: new (pattern: string, flags: string) => NativeRegex;
  try {
    Native = require('re2');
  } catch {
    return undefined;
  }
  return {
    name: 're2',
    compile(pattern) {
      const regex = new Native(proofAgainstRewriting(pattern), 'dgmu');
      return {
        test(text) {
          regex.lastIndex = 0;
          return regex.test(text);
        },
        findAll(text, group) {
          const spans: Span[] = [];
          regex.lastIndex = 0;
          for (let match = regex.exec(text); match; match = regex.exec(text)) {
            const [start, end] = match.indices[group] ?? [0, 0];
            if (end > start) checkCount(spans.push({ start, end }));
            if (match[0].length === 0) regex.lastIndex = nextCharacter(text, regex.lastIndex);
          }
          return spans;
        },
      };
    },
  };
}

const QUOTATION_ESCAPE_OR_CLASS = /\\Q(.*?)(?:\\E|$)|\\.|\[\^?\]?(?:\[:\^?[a-z]+:\]|\\.|[^\\\]])*\]/gs;

// `re2` rewrites what it takes for JavaScript syntax, such as `/` and `(?<`, even inside `\Q…\E` or a class.
function proofAgainstRewriting(pattern: string): string {
  return pattern.replace(QUOTATION_ESCAPE_OR_CLASS, (token, quoted: string | undefined) =>
    quoted === undefined ? token.replaceAll('(?<', '(?\\<') : quoteRegex(quoted),
  );
}

export function portableEngine(): Engine {
  const Portable: typeof RE2JS = require('re2js').RE2JS;
  return {
    name: 're2js',
    compile(pattern) {
      const regex = Portable.compile(pattern, Portable.MULTILINE);
      // Its own literal search reads to the end of the text before every match, which is quadratic over many matches.
      regex.re2().prefilter = null;
      return {
        test: (text) => regex.test(text),
        findAll(text, group) {
          const spans: Span[] = [];
          for (const matcher = regex.matcher(text); matcher.find(); ) {
            const [start, end] = [matcher.start(group), matcher.end(group)];
            if (end > start) checkCount(spans.push({ start, end }));
          }
          return spans;
        },
      };
    },
  };
}

function nextCharacter(text: Buffer, at: number): number {
  let next = at + 1;
  while ((text[next] & 0xc0) === 0x80) next++;
  return next;
}

export function quoteRegex(literal: string): string {
  return literal.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}
