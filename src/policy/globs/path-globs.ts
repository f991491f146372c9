import { detached } from '../../json/text.ts';
import { expandBraces } from './braces.ts';
import { enter, insert, type Node, step } from './name-tree.ts';
import { hasWildcards } from './wildcards.ts';

/** Where a path's names have led, and where the names that were seen after them lead. */
interface Place<Label> {
  readonly nodes: ReadonlySet<Node<Label>>;
  labels?: ReadonlySet<Label>;
  next?: Map<string, Place<Label>>;
}

export interface Anchor {
  /** Says which folders the start of a glob stands for, and gives the rest of it. */
  startsOf(glob: string): readonly (readonly [folder: string, rest: string])[];
  /** Text in lower case that any path which fits the glob holds. It may be empty. */
  clueTo(glob: string): string;
}

const LONGEST_NAME = 255;
const MOST_PLACES = 2000;
const MOST_SIFTINGS = 16;

// Windows reads `.env.` and `.env::$DATA` as `.env`.
const namesIn = (path: string) =>
  path
    .toLowerCase()
    .split('/')
    .filter((name) => name !== '')
    .map((name) => (/[. a]$/.test(name) ? name.replace(/(?<=[^. ])(?:[. ]+|::\$data)$/, '') : name));

/** Globs over absolute paths. */
export class PathGlobs<Label> {
  /** The globs that are not yet in the tree. */
  private waiting: { glob: string; clue: string; label: Label; anchor: Anchor }[] = [];
  private readonly added: [readonly string[], Label, Anchor][] = [];
  private siftings = 0;
  private readonly root: Node<Label> = {};
  // Paths share their folders, so steps are remembered.
  private start: Place<Label> | undefined;
  private places = 0;

  add(globs: readonly string[], label: Label, anchor: Anchor): void {
    this.added.push([globs, label, anchor]);
  }

  /** The labels of the globs that a path fits. If it is itself a pattern, of those that it is aimed at. */
  match(path: string, isPattern = false): ReadonlySet<Label> {
    if (this.added.length + this.waiting.length > 0) this.admit(isPattern ? undefined : path);
    if (!this.start || this.places >= MOST_PLACES)
      [this.start, this.places] = [{ nodes: enter(new Set(), this.root) }, 0];
    const names = namesIn(path);
    let place = this.start;
    for (let depth = 0; depth < names.length; depth++) {
      const name = names[depth];
      if (isPattern && hasWildcards(name))
        place = { nodes: step(place.nodes, name, (node) => isAimed(names, depth, node)) };
      else place = place.next?.get(name) ?? this.remember(place, name, { nodes: step(place.nodes, name) });
    }
    place.labels ??= new Set([...place.nodes].flatMap(({ labels }) => [...(labels ?? [])]));
    return place.labels;
  }

  /** A hook sees a path or two, so at first the tree gets only the globs that the path at hand could fit. */
  private admit(path: string | undefined): void {
    for (const [globs, label, anchor] of this.added.splice(0))
      for (const glob of globs) this.waiting.push({ glob, clue: anchor.clueTo(glob), label, anchor });
    const text = this.siftings++ < MOST_SIFTINGS ? path?.toLowerCase() : undefined;
    this.waiting = this.waiting.filter(({ glob, clue, label, anchor }) => {
      if (text?.includes(clue) === false) return true;
      for (const [folder, rest] of expandBraces(glob).flatMap(anchor.startsOf))
        insert(this.root, namesIn(folder), rest.toLowerCase(), label);
      this.start = undefined;
      return false;
    });
  }

  private remember(from: Place<Label>, name: string, to: Place<Label>): Place<Label> {
    if (this.places++ >= MOST_PLACES || name.length > LONGEST_NAME) return to;
    from.next ??= new Map();
    from.next.set(detached(name), to);
    return to;
  }
}

/** `.e*` and `~/.aws/*` are after certain files. `*.json` and `/etc/*` could take one in, but are everyday work. */
function isAimed(names: string[], depth: number, { repeats }: Node<unknown>): boolean {
  const name = names[depth];
  if (name.length > LONGEST_NAME) return false;
  if (repeats)
    return name.startsWith('.') || /[^*?]{3}/.test(name.replace(/\[[^\]]*\]/g, '?').replace(/^\*.*|\.\w+$/g, ''));
  return /[^*]/.test(name) || depth < names.length - 1 || Boolean(names[depth - 1]?.startsWith('.'));
}
