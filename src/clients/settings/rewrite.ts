import { diffArrays } from 'diff';
import { createScanner, getNodeValue, type Node, parseTree } from 'jsonc-parser/lib/esm/main.js';
import { isObject, isSame, type JsonObject } from '../values.ts';

/** An item or a member of the new text, and the one in the old text that it continues. */
interface Child {
  readonly old?: number;
  readonly key?: string;
  readonly value: unknown;
}

/**
 * JSON text, comments allowed, changed to hold `value`. Whatever still holds its old value keeps its bytes, and taking
 * out what was put in gives the old text back. jsonc-parser's own `modify` reformats the lines round an edit.
 */
export function rewrite(text: string, value: unknown): string {
  const root = parseTree(text) as Node;
  return text.slice(0, root.offset) + new Rewriter(text, root).node(root, value) + text.slice(endOf(root));
}

class Rewriter {
  private readonly newline: string;
  /** One level of indentation, which is none in a file of one line. */
  private readonly step: string;

  constructor(
    private readonly text: string,
    root: Node,
  ) {
    this.newline = text.includes('\r\n') ? '\r\n' : '\n';
    const [first] = root.children ?? [];
    this.step = first ? this.indentAt(first.offset) : '  ';
  }

  node(node: Node, value: unknown): string {
    if (isSame(getNodeValue(node), value)) return this.text.slice(node.offset, endOf(node));
    const olds = node.children ?? [];
    if (node.type === 'object' && isObject(value)) return this.container(node, membersOf(olds, value));
    if (node.type === 'array' && Array.isArray(value)) return this.container(node, itemsOf(olds, value));
    return this.fresh({ value }, this.indentAt(node.offset));
  }

  private container(node: Node, children: readonly Child[]): string {
    const olds = node.children ?? [];
    const [open, close] = [this.text[node.offset], this.text[endOf(node) - 1]];
    const { opening, closing } = this.edges(node);
    const gaps = olds.slice(1).map((old, index) => splitAtComma(this.text.slice(endOf(olds[index]), old.offset)));
    const spacing = this.spacing(gaps[0]?.[1] ?? opening);
    // A comment outlives the child beside it, since it may well be about a neighbour.
    const leads = ['', ...gaps.map(([, lead]) => lead)];
    let passed = 0;
    const commentsUpTo = (end: number) => {
      const comments = leads.slice(passed, end).flatMap((lead, at) => [lead, gaps[passed + at]?.[0] ?? '']);
      passed = end + 1;
      return comments.filter((gap) => gap.trim()).join('');
    };

    const parts = children.map((child, index) => {
      const { old, value } = child;
      const lead = index === 0 ? '' : spacing;
      if (old === undefined)
        return lead + this.fresh(child, spacing.includes('\n') ? spacing.replace(/.*\n/s, '') : undefined);
      const keepsLead = leads[old].trim() || (old > 0 && index > 0);
      const inner = olds[old].type === 'property' ? (olds[old].children as Node[])[1] : olds[old];
      const own = this.text.slice(olds[old].offset, inner.offset) + this.node(inner, value);
      return commentsUpTo(old) + (keepsLead ? leads[old] : lead) + own + (gaps[old]?.[0] ?? '');
    });
    const rest = commentsUpTo(olds.length);
    if (parts.length > 0) return open + opening + parts.join(',') + rest + closing + close;
    const left = opening + rest + splitAtComma(closing).join('');
    return open + (left.trim() ? left : '') + close;
  }

  /** What stands inside the brackets before the first child and after the last. */
  private edges(node: Node): { opening: string; closing: string } {
    const olds = node.children ?? [];
    const closing = this.text.slice(olds.length > 0 ? endOf(olds[olds.length - 1]) : node.offset + 1, endOf(node) - 1);
    if (olds.length > 0) return { opening: this.text.slice(node.offset + 1, olds[0].offset), closing };
    const line = this.step && this.newline + this.indentAt(node.offset);
    return { opening: line + this.step, closing: closing.trim() ? closing : line };
  }

  /** What to put after a comma, by the example of one gap. */
  private spacing(gap: string): string {
    if (gap.includes('\n')) return this.newline + /^[ \t]*/.exec(gap.slice(gap.lastIndexOf('\n') + 1));
    return this.step && ' ';
  }

  /** With no indentation, it goes on one line. */
  private fresh({ key, value }: Child, indent: string | undefined): string {
    const name = key === undefined ? '' : `${JSON.stringify(key)}:${this.step && ' '}`;
    const json = JSON.stringify(value, null, indent === undefined ? '' : this.step);
    return name + json.replaceAll('\n', this.newline + indent);
  }

  private indentAt(offset: number): string {
    return /^[ \t]*/.exec(this.text.slice(this.text.lastIndexOf('\n', offset) + 1, offset))?.[0] ?? '';
  }
}

const endOf = ({ offset, length }: Node) => offset + length;

function splitAtComma(gap: string): [string, string] {
  const scanner = createScanner(gap, true);
  scanner.scan();
  return [gap.slice(0, scanner.getTokenOffset()), gap.slice(scanner.getTokenOffset() + 1)];
}

/** Old members keep their order, and a new one follows the member that it follows in `object`. */
function membersOf(olds: readonly Node[], object: JsonObject): Child[] {
  const pairs = olds.map(({ children }) => children as Node[]);
  // Of a repeated key, only the last counts.
  const lastWithKey = new Map(pairs.map(([key], old) => [key.value, old]));
  const members = pairs.flatMap(([{ value: key }, node], old): Child[] => {
    if (!Object.hasOwn(object, key) || object[key] === undefined) return [];
    return [{ old, key, value: lastWithKey.get(key) === old ? object[key] : getNodeValue(node) }];
  });
  let previous: string | undefined;
  for (const [key, value] of Object.entries(object).filter(([, value]) => value !== undefined)) {
    if (!lastWithKey.has(key))
      members.splice(members.findLastIndex((it) => it.key === previous) + 1, 0, { key, value });
    previous = key;
  }
  return members;
}

/** An item that takes the place of another continues it, so that an edit deep inside stays small. */
function itemsOf(olds: readonly Node[], values: readonly unknown[]): Child[] {
  const items: Child[] = [];
  let next = 0;
  let replaced: number[] = [];
  const texts = (list: readonly unknown[]) => list.map((value) => JSON.stringify(value));
  for (const { added, removed, count } of diffArrays(texts(olds.map(getNodeValue)), texts(values))) {
    for (let done = 0; done < count; done++) {
      if (removed) replaced.push(next++);
      else items.push({ old: added ? replaced.shift() : next++, value: values[items.length] });
    }
    if (!removed) replaced = [];
  }
  return items;
}
