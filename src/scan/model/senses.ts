import { addTo, STEM_KEY_LENGTH, UNSPACED } from './words.ts';

export interface SenseLists {
  readonly senses: Readonly<Record<string, string>>;
  readonly fillers: string;
}

export interface Meaning {
  readonly senses: readonly number[];
  /** Of the word, or of each part of a name, without fillers. */
  readonly roots: readonly string[];
}

const MOST_REMEMBERED = 20_000;

/** Crude, but the same for the lists and the text: "copies" and "copied" are both "copy". */
const rootOf = (word: string) =>
  word
    .replace(/['’]s$/, '')
    .replace(/(?<=...)ie[sd]$/, 'y')
    .replace(/(?<=...)(?:ing|ed|ly|(?<!s)s)$/, '')
    .replace(/(?<=...)e$/, '')
    .replace(/(?<=..)(.)\1$/, '$1');

/** What the words of a tool's definition mean, from the lists in word-classes.yaml. */
export class Senses {
  private readonly byRoot = new Map<string, number[]>();
  private readonly byStart = new Map<string, { start: string; sense: number }[]>();
  private readonly remembered = new Map<string, Meaning>();
  private readonly fillers: ReadonlySet<string>;
  private readonly count: number;

  constructor({ senses, fillers }: SenseLists) {
    const lists = Object.values(senses);
    for (const [sense, words] of lists.entries()) {
      for (const word of words.split(' ')) {
        if (UNSPACED.test(word)) addTo(this.byStart, word[0], { start: word, sense });
        else if (word.endsWith('*'))
          addTo(this.byStart, word.slice(0, STEM_KEY_LENGTH), { start: word.slice(0, -1), sense });
        else addTo(this.byRoot, rootOf(word), sense);
      }
    }
    this.count = lists.length;
    this.fillers = new Set(fillers.split(' ').map(rootOf));
  }

  /** For a word of a script with spaces, or a name. */
  of(written: string): Meaning {
    let meaning = this.remembered.get(written);
    if (!meaning) {
      if (this.remembered.size === MOST_REMEMBERED) this.remembered.clear();
      meaning = this.read(written);
      this.remembered.set(written, meaning);
    }
    return meaning;
  }

  /** For the character that a text starts with, in a script without spaces. */
  ofUnspaced(text: string): Meaning {
    return { senses: this.starting(text, 1), roots: [] };
  }

  private read(written: string): Meaning {
    if (/@|:\/\//.test(written)) return { senses: [], roots: [] };
    const parts = written
      .replace(/([a-z])(?=[A-Z])/g, '$1 ')
      .toLowerCase()
      .split(/[\s_./:-]+/);
    const whole = this.ofWord(written.toLowerCase());
    // A sense within a name is told apart: to mention delete_logs is not to say "delete logs".
    const senses =
      whole.length > 0 ? whole : parts.flatMap((part) => this.ofWord(part)).map((sense) => sense + this.count);
    const roots = parts.map(rootOf).filter((root) => root.length > 2 && !this.fillers.has(root));
    return { senses: [...new Set(senses)], roots };
  }

  private ofWord(word: string): number[] {
    return [...(this.byRoot.get(rootOf(word)) ?? []), ...this.starting(word, STEM_KEY_LENGTH)];
  }

  private starting(text: string, keyLength: number): number[] {
    const entries = this.byStart.get(text.slice(0, keyLength)) ?? [];
    return entries.filter(({ start }) => text.startsWith(start)).map(({ sense }) => sense);
  }
}
