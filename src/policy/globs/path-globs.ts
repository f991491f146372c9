import { expandBraces } from './braces.ts';
import { TextGlobs } from './text-globs.ts';
import { hasWildcards, type Test, wildcardTest } from './wildcards.ts';

interface Node<Label> {
  names?: Map<string, Node<Label>>;
  wildcards?: Map<string, Wildcard<Label>>;
  /** The same wildcards, indexed, where there are many. */
  index?: TextGlobs<Wildcard<Label>>;
  /** Where `**` leads. */
  below?: Node<Label>;
  readonly repeats?: boolean;
  labels?: Label[];
}

interface Wildcard<Label> {
  readonly fits: Test;
  readonly node: Node<Label>;
}

/** Says which folders the start of a glob stands for, and gives the rest of it. */
export type Anchor = (glob: string) => readonly (readonly [folder: string, rest: string])[];

const MANY_WILDCARDS = 64;
const LONGEST_NAME = 255;

// Windows reads `.env.` and `.env::$DATA` as `.env`.
const namesIn = (path: string) =>
  path
    .toLowerCase()
    .split('/')
    .filter((name) => name !== '')
    .map((name) => (/[. a]$/.test(name) ? name.replace(/(?<=[^. ])(?:[. ]+|::\$data)$/, '') : name));

/** Globs over absolute paths, as one tree of names, so that a path is walked once however many there are. */
export class PathGlobs<Label> {
  private readonly waiting: [readonly string[], Label, Anchor][] = [];
  private readonly root: Node<Label> = {};

  add(globs: readonly string[], label: Label, anchor: Anchor): void {
    this.waiting.push([globs, label, anchor]);
  }

  /** The labels of the globs that a path fits. If it is itself a pattern, of those that it is aimed at. */
  match(path: string, isPattern = false): Set<Label> {
    for (const [globs, label, anchor] of this.waiting.splice(0))
      for (const glob of globs.flatMap(expandBraces))
        for (const [folder, rest] of anchor(glob)) this.insert(namesIn(folder), rest, label);

    let nodes = new Set<Node<Label>>();
    enter(nodes, this.root);
    const names = namesIn(path);
    for (const [depth, name] of names.entries()) {
      const next = new Set<Node<Label>>();
      for (const node of nodes) {
        if (node.repeats) enter(next, node);
        enter(next, node.names?.get(name));
        for (const wildcard of wildcardsFor(node, name)) if (wildcard.fits(name)) enter(next, wildcard.node);
        if (isPattern && hasWildcards(name) && isAimed(names, depth, node)) enterOverlapping(next, node, name);
      }
      nodes = next;
    }
    const labels = new Set<Label>();
    for (const node of nodes) for (const label of node.labels ?? []) labels.add(label);
    return labels;
  }

  private insert(folder: string[], glob: string, label: Label): void {
    const inName = /[^/*]\*\*|\*\*[^/*]/.exec(glob);
    if (inName) {
      const at = glob.indexOf('**', inName.index);
      for (const stars of ['*', '*/**/*']) this.insert(folder, glob.slice(0, at) + stars + glob.slice(at + 2), label);
      return;
    }
    let node = folder.reduce(named<Label>, this.root);
    for (const name of glob.toLowerCase().split('/')) {
      if (name === '**') node = node.below ??= { repeats: true };
      else if (hasWildcards(name)) node = wildcarded(node, name);
      else if (name !== '') node = named(node, name);
    }
    node.labels = [...(node.labels ?? []), label];
  }
}

function named<Label>(parent: Node<Label>, name: string): Node<Label> {
  parent.names ??= new Map();
  const node = parent.names.get(name) ?? {};
  parent.names.set(name, node);
  return node;
}

function wildcarded<Label>(parent: Node<Label>, glob: string): Node<Label> {
  parent.wildcards ??= new Map();
  const wildcard = parent.wildcards.get(glob) ?? { fits: wildcardTest(glob, true), node: {} };
  parent.wildcards.set(glob, wildcard);
  parent.index = undefined;
  return wildcard.node;
}

function wildcardsFor<Label>(node: Node<Label>, name: string): Iterable<Wildcard<Label>> {
  if (!node.wildcards || node.wildcards.size < MANY_WILDCARDS) return node.wildcards?.values() ?? [];
  if (!node.index) {
    node.index = new TextGlobs();
    for (const [glob, wildcard] of node.wildcards) node.index.add([glob.replace(/\[.*\]/, '*')], wildcard);
  }
  return node.index.match(name);
}

function enter<Label>(nodes: Set<Node<Label>>, node: Node<Label> | undefined): void {
  for (let inner = node; inner; inner = inner.below) nodes.add(inner);
}

/** `.e*` and `~/.aws/*` are after certain files. `*.json` and `/etc/*` could take one in, but are everyday work. */
function isAimed(names: string[], depth: number, { repeats }: Node<unknown>): boolean {
  const name = names[depth];
  if (name.length > LONGEST_NAME) return false;
  if (repeats)
    return name.startsWith('.') || /[^*?]{3}/.test(name.replace(/\[[^\]]*\]/g, '?').replace(/^\*.*|\.\w+$/g, ''));
  return /[^*]/.test(name) || depth < names.length - 1 || Boolean(names[depth - 1]?.startsWith('.'));
}

function enterOverlapping<Label>(next: Set<Node<Label>>, node: Node<Label>, pattern: string): void {
  const fits = wildcardTest(pattern, true);
  // As in a shell, only a dot matches a leading dot.
  const takes = (name: string) => name.startsWith('.') === pattern.startsWith('.') && fits(name);
  for (const [name, child] of node.names ?? []) if (takes(name)) enter(next, child);
  for (const [glob, wildcard] of node.wildcards ?? [])
    if (!glob.startsWith('*') && takes(glob.replaceAll('*', ''))) enter(next, wildcard.node);
}
