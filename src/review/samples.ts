import { UserError } from '../config/errors.ts';
import { pathsIn } from '../guard/arguments.ts';
import { textsOfBlocks } from '../guard/blocks.ts';
import type { ContentEvent, Subject } from '../guard/events.ts';
import { urlEvent } from '../guard/web/events.ts';
import { type JsonDocument, ROOT } from '../json/document.ts';
import { documentOf, JsonError, readJson, tryReadJson } from '../json/reader.ts';

export type SampleKind = 'response' | 'arguments' | 'tool' | 'command' | 'url';

/** The event that a text would be if it came through a proxy as the given kind of thing. */
export function sampleEvent(kind: SampleKind, text: string, subject: Subject): ContentEvent {
  switch (kind) {
    case 'response':
      return replyEvent(text, subject);
    case 'tool':
      return toolListEvent(text, subject);
    case 'arguments':
      // Taken for plain text, mistyped JSON would pass every policy.
      return callEvent(
        /^\s*\{\s*"/.test(text) ? readJson(Buffer.from(text)) : (asJson(text) ?? documentOf(text)),
        subject,
      );
    case 'command':
      return callEvent(documentOf({ command: text.trim() }), { ...subject, tool: subject.tool ?? 'execute' });
    case 'url':
      return urlEvent(text.trim(), subject);
  }
}

/** A saved result, with or without its envelope, is judged as that result. Anything else is the text of one. */
function replyEvent(text: string, subject: Subject): ContentEvent {
  const document = /^\s*\{\s*"(?:jsonrpc|id|result|content)"/.test(text) ? asJson(text) : undefined;
  const body = document?.member(ROOT, 'result') ?? ROOT;
  return document && textsOfBlocks(document, body).length > 0
    ? { kind: 'reply', subject, document, body }
    : { kind: 'reply', subject, document: documentOf(text) };
}

export function callEvent(document: JsonDocument, subject: Subject): ContentEvent {
  const named = pathsIn(document, ROOT);
  return {
    kind: 'call',
    subject: named.length > 0 ? { ...subject, paths: named } : subject,
    document,
    arguments: ROOT,
    isAction: true,
  };
}

/** Takes one definition, an array of them, or a `tools/list` result with or without its envelope. */
function toolListEvent(text: string, subject: Subject): ContentEvent {
  const document = asJson(text);
  if (!document) throw new UserError('a tool definition must be a JSON object or array');
  const listed = document.member(document.member(ROOT, 'result') ?? ROOT, 'tools') ?? ROOT;
  if (document.type(listed) === 'array') return { kind: 'tools', subject, document, tools: listed };
  return { kind: 'tools', subject, document: readJson(Buffer.from(`[${text}]`)), tools: ROOT };
}

function asJson(text: string): JsonDocument | undefined {
  if (!/^\s*[[{]/.test(text)) return undefined;
  const document = tryReadJson(Buffer.from(text));
  if (!(document instanceof JsonError)) return document;
  if (document.fault === 'malformed') return undefined;
  throw document;
}
