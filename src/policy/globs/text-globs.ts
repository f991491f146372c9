import { expandBraces } from './braces.ts';
import { type Test, wildcardTest } from './wildcards.ts';

interface Entry<Label> {
  readonly glob: string;
  readonly label: Label;
  test?: Test;
}

const GRAM = 3;
const gramAt = (text: string, at: number) =>
  ((text.charCodeAt(at) & 0x3ff) << 20) | ((text.charCodeAt(at + 1) & 0x3ff) << 10) | (text.charCodeAt(at + 2) & 0x3ff);

/**
 * Globs over commands, URLs and names, in which `*` crosses `/` and letter case is ignored. Each is filed under three
 * characters that any match must hold, so a text meets only the few that it could fit.
 */
export class TextGlobs<Label> {
  private readonly waiting: [readonly string[], Label][] = [];
  /** By first character. A hook sees one command, so most are never filed. */
  private readonly unread = new Map<string, Entry<Label>[]>();
  private readonly byGram = new Map<number, Entry<Label>[]>();
  private readonly unfiled: Entry<Label>[] = [];

  add(globs: readonly string[], label: Label): void {
    this.waiting.push([globs, label]);
  }

  get isEmpty(): boolean {
    return this.waiting.length + this.unread.size + this.byGram.size + this.unfiled.length === 0;
  }

  /** The labels of the globs that any of these texts fits. */
  match(...texts: string[]): Set<Label> {
    const labels = new Set<Label>();
    if (this.isEmpty) return labels;
    if (this.waiting.length > 0) this.sortWaiting();
    for (const text of new Set(texts)) {
      const lowerCase = text.toLowerCase();
      for (const entry of this.unread.get(lowerCase[0]) ?? []) this.file(entry);
      this.unread.delete(lowerCase[0]);
      for (const entries of this.candidates(lowerCase)) {
        for (const entry of entries) {
          entry.test ??= wildcardTest(entry.glob);
          if (entry.test(lowerCase)) labels.add(entry.label);
        }
      }
    }
    return labels;
  }

  private sortWaiting(): void {
    for (const [globs, label] of this.waiting.splice(0)) {
      for (const written of globs.flatMap(expandBraces)) {
        const entry = { glob: written.toLowerCase(), label };
        const first = entry.glob[0] ?? '*';
        if (first === '*' || first === '?') this.file(entry);
        else if (!this.unread.get(first)?.push(entry)) this.unread.set(first, [entry]);
      }
    }
  }

  private candidates(text: string): Set<Entry<Label>[]> {
    const found = new Set([this.unfiled]);
    for (let at = 0; at + GRAM <= text.length; at++) {
      const entries = this.byGram.get(gramAt(text, at));
      if (entries) found.add(entries);
    }
    return found;
  }

  private file(entry: Entry<Label>): void {
    let [emptiest, fewest] = [-1, Number.POSITIVE_INFINITY];
    for (const piece of entry.glob.split(/[*?]/)) {
      for (let at = 0; at + GRAM <= piece.length && fewest > 0; at++) {
        const size = this.byGram.get(gramAt(piece, at))?.length ?? 0;
        if (size < fewest) [emptiest, fewest] = [gramAt(piece, at), size];
      }
    }
    if (fewest === 0) this.byGram.set(emptiest, []);
    (this.byGram.get(emptiest) ?? this.unfiled).push(entry);
  }
}

/** Whether a text fits any of a few globs. */
export function textTest(globs: readonly string[]): Test {
  const set = new TextGlobs<true>();
  set.add(globs, true);
  return (text) => set.match(text).size > 0;
}
