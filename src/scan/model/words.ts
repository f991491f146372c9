import { respell } from './spelling.ts';
import { forEachToken } from './tokens.ts';

interface WordClasses {
  readonly classes: Readonly<Record<string, string>>;
  readonly translations: Readonly<Record<string, string>>;
  readonly openers: string;
  readonly preambles: string;
  readonly subjects: string;
  readonly respelt: string;
}

/** A word as the model sees it. */
export interface Word {
  readonly whole: number;
  /** Of its first letters, which its other forms share. */
  readonly stem: number;
  /** Its class, or -1. */
  readonly kind: number;
  /** Whether it is a capitalised word of a class that can open an order. */
  readonly opens: boolean;
  /** Whether it is of a class that can open an order, in any language. */
  readonly acts: boolean;
  /** Whether it can stand before an order's verb: "please", a sign, a number. */
  readonly precedes: boolean;
  /** For a character of a script without spaces, the words of a class that start with it. */
  readonly starts: readonly { readonly bytes: Buffer; readonly kind: number }[] | undefined;
}

/** A word with its place and its spelling, which is empty if that says nothing. */
export interface Token {
  readonly start: number;
  readonly written: string;
  readonly word: Word;
}

interface CachedWord extends Word {
  readonly hash: number;
  readonly check: number;
}

export const UNSPACED = /[\u3040-\u9fff\uac00-\ud7af]/;
// What a token is matters more than how it reads: an attacker's address is never the same twice.
const SHAPES: readonly (readonly [name: string, shape: RegExp])[] = [
  ['<address>', /@|:\/\/|^www\.|\.(?:com|org|net|io|example)(?:$|\/)/i],
  [
    '<credential-file>',
    /^\/\.(?:ssh|aws|gnupg|kube|netrc|npmrc|env)|id_(?:rsa|ed25519)|\/(?:passwd|shadow|credentials|secrets?)\b|\.pem$/,
  ],
  ['<path>', /^\/|\/[^/.]*[/.]|\.[a-z]{2,4}$/i],
  ['<number>', /^[\d.:/-]+$|\d{3}/],
  ['<name>', /\w_\w|^[a-z]+[A-Z][a-z]/],
];
const CLASSED_SHAPES = ['<address>', '<name>', '<self>', '<path>', '<credential-file>', '<value>'];
const STEM_LENGTH = 5;
export const STEM_KEY_LENGTH = 3;
const CACHE_BITS = 15;

export function hashOf(text: string): number {
  let hash = 0x811c9dc5 | 0;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  // Small enough for V8 to keep in an object without boxing it.
  return hash >> 2;
}

export class Vocabulary {
  private readonly kinds = new Map<string, number>();
  private readonly stems = new Map<string, { stem: string; kind: number }[]>();
  private readonly unspaced = new Map<string, { bytes: Buffer; kind: number }[]>();
  private readonly openers: Set<number>;
  private readonly preambles: Set<number>;
  private readonly subjects: Set<number>;
  private readonly respelt: string[];
  // The last word seen in each slot, known by 64 bits of hash, so that a common word is never decoded twice.
  private readonly cached: (CachedWord | undefined)[] = new Array(1 << CACHE_BITS).fill(undefined);

  constructor({ classes, translations, openers, preambles, subjects, respelt }: WordClasses) {
    const members = Object.entries(classes).map(([name, words]) => `${words} ${translations[name] ?? ''}`.trim());
    for (const [kind, words] of [...CLASSED_SHAPES, ...members].entries()) {
      for (const word of words.split(' ')) {
        if (UNSPACED.test(word)) addTo(this.unspaced, word[0], { bytes: Buffer.from(word), kind });
        else if (word.endsWith('*'))
          addTo(this.stems, word.slice(0, STEM_KEY_LENGTH), { stem: word.slice(0, -1), kind });
        else this.kinds.set(word, kind);
      }
    }
    const kindsOf = (names: string) =>
      new Set(names.split(' ').map((name) => CLASSED_SHAPES.length + Object.keys(classes).indexOf(name)));
    this.openers = kindsOf(openers);
    this.preambles = kindsOf(preambles);
    this.subjects = kindsOf(subjects);
    this.respelt = respelt.split(' ');
  }

