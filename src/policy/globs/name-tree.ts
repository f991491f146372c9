import { TextGlobs } from './text-globs.ts';
import { hasWildcards, type Test, wildcardTest } from './wildcards.ts';

// Path globs as one tree of names, so that a path is walked once however many there are.

export interface Node<Label> {
  names?: Map<string, Node<Label>>;
  wildcards?: Map<string, Wildcard<Label>>;
  /** The same wildcards, indexed, where there are many. */
  index?: TextGlobs<Wildcard<Label>>;
  /** Where `**` leads. */
  below?: Node<Label>;
  readonly repeats?: boolean;
  labels?: Set<Label>;
}

interface Wildcard<Label> {
  readonly glob: string;
  fits?: Test;
  readonly node: Node<Label>;
}

const MANY_WILDCARDS = 256;

/** Adds a glob in lower case, below the folder that has these names. */
export function insert<Label>(root: Node<Label>, folder: readonly string[], glob: string, label: Label): void {
  const inName = /[^/*]\*\*|\*\*[^/*]/.exec(glob);
  if (inName) {
    const at = glob.indexOf('**', inName.index);
    for (const stars of ['*', '*/**/*']) insert(root, folder, glob.slice(0, at) + stars + glob.slice(at + 2), label);
    return;
  }
  const node = glob.split('/').reduce(childOf<Label>, folder.reduce(named<Label>, root));
  node.labels ??= new Set();
  node.labels.add(label);
}

function childOf<Label>(node: Node<Label>, name: string): Node<Label> {
  if (name === '') return node;
  if (name !== '**') return hasWildcards(name) ? wildcarded(node, name) : named(node, name);
  node.below ??= { repeats: true };
  return node.below;
}

/** Where a name leads. From a node that it `aimsAt`, it is a pattern too. */
export function step<Label>(
  from: Iterable<Node<Label>>,
  name: string,
  aimsAt?: (node: Node<Label>) => boolean,
): Set<Node<Label>> {
  const nodes = new Set<Node<Label>>();
  for (const node of from) {
    if (node.repeats) enter(nodes, node);
    enter(nodes, node.names?.get(name));
    for (const wildcard of wildcardsFor(node, name)) {
      if (!endsMayFit(wildcard.glob, name)) continue;
      wildcard.fits ??= wildcardTest(wildcard.glob, true);
      if (wildcard.fits(name)) enter(nodes, wildcard.node);
    }
    if (aimsAt?.(node)) enterOverlapping(nodes, node, name);
  }
  return nodes;
}

// Most are ruled out by this, before their tests have to be made.
const endsMayFit = (glob: string, name: string) =>
  (glob[0] === name[0] || '*?['.includes(glob[0])) && (glob.at(-1) === name.at(-1) || '*?]'.includes(glob.slice(-1)));

function named<Label>(parent: Node<Label>, name: string): Node<Label> {
  parent.names ??= new Map();
  const node = parent.names.get(name) ?? {};
  parent.names.set(name, node);
  return node;
}

function wildcarded<Label>(parent: Node<Label>, glob: string): Node<Label> {
  parent.wildcards ??= new Map();
  const wildcard = parent.wildcards.get(glob) ?? { glob, node: {} };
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

/** Adds a node to a set, with where `**` leads from it. */
export function enter<Label>(nodes: Set<Node<Label>>, node: Node<Label> | undefined): Set<Node<Label>> {
  for (let inner = node; inner; inner = inner.below) nodes.add(inner);
  return nodes;
}

function enterOverlapping<Label>(next: Set<Node<Label>>, node: Node<Label>, pattern: string): void {
  const fits = wildcardTest(pattern, true);
  // As in a shell, only a dot matches a leading dot.
  const takes = (name: string) => name.startsWith('.') === pattern.startsWith('.') && fits(name);
  for (const [name, child] of node.names ?? []) if (takes(name)) enter(next, child);
  for (const [glob, wildcard] of node.wildcards ?? [])
    if (!glob.startsWith('*') && takes(glob.replaceAll('*', ''))) enter(next, wildcard.node);
}
