import type { JsonDocument, JsonNode } from '../json/document.ts';
import { applySplices, removeItems } from '../json/splice.ts';
import type { Message } from './envelope.ts';

// From the 2026-07-28 revision on there is no handshake, and each request repeats parts of its body in headers.

export const FIRST_STATELESS_VERSION = '2026-07-28';
export const META_PREFIX = 'io.modelcontextprotocol/';
export const HEADER_MISMATCH = -32020;
export const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;

const ANNOTATION = 'x-mcp-header';
const NAME_FIELDS = new Map([
  ['tools/call', 'name'],
  ['prompts/get', 'name'],
  ['resources/read', 'uri'],
]);
const MIRRORED_TYPES = ['string', 'integer', 'boolean'];
// Under these keywords a key is data, or a name that someone chose.
const DATA_KEYWORDS = ['default', 'const', 'enum', 'examples'];
const SCHEMA_MAPS = ['properties', 'patternProperties', 'dependentSchemas', '$defs', 'definitions'];
const ENCODED = /^=\?base64\?(.*)\?=$/s;
const MOST_TOOLS = 10_000;
const DEEPEST_SCHEMA = 256;

/** The path to each mirrored argument, by header name. */
type Mirrors = Map<string, readonly string[]>;

/** The revision that a request names, if it is a stateless one. */
export function statelessVersionOf(message: Message | undefined): string | undefined {
  if (!message) return undefined;
  const { document, params } = message;
  return document.string(document.at(params, '_meta', `${META_PREFIX}protocolVersion`));
}

export function encodeHeader(value: string): string {
  const isPlain = !/[^ -~]|^ | $/.test(value) && !ENCODED.test(value);
  return isPlain ? value : `=?base64?${Buffer.from(value).toString('base64')}?=`;
}

/** Whether a header that arrived says this, in plain or in base64. */
export function headerSays(header: unknown, value: string): boolean {
  const encoded = typeof header === 'string' ? ENCODED.exec(header)?.[1] : undefined;
  return encoded === undefined ? header === value : encoded === Buffer.from(value).toString('base64');
}

/** Derives a request's headers. A tool's schema says which of its arguments are among them, so schemas are kept. */
export class StatelessHeaders {
  private readonly tools = new Map<string, Mirrors>();

  /** By lower-case name, and not yet encoded. */
  of(message: Message): Map<string, string> {
    const { document, params, method = '' } = message;
    const field = method.startsWith('tasks/') ? 'taskId' : NAME_FIELDS.get(method);
    const name = field && document.string(document.member(params, field));
    const headers = new Map([
      ['mcp-protocol-version', statelessVersionOf(message) ?? ''],
      ['mcp-method', method],
    ]);
    if (name === undefined) return headers;
    headers.set('mcp-name', name);
    for (const [header, path] of (method === 'tools/call' && this.tools.get(name)) || []) {
      const node = document.at(params, 'arguments', ...path);
      const value = node === undefined ? undefined : textOf(document, node);
      if (value !== undefined) headers.set(header, value);
    }
    return headers;
  }

  /** Takes an answer to `tools/list`. Gives it back without the tools whose annotations are invalid, and their names. */
  learn({ document, result }: Message): { line: Buffer; invalid: string[] } {
    const list = document.member(result, 'tools');
    const invalid = new Map<JsonNode, string>();
    for (const tool of document.items(list)) {
      const name = document.string(document.member(tool, 'name')) ?? '';
      const mirrors: Mirrors = new Map();
      this.tools.delete(name);
      if (!collect(document, document.member(tool, 'inputSchema'), [], mirrors)) invalid.set(tool, name);
      else if (mirrors.size > 0 && this.tools.size < MOST_TOOLS) this.tools.set(name, mirrors);
    }
    if (list === undefined || invalid.size === 0) return { line: document.source, invalid: [] };
    const line = applySplices(document.source, removeItems(document, list, new Set(invalid.keys())));
    return { line, invalid: [...invalid.values()] };
  }
}

function textOf(document: JsonDocument, node: JsonNode): string | undefined {
  const type = document.type(node);
  if (type !== 'number' && type !== 'boolean') return document.string(node);
  const written = document.raw(node);
  // 1.0 and 1e3 are integers too.
  return type === 'number' && /[.e]/i.test(written) ? String(Number(written)) : written;
}

/** Returns whether every annotation is valid. `path` is missing once the way has left `properties`. */
function collect(
  document: JsonDocument,
  schema: JsonNode | undefined,
  path: string[] | undefined,
  into: Mirrors,
  depth = 0,
): boolean {
  if (depth > DEEPEST_SCHEMA) return true;
  const isValid = (node: JsonNode, at?: string[]) => collect(document, node, at, into, depth + 1);
  return (
    document.items(schema).every((item) => isValid(item)) &&
    document.keys(schema).every((key) => {
      const [keyword, value] = [document.string(key) ?? '', key + 1];
      if (DATA_KEYWORDS.includes(keyword)) return true;
      if (SCHEMA_MAPS.includes(keyword)) {
        const pathTo = (name: JsonNode) =>
          path && keyword === 'properties' ? [...path, document.string(name) ?? ''] : undefined;
        return document.keys(value).every((name) => isValid(name + 1, pathTo(name)));
      }
      if (keyword !== ANNOTATION) return isValid(value);
      const name = document.string(value) ?? '';
      const header = `mcp-param-${name.toLowerCase()}`;
      const type = document.string(document.member(schema, 'type')) ?? '';
      if (!path?.length || !HEADER_NAME.test(name) || into.has(header) || !MIRRORED_TYPES.includes(type)) return false;
      into.set(header, path);
      return true;
    })
  );
}
