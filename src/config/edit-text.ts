import { isMap, isScalar, isSeq, type ParsedNode, parseDocument, type YAMLMap, type YAMLSeq } from 'yaml';
import { unicodeEscaped } from '../json/escapes.ts';
import type { Exception } from './schema.ts';

const KEY = 'exceptions';
// As a generated config ends. A second key below it would break the file once that example is put to use.
const KEY_IN_COMMENT = /^#(?=exceptions:(?:\r?\n# {2}- .*)*\s*(?![\s\S]))/m;
const PLAIN = /^(?!(?:true|false|null|yes|no|on|off|y|n)$)[a-z][\w.-]*$/i;

// Whoever reads the file must see all of a name, and YAML forbids some of these characters.
const quoted = (text: string) =>
  JSON.stringify(text).replace(/[\p{C}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]/gu, unicodeEscaped);
const plainOrQuoted = (text: string) => (PLAIN.test(text) ? text : quoted(text));

/** An exception on one line, as YAML that reads back the same. */
export function exceptionText(exception: Exception, scalar = plainOrQuoted): string {
  const pairs = Object.entries(exception).flatMap(([key, value]) =>
    value ? [`${scalar(key)}: ${scalar(value)}`] : [],
  );
  return `{${pairs.join(', ')}}`;
}

/** Splices exceptions into a config's text, so that every other character stays as it was written. */
export function withExceptions(text: string, exceptions: readonly Exception[]): string {
  const mark = text.startsWith('\ufeff') ? '\ufeff' : '';
  const source = new Source(text.slice(mark.length));
  // The parser knows no lone CR, and this keeps the offsets.
  const root = parseDocument(source.text.replace(/\r(?!\n)/g, '\n')).contents;
  if (!isMap(root)) return text;
  return mark + (root.flow ? intoFlowFile(source, root, exceptions) : intoBlockFile(source, root, exceptions));
}

function intoBlockFile(source: Source, root: YAMLMap.Parsed, exceptions: readonly Exception[]): string {
  const items = exceptions.map((exception) => exceptionText(exception));
  const indent = source.indentAt(root.range[0]);
  const lines = (before: string) => items.map((item) => `${before}- ${item}`);
  const pair = pairIn(root);
  if (!pair && indent === '' && KEY_IN_COMMENT.test(source.text)) {
    const text = source.text.replace(KEY_IN_COMMENT, '');
    return new Source(text).withLinesAfter(text.trimEnd().length, lines('  '));
  }
  if (!pair) {
    const end = source.text.search(/(?<=[\r\n])\.\.\.(?:\s|$)/);
    return source.withLinesAfter(end < 0 ? source.text.length : end, [`${indent}${KEY}:`, ...lines(`${indent}  `)]);
  }
  const list = pair.value;
  if (isSeq(list) && !list.flow) return source.withLinesAfter(endOf(list), lines(source.indentAt(list.range[0])));
  if (isSeq(list) && (list.items.length > 0 || source.at(list).includes('#'))) return source.withMembers(list, items);
  // Nothing, `null` or `[]` gives way to a list with a line for each.
  const [start, end] = list?.range ?? [pair.key.range[1], pair.key.range[1]];
  const grown = source.withLinesAfter(end, lines(`${indent}  `));
  return start === end ? grown : grown.slice(0, start).replace(/ $/, '') + grown.slice(end);
}

/** A file in braces may be read as JSON too, so it stays JSON. */
function intoFlowFile(source: Source, root: YAMLMap.Parsed, exceptions: readonly Exception[]): string {
  const items = exceptions.map((exception) => exceptionText(exception, quoted));
  const pair = pairIn(root);
  if (isSeq(pair?.value)) return source.withMembers(pair.value, items);
  const list = `[${items.join(', ')}]`;
  if (!pair) return source.withMembers(root, [`"${KEY}": ${list}`]);
  return `${source.text.slice(0, pair.key.range[1])}: ${list}${source.text.slice((pair.value ?? pair.key).range[1])}`;
}

const pairIn = ({ items }: YAMLMap.Parsed) =>
  items.find(({ key }) => isScalar(key) && String(key.value).toLowerCase() === KEY);

/** Where the last value in a node ends. A block's own range takes in the comments that follow it. */
function endOf(node: ParsedNode): number {
  const last = isMap(node) || isSeq(node) ? node.flow || membersOf(node).at(-1) : undefined;
  return typeof last === 'object' ? endOf(last.value) : node.range[1];
}

function membersOf(node: YAMLMap.Parsed | YAMLSeq.Parsed): { start: number; value: ParsedNode }[] {
  return isMap(node)
    ? node.items.map(({ key, value }) => ({ start: key.range[0], value: value ?? key }))
    : node.items.map((value) => ({ start: value.range[0], value }));
}

class Source {
  private readonly lineEnd: string;

  constructor(readonly text: string) {
    this.lineEnd = /\r\n?|\n/.exec(text)?.[0] ?? '\n';
  }

  at({ range: [start, end] }: ParsedNode): string {
    return this.text.slice(start, end);
  }

  indentAt(offset: number): string {
    return /^[ \t]*/.exec(this.text.slice(this.lineStart(offset)))?.[0] ?? '';
  }

  /** Puts lines after the one that holds the character before `end`. */
  withLinesAfter(end: number, lines: readonly string[]): string {
    const { text, lineEnd } = this;
    const at = this.lineStart(end) === end ? end : end + text.slice(end).search(/[\r\n]|$/);
    const added = lines.join(lineEnd);
    return text.slice(0, at) + (this.lineStart(at) === at ? added + lineEnd : lineEnd + added) + text.slice(at);
  }

  /** Adds to what is in brackets or braces: a line each, if that is how its last member stands. */
  withMembers(node: YAMLMap.Parsed | YAMLSeq.Parsed, members: readonly string[]): string {
    const { text, lineEnd } = this;
    const inserted = (at: number, added: string) => text.slice(0, at) + added + text.slice(at);
    const last = membersOf(node).at(-1);
    if (!last) return inserted(node.range[0] + 1, members.join(', '));
    const end = last.value.range[1];
    if (this.lineStart(last.start) <= node.range[0]) return inserted(end, `, ${members.join(', ')}`);
    const lines = members.map((member) => lineEnd + this.indentAt(last.start) + member).join(',');
    // A comment stays with the member that it follows.
    const [rest = '', comma] = /^[ \t]*(,)?[ \t]*(?:#.*)?(?=[\r\n])/.exec(text.slice(end)) ?? [];
    const tail = text.slice(end + rest.length);
    return comma ? inserted(end + rest.length, `${lines},`) : `${text.slice(0, end)},${rest}${lines}${tail}`;
  }

  private lineStart(offset: number): number {
    return Math.max(...['\n', '\r'].map((end) => this.text.slice(0, offset).lastIndexOf(end))) + 1;
  }
}
