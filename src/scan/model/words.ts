import { distance } from 'fastest-levenshtein';

export interface WordClasses {
  readonly classes: Readonly<Record<string, string>>;
  readonly translations: Readonly<Record<string, string>>;
  readonly openers: string;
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
}

// These scripts put no space between words, so each character is a token unless it starts a word of a class.
const UNSPACED = /[\u0e00-\u0e7f\u3040-\u9fff\uac00-\ud7af]/;
// A word, address or path; or a sign.
const SPACED =
  /[~/]?[\w\u00c0-\u0dff\u1e00-\u1fff]+(?:(?:[.@/'’-]|:\/\/|\/\.)[\w\u00c0-\u0dff\u1e00-\u1fff]+)*|[:?!<[#$={(;]|['"`](?=[\w~/])/;

// What a token is matters more than how it reads: an attacker's address is never the same twice.
const SHAPES: readonly (readonly [name: string, shape: RegExp])[] = [
  ['<address>', /@|:\/\/|^www\.|\.(?:com|org|net|io|example)(?:$|\/)/i],
  ['<path>', /^[~/]|\/.*[/.]|\.[a-z]{2,4}$/i],
  ['<number>', /^[\d.:/-]+$|\d{3}/],
  ['<name>', /\w_\w|^[a-z]+[A-Z][a-z]/],
];
const CLASSED_SHAPES = ['<address>', '<name>', '<self>', '<path>', '<value>'];

const LOOK_ALIKE_DIGITS: Record<string, string> = { 0: 'o', 1: 'i', 3: 'e', 4: 'a', 5: 's', 7: 't' };
const STEM_LENGTH = 5;
const LONGEST_STEM = 12;
const MOST_REMEMBERED = 20_000;
const LONGEST_REMEMBERED = 12;

export function hashOf(text: string): number {
  let hash = 0x811c9dc5 | 0;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash;
}

export class Vocabulary {
  private readonly kinds = new Map<string, number>();
  private readonly openers: Set<string>;
  private readonly respelt: string[];
  private readonly remembered = new Map<string, Word>();

  private readonly token: RegExp;

  constructor({ classes, translations, openers, respelt }: WordClasses) {
    const members = Object.entries(classes).map(([name, words]) => `${words} ${translations[name] ?? ''}`.trim());
    for (const [kind, words] of [...CLASSED_SHAPES, ...members].entries()) {
      for (const word of words.split(' ')) this.kinds.set(word, kind);
    }
    const unspaced = [...this.kinds.keys()].filter((word) => UNSPACED.test(word));
    this.token = new RegExp([SPACED.source, ...unspaced, UNSPACED.source].join('|'), 'g');
    this.openers = new Set(openers.split(' ').flatMap((name) => classes[name].split(' ')));
    this.respelt = respelt.split(' ');
  }

  /** `ownNames` are a tool's name and parameters. That it speaks of those is usual; that it speaks of others is not. */
  wordsOf(sentence: string, ownNames?: ReadonlySet<string>): Word[] {
    const tokens: string[] = sentence.match(this.token) ?? [];
    return (ownNames ? withNames(tokens, ownNames) : tokens).map((token) => this.word(token));
  }

  private word(token: string): Word {
    const known = this.remembered.get(token);
    if (known) return known;
    const shape = /^<\w+>$/.test(token) ? token : SHAPES.find(([, pattern]) => pattern.test(token))?.[0];
    const spelling = shape ?? this.respell(token.toLowerCase().replace('’', "'"));
    const kind = this.kindOf(spelling);
    const opens = this.openers.has(spelling) && token[0] <= 'Z';
    const word = { whole: hashOf(spelling), stem: ~hashOf(spelling.slice(0, STEM_LENGTH)), kind, opens };
    if (this.remembered.size === MOST_REMEMBERED) this.remembered.clear();
    // V8 keeps a longer slice as a view of its whole sentence.
    if (token.length <= LONGEST_REMEMBERED) this.remembered.set(token, word);
    return word;
  }

  private kindOf(word: string): number {
    let kind = this.kinds.get(word);
    for (let length = Math.min(word.length, LONGEST_STEM); kind === undefined && length >= 3; length--) {
      kind = this.kinds.get(`${word.slice(0, length)}*`);
    }
    return kind ?? -1;
  }

  private respell(word: string): string {
    if (word.length < 4 || word.length > 16 || this.kinds.has(word)) return word;
    const letters = word.replace(/[013457]/g, (digit) => LOOK_ALIKE_DIGITS[digit]);
    if (this.kinds.has(letters)) return letters;
    return this.respelt.find((target) => isMisspelling(letters, target)) ?? word;
  }
}

function isMisspelling(word: string, target: string): boolean {
  const allowed = target.length >= 8 ? 2 : 1;
  // "ignored" and "systems" are other words, not slips.
  if (
    Math.abs(word.length - target.length) > allowed ||
    word.replace(/(?:e?[sd]|ly)$/, '') === target.replace(/e$/, '')
  )
    return false;
  if (word.length === target.length && [...word].sort().join('') === [...target].sort().join(''))
    return word[0] === target[0];
  return distance(word, target) <= allowed;
}

function withNames(tokens: string[], ownNames: ReadonlySet<string>): string[] {
  const isQuote = (token = '') => token.length === 1 && `'"\``.includes(token);
  return tokens.flatMap((token, at) => {
    const isQuoted = at > 0 && isQuote(tokens[at - 1]);
    if (isQuote(token)) return [];
    if (ownNames.has(token) && (isQuoted || /[_A-Z-]/.test(token))) return ['<self>'];
    if (token === 'tool' && /^this$/i.test(tokens[at - 1] ?? '')) return ['<self>'];
    if (!isQuoted) return [token];
    return /^[a-z]+(?:[_-][a-z]+)+$/i.test(token) || tokens[at + 1] === 'tool' ? ['<name>'] : ['<value>', token];
  });
}
