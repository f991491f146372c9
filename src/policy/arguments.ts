import type { JsonDocument, JsonNode } from '../json/document.ts';
import { type ArgumentKind, argumentNamed } from './names.ts';

/** The strings of the arguments, by what their names say. They are decoded only if they are needed. */
export type Strings = Partial<Record<ArgumentKind, JsonNode[]>>;

export function stringsIn(
  document: JsonDocument,
  node: JsonNode,
  kind: ArgumentKind = 'other',
  strings: Strings = {},
): Strings {
  const type = document.type(node);
  if (type === 'string' || kind === 'content' || (type === 'array' && isOneCommand(document, node, kind))) {
    strings[kind] ??= [];
    strings[kind].push(node);
  } else if (type === 'array') {
    for (const item of document.items(node)) stringsIn(document, item, kind, strings);
  } else {
    for (const key of document.keys(node))
      if (!selectsRecords(document, node, key))
        stringsIn(document, key + 1, argumentNamed(document.string(key) ?? ''), strings);
  }
  return strings;
}

/** In a database's filter, a path or a command is a value to look for. */
const selectsRecords = (document: JsonDocument, parent: JsonNode, key: JsonNode) =>
  document.type(key + 1) === 'object' &&
  /^(?:filter|where|query(?:_?body)?)$/i.test(document.string(key) ?? '') &&
  ['collection', 'table', 'index'].some((store) => document.member(parent, store) !== undefined);

/** `["cat", "a b"]` is one command, and `["cd a", "ls"]` is two. */
function isOneCommand(document: JsonDocument, array: JsonNode, kind: ArgumentKind): boolean {
  if (kind !== 'command' || /s$/i.test(document.keyOf(array) ?? '')) return false;
  return /^\S+$/.test(document.string(document.items(array)[0]) ?? '');
}
