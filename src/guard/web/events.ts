import { hostCarriesData } from '../../scan/url/host-data.ts';
import { hostOf, siteOf } from '../../scan/url/hosts.ts';
import type { CallEvent, ReplyEvent, Subject } from '../events.ts';
import type { Redactor } from '../redactor.ts';
import { type Content, documentWith } from './content.ts';
import type { WebMemory } from './memory.ts';
import { isConversation, isPackageTraffic } from './traffic.ts';

/** Names in lower case. */
export type Headers = Readonly<Record<string, string | string[] | undefined>>;

export interface WebRequest {
  /** As it was written. */
  readonly url: string;
  /** Missing where the text is no URL. */
  readonly target?: URL;
  readonly method: string;
  readonly headers: Headers;
  readonly isConversation?: boolean;
  readonly isPackageTraffic: boolean;
  /** Set where the question is only whether this address, which the host resolved to, may be dialled. */
  readonly address?: string;
  /** What the proxy has seen so far. Without it the request is judged by itself. */
  readonly memory?: WebMemory;
}

export interface WebResponse {
  readonly url: string;
  readonly request: WebRequest;
  /** Whether it is a script, a style sheet or a package manager's data, and no text to be read. */
  readonly isForPrograms: boolean;
}

export interface WebCall extends CallEvent {
  readonly web: WebRequest;
}

export interface RequestParts {
  readonly url: string;
  readonly method?: string;
  readonly headers?: Headers;
  readonly body?: Content;
  /** What can be read of a compressed body as it is sent. A file name or bytes after its end are in no decoding. */
  readonly packed?: string;
}

/** The node of a request's URL, in `{"request": {"method": …, "url": …}, …}`. */
export const URL_NODE = 6;
const REQUEST_NODE = 2;
export const MOST_PIECES = 32;
// A step of a path that is no plain word.
export const PIECE_OF_A_PATH = /(?<=\/)(?=[\w-]*[A-Z_])[\w-]{4,}(?![\w.%-])/g;

/** With a redactor, headers that it has found clean before are left out of the document. */
export function requestEvent(
  { url, method = 'GET', headers = {}, body, packed }: RequestParts,
  memory?: WebMemory,
  redactor?: Redactor,
): WebCall {
  const target = URL.parse(url) ?? undefined;
  // A form or an upload is no prompt, and could not be put together again round a mask.
  const isPrompt = (typeof body !== 'object' || Buffer.isBuffer(body)) && target && isConversation(method, target);
  const fields = {
    request: { method, url },
    headers: memory && redactor ? memory.withoutStock(headers, redactor) : headers,
    pieces: target && piecesOf(target),
    packed: isPrompt ? undefined : packed,
  };
  return {
    kind: 'call',
    subject: { server: 'web', tool: target && nameOf(url, target) },
    document: documentWith(fields, body),
    arguments: REQUEST_NODE,
    isAction: true,
    web: {
      url,
      target,
      method,
      headers,
      memory,
      isConversation: isPrompt,
      isPackageTraffic: isPackageTraffic(target, headers),
    },
  };
}

/** The event of a plain GET, which is what `scan --as url` judges. */
export function urlEvent(url: string, subject: Subject): CallEvent {
  const event = requestEvent({ url });
  return { ...event, subject: { ...event.subject, tool: subject.tool ?? event.subject.tool } };
}

/** The question whether an address may be dialled for a host whose URL has passed. */
export function dialEvent(origin: string, address: string): CallEvent {
  const event = requestEvent({ url: origin, method: 'CONNECT' });
  return { ...event, isAction: false, web: { ...event.web, address } };
}

export function responseEvent(
  { subject, web: request }: WebCall,
  fields: object,
  body?: Content,
  { isFixed = true, isForPrograms = false } = {},
): ReplyEvent {
  const web = { url: request.url, request, isForPrograms };
  return { kind: 'reply', subject, document: documentWith(fields, body), isFixed, web };
}

/** The steps of the path and the values of the query, between which a secret may be cut up. */
function piecesOf(target: URL): string[] | undefined {
  const steps: string[] = target.pathname.match(PIECE_OF_A_PATH) ?? [];
  const pieces = target.search ? steps.concat([...target.searchParams.values()]) : steps;
  return pieces.length > 1 ? pieces.slice(0, MOST_PIECES) : undefined;
}

/** The host in the letter case in which it was typed. */
export function typedHost(url: string, host: string): string {
  const at = url.toLowerCase().indexOf(host);
  const typed = url.slice(at, at + host.length);
  return typed.toLowerCase() === host ? typed : host;
}

// The name is logged, so data in it is left out.
function nameOf(url: string, target: URL): string {
  const host = hostOf(target);
  return hostCarriesData(typedHost(url, host)) ? `*.${siteOf(host)}` : host;
}
