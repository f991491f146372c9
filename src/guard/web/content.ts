import { type JsonDocument, ROOT } from '../../json/document.ts';
import { documentOf, JsonError, looksLikeJson, readJson, tryReadJson } from '../../json/reader.ts';

/** A decoded body: the UTF-8 of its text or its JSON, or any other value. */
export type Content = Buffer | string | object;

const CLOSING_BRACE = Buffer.from('}');

/** The fields, and then `body`. JSON goes in as its own bytes, so that a mask changes nothing else. */
export function documentWith(fields: object, body: Content | undefined): JsonDocument {
  if (body === undefined) return documentOf(fields);
  const members = JSON.stringify(fields).slice(1, -1);
  const head = Buffer.from(`{${members}${members && ','}"body":`);
  const joined = (json: Buffer) => Buffer.concat([head, json, CLOSING_BRACE]);
  if (!Buffer.isBuffer(body)) return readJson(joined(Buffer.from(JSON.stringify(body))));
  const document = looksLikeJson(body) && tryReadJson(joined(body));
  if (document && !(document instanceof JsonError) && endsWithBody(document)) return document;
  // Only ASCII is ever escaped, so UTF-8 can be quoted byte by byte, with no decoding.
  return readJson(joined(Buffer.from(JSON.stringify(body.toString('latin1')), 'latin1')));
}

/** It does not where the body has closed its own value and gone on with members of its choosing. */
const endsWithBody = (document: JsonDocument) => document.is(document.keys(ROOT).at(-1) ?? ROOT, 'body');

/** The body in an edited request's document, as it is to be sent. */
export function editedBody(bytes: Buffer): Buffer {
  const document = readJson(bytes);
  const body = document.member(ROOT, 'body') ?? ROOT;
  const text = document.string(body);
  return text === undefined ? document.bytes(body) : Buffer.from(text);
}
