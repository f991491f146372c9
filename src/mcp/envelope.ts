import { type JsonDocument, type JsonNode, ROOT } from '../json/document.ts';

export type Side = 'client' | 'server';

export const otherSide = (side: Side): Side => (side === 'client' ? 'server' : 'client');

/** What routing needs to know of a message. An id is its source text, so that no digit of it is lost. */
export interface Envelope {
  readonly kind: 'request' | 'notification' | 'response';
  readonly id: string | undefined;
}

export interface Message extends Envelope {
  readonly document: JsonDocument;
  readonly method: string | undefined;
  readonly params: JsonNode | undefined;
  readonly result: JsonNode | undefined;
  /** Why two readers could take it differently, if they could. */
  readonly ambiguity: string | undefined;
}

const ENVELOPE_KEYS = ['jsonrpc', 'id', 'method', 'params', 'result', 'error'];
const CALL_KEYS = ['name', 'arguments'];
const PINNED_KEYS = ['tools', 'instructions'];
const LONGEST_ID = 1024;

/** Structured logs have fields called `id`, `method` and `error` too, but with no `jsonrpc`, and among others or as plain text. */
export function isLogRecord(document: JsonDocument): boolean {
  if (document.member(ROOT, 'jsonrpc') !== undefined) return false;
  const answer = document.member(ROOT, 'result') ?? document.member(ROOT, 'error');
  if (answer !== undefined && document.type(answer) !== 'object') return true;
  return document.keys(ROOT).some((key) => !ENVELOPE_KEYS.includes(folded(document, key)));
}

/** Gives `undefined` for JSON that is no JSON-RPC message. */
export function messageOf(from: Side, document: JsonDocument): Message | undefined {
  const [jsonrpc, idNode, methodNode, params, result, error] = ENVELOPE_KEYS.map((key) => document.member(ROOT, key));
  const method = document.string(methodNode);
  const isAnswer = result !== undefined || error !== undefined;
  if (method === undefined && !(isAnswer && (idNode ?? jsonrpc) !== undefined)) return undefined;

  const idType = idNode === undefined ? 'null' : document.type(idNode);
  const written =
    idNode !== undefined && (idType === 'string' || idType === 'number') ? document.raw(idNode) : undefined;
  const id = written !== undefined && written.length <= LONGEST_ID ? written : undefined;
  // One that is both counts as what its side mostly sends, so that the error reaches whoever waits.
  const kind =
    method === undefined || (isAnswer && from === 'server')
      ? 'response'
      : id === undefined
        ? 'notification'
        : 'request';

  let ambiguity: string | undefined;
  if (id === undefined && idType !== 'null')
    ambiguity = `its id is not a number or a string of up to ${LONGEST_ID} characters`;
  else if (method !== undefined && isAnswer) ambiguity = 'it is both a request and a response';
  else if (
    hasVariant(document, ROOT, ENVELOPE_KEYS) ||
    (from === 'server' && hasVariant(document, result, PINNED_KEYS)) ||
    (method === 'tools/call' && hasVariant(document, params, CALL_KEYS))
  ) {
    ambiguity = 'it spells a protocol key in another letter case';
  }
  return { kind, id, document, method, params, result, ambiguity };
}

/** Whether a tool's result says that the call failed. */
export function isFailedResult(document: JsonDocument, result: JsonNode | undefined): boolean {
  const isError = document.member(result, 'isError');
  return isError !== undefined && document.type(isError) === 'boolean' && document.raw(isError) === 'true';
}

function hasVariant(document: JsonDocument, object: JsonNode | undefined, names: readonly string[]): boolean {
  for (const key of document.keys(object)) {
    // Only a capital, or a letter beyond ASCII, can fold into another.
    if (!document.isLowerCase(key) && names.includes(folded(document, key))) return true;
  }
  return false;
}

// Go's JSON decoder, for one, takes "Method" for "method", and a long s for an s.
function folded(document: JsonDocument, key: JsonNode): string {
  return (document.string(key) ?? '').toUpperCase().toLowerCase();
}