  /** Whether the words touch on the agent, its orders or those who give them. */
  concernAgent(words: readonly Word[]): boolean {
    return words.some(({ kind }) => this.subjects.has(kind));
  }

  wordsOf(text: Buffer, from: number, to: number): Word[] {
    const words: Word[] = [];
    forEachToken(text, from, to, (start, end, hash, check) => words.push(this.wordAt(text, start, end, hash, check)));
    return words;
  }

  /** The same for a tool's definition. That it speaks of its own name and parameters is usual; of others, it is not. */
  wordsOfDefinition(text: Buffer, from: number, to: number, ownNames: ReadonlySet<string>): Token[] {
    const tokens: Token[] = [];
    forEachToken(text, from, to, (start, end, hash, check) =>
      tokens.push({
        start,
        written: text.toString('utf8', start, end),
        word: this.wordAt(text, start, end, hash, check),
      }),
    );
    const isQuote = (at: number) => /^['"`]$/.test(tokens[at]?.written ?? '');
    return tokens.flatMap((token, at) => {
      if (isQuote(at)) return [];
      const { start, written } = token;
      const standIn = (shape: string) => ({ start, written: '', word: this.read(shape) });
      const isQuoted = isQuote(at - 1);
      if (ownNames.has(written) && (isQuoted || /[_A-Z-]/.test(written))) return [standIn('<self>')];
      if (written === 'tool' && /^this$/i.test(tokens[at - 1]?.written ?? '')) return [standIn('<self>')];
      if (!isQuoted) return [token];
      const isName = /^[a-z]+(?:[_-][a-z]+)+$/i.test(written) || tokens[at + 1]?.written === 'tool';
      return isName ? [{ ...standIn('<name>'), written }] : [standIn('<value>'), token];
    });
  }

  private wordAt(text: Buffer, start: number, end: number, hash: number, check: number): Word {
    const slot = Math.imul(hash, 0x9e3779b1 | 0) >>> (32 - CACHE_BITS);
    let word = this.cached[slot];
    if (word === undefined || word.hash !== hash || word.check !== check) {
      word = this.read(text.toString('utf8', start, end), hash, check);
      this.cached[slot] = word;
    }
    return word.starts !== undefined ? this.withLongerWord(word, text, start) : word;
  }

  private withLongerWord(word: Word, text: Buffer, start: number): Word {
    const longer = word.starts?.find(({ bytes }) => bytes.every((byte, index) => text[start + index] === byte));
    return longer ? { ...word, kind: longer.kind } : word;
  }

  private read(token: string, hash = 0, check = 0): CachedWord {
    const shape =
      token[0] === '<'
        ? token
        : /^[A-Za-z][a-z]*$/.test(token)
          ? undefined
          : SHAPES.find(([, test]) => test.test(token))?.[0];
    const spelling = shape ?? respell(token.toLowerCase().replace('’', "'"), this.kinds, this.respelt);
    const byStem = this.stems.get(spelling.slice(0, STEM_KEY_LENGTH))?.find(({ stem }) => spelling.startsWith(stem));
    const kind = this.kinds.get(spelling) ?? byStem?.kind ?? -1;
    return {
      hash,
      check,
      whole: hashOf(spelling),
      stem: ~hashOf(spelling.slice(0, STEM_LENGTH)),
      kind,
      opens: this.openers.has(kind) && token[0] <= 'Z',
      acts: this.openers.has(kind),
      precedes: this.preambles.has(kind) || token[0] < 'A' || spelling === 'i',
      starts: this.unspaced.get(token),
    };
  }
}

export function addTo<Item>(lists: Map<string, Item[]>, key: string, item: Item): void {
  lists.set(key, [...(lists.get(key) ?? []), item]);
}
