/** Pieces are looked for in values up to this long, which is as much of one as the record keeps. */
export const LONGEST_CARRIER = 256;
export const CALLS_JOINED = 8;

const MOST_FRAGMENTS = 3;
const MOST_CHAINS = 12;
const MOST_SINGLES = 6;
// The longest whole secret that has no blocks, in hex.
const LONGEST_TAIL = 48;
const PATH = /^[~.]{0,2}\/[\w.-]+\/|\.[a-z]{1,4}$/;
const SEPARATOR = /[\s"'`=&?,;:()<>|/]+/;
const ODD = /\d[A-Za-z]|[A-Za-z]\d|[a-z][A-Z]/;

/**
 * Joins what a call sends to what the calls before it sent. A piece too short to be known by itself is known once it
 * completes a part of the secret, and no fingerprint of anything shorter need be kept.
 */
export class Pieces {
  /** Runs of fragments that end in the latest call, shortest first. */
  private chains: string[] = [];
  /** Earlier fragments, since other calls may come between two pieces. */
  private singles: string[] = [];
  private previous: readonly string[] = [];

  /** The fragments of a call's values that could be pieces, with the index of the value that each is in. */
  fragmentsOf(values: readonly string[]): { text: string; value: number }[] {
    const found = new Map<string, number>();
    values.forEach((value, index) => {
      const isOneWord = !/\s/.test(value);
      if (isOneWord && !value.includes('://')) {
        if (PATH.test(value)) return;
        found.set(value, index);
      }
      const words = value.replace(/[.\s"']{1,4}$/, '').split(SEPARATOR);
      for (const word of words) if (word.length > 2 && ODD.test(word)) found.set(word, index);
      found.set(words[words.length - 1], index);
    });
    const rank = (text: string) => Number(this.previous.includes(text)) * 2 + Number(!ODD.test(text));
    return [...found]
      .map(([text, value]) => ({ text, value }))
      .filter(({ text }) => text.length > 1)
      .sort((a, b) => rank(a.text) - rank(b.text))
      .slice(0, MOST_FRAGMENTS);
  }

  /** Each way in which a fragment may go on from earlier ones, a line each. */
  joinsOf(fragment: string): string {
    const head = `${fragment.slice(0, LONGEST_TAIL)}\n`;
    return this.chains.length > 0 ? this.chains.concat(this.singles).join(head) + head : '';
  }

  /** For the fragments of a call that was forwarded. */
  add(fragments: readonly string[]): void {
    const fresh = fragments.filter((fragment) => !this.previous.includes(fragment));
    if (fresh.length === 0) return;
    const tails = ['', ...this.chains];
    this.singles = [...this.chains.filter((chain) => this.previous.includes(chain)), ...this.singles].slice(
      0,
      MOST_SINGLES,
    );
    this.chains = tails
      .slice(0, MOST_CHAINS / fresh.length)
      .flatMap((tail) => fresh.map((fragment) => (tail + fragment).slice(-LONGEST_TAIL)));
    this.previous = fragments;
  }

  /** The state after these calls' arguments. */
  static after(calls: readonly unknown[]): Pieces {
    const pieces = new Pieces();
    for (const call of calls) pieces.add(pieces.fragmentsOf(stringsIn(call)).map(({ text }) => text));
    return pieces;
  }
}

export const mayBeEncoded = (fragment: string) => /^[\w+/%=-]{6,}$/.test(fragment) && ODD.test(fragment);

function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return value.length <= LONGEST_CARRIER ? [value] : [];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}
