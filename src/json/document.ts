import { readUnicodeEscape, unicodeEscapeLength } from './escapes.ts';
import { utf8Text } from './names.ts';
import { type Span, utf8Length } from './text.ts';

/** A key or value of a document, numbered in the order of the source. */
export type JsonNode = number;
export const ROOT: JsonNode = 0;

// A node's four slots in the tape. An object or array keeps the node that follows it in place of a text span.
export const SLOTS = 4;
export const START = 0;
export const END = 1;
export const TEXT_START = 2;
export const TEXT_END = 3;
export const AFTER = 2;

type JsonType = 'object' | 'array' | 'string' | 'number' | 'boolean' | 'null';

/** JSON that keeps its original bytes, and knows where each value is in them. */
export class JsonDocument {
  constructor(
    readonly source: Buffer,
    /** Every key, string and long number, unescaped, with a mark after each. A long string that is repeated stands once. */
    readonly text: Buffer,
    private readonly tape: Int32Array,
    readonly size: number,
  ) {}

  type(node: JsonNode): JsonType {
    switch (this.source[this.tape[node * SLOTS + START]]) {
      case 0x7b:
        return 'object';
      case 0x5b:
        return 'array';
      case 0x22:
        return 'string';
      case 0x6e:
        return 'null';
      case 0x66:
      case 0x74:
        return 'boolean';
      default:
        return 'number';
    }
  }

  /** The first node that is not inside this one. */
  after(node: JsonNode): JsonNode {
    const type = this.type(node);
    return type === 'object' || type === 'array' ? this.tape[node * SLOTS + AFTER] : node + 1;
  }

  sourceSpan(node: JsonNode): Span {
    return { start: this.tape[node * SLOTS + START], end: this.tape[node * SLOTS + END] };
  }

  bytes(node: JsonNode): Buffer {
    return this.source.subarray(this.tape[node * SLOTS + START], this.tape[node * SLOTS + END]);
  }

  /** The value as it was written: `1e3` and a 64-bit integer stay what they are. */
  raw(node: JsonNode): string {
    return utf8Text(this.source, this.tape[node * SLOTS + START], this.tape[node * SLOTS + END]);
  }

  textStart(node: JsonNode): number {
    return this.tape[node * SLOTS + TEXT_START];
  }

  textEnd(node: JsonNode): number {
    return this.tape[node * SLOTS + TEXT_END];
  }

  string(node: JsonNode | undefined): string | undefined {
    if (node === undefined || this.type(node) !== 'string') return undefined;
    const start = this.tape[node * SLOTS + START] + 1;
    const end = this.tape[node * SLOTS + END] - 1;
    // Every escape is longer than what it stands for.
    const isPlain = end - start === this.textEnd(node) - this.textStart(node);
    return isPlain ? utf8Text(this.source, start, end) : JSON.parse(this.raw(node));
  }

  /** Whether a key or string is exactly this ASCII text. */
  is(node: JsonNode, ascii: string): boolean {
    const start = this.textStart(node);
    if (this.textEnd(node) - start !== ascii.length) return false;
    for (let i = 0; i < ascii.length; i++) if (this.text[start + i] !== ascii.charCodeAt(i)) return false;
    return true;
  }

  /** Whether a key or string has no capital and nothing beyond ASCII. */
  isLowerCase(node: JsonNode): boolean {
    for (let at = this.textStart(node); at < this.textEnd(node); at++) {
      const byte = this.text[at];
      if (byte > 0x7f || (byte >= 0x41 && byte <= 0x5a)) return false;
    }
    return true;
  }

  isKey(node: JsonNode): boolean {
    let at = this.tape[node * SLOTS + END];
    while (this.source[at] <= 0x20) at++;
    return this.source[at] === 0x3a && this.type(node) === 'string';
  }

  /** The name of the member whose value this is. */
  keyOf(node: JsonNode): string | undefined {
    return node > ROOT && this.isKey(node - 1) ? this.string(node - 1) : undefined;
  }

  member(node: JsonNode | undefined, name: string): JsonNode | undefined {
    if (node === undefined || this.type(node) !== 'object') return undefined;
    const end = this.after(node);
    for (let key = node + 1; key < end; key = this.after(key + 1)) if (this.is(key, name)) return key + 1;
    return undefined;
  }

  /** A member of a member, and so on. */
  at(node: JsonNode | undefined, ...path: readonly string[]): JsonNode | undefined {
    return path.reduce((parent, name) => this.member(parent, name), node);
  }

  /** An object's keys; each one's value is the next node. */
  keys(node: JsonNode | undefined): JsonNode[] {
    const keys: JsonNode[] = [];
    if (node === undefined || this.type(node) !== 'object') return keys;
    for (let key = node + 1, end = this.after(node); key < end; key = this.after(key + 1)) keys.push(key);
    return keys;
  }

  items(node: JsonNode | undefined): JsonNode[] {
    const items: JsonNode[] = [];
    if (node === undefined || this.type(node) !== 'array') return items;
    for (let item = node + 1, end = this.after(node); item < end; item = this.after(item)) items.push(item);
    return items;
  }

  /** The string values at any depth of a node. */
  strings(node: JsonNode | undefined): JsonNode[] {
    const strings: JsonNode[] = [];
    if (node === undefined) return strings;
    for (let inner = node, end = this.after(node); inner < end; inner++) {
      if (this.type(inner) === 'string' && !this.isKey(inner)) strings.push(inner);
    }
    return strings;
  }

  /** The keys and indexes that lead to a node. A key's path ends with itself. */
  path(target: JsonNode): (string | number)[] {
    const path: (string | number)[] = [];
    for (let node = ROOT; node < target; ) {
      const keyed = this.type(node) === 'object' ? 1 : 0;
      let child = node + 1;
      let index = 0;
      for (; this.after(child + keyed) <= target; index++) child = this.after(child + keyed);
      path.push(keyed ? (this.string(child) ?? '') : index);
      node = child + keyed;
    }
    return path;
  }

  /** Turns offsets of `text` inside one string into offsets of the source. Ask in rising order. */
  sourceOffsets(node: JsonNode): (textOffset: number) => number {
    const { source } = this;
    let at = this.tape[node * SLOTS + START] + 1;
    let decoded = this.textStart(node);
    return (textOffset) => {
      while (decoded < textOffset) {
        if (source[at] === 0x5c && source[at + 1] === 0x75) {
          const code = readUnicodeEscape(source, at);
          at += unicodeEscapeLength(code);
          decoded += utf8Length(code);
        } else {
          at += source[at] === 0x5c ? 2 : 1;
          decoded++;
        }
      }
      return at;
    };
  }
}
