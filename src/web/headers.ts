import type { Headers } from '../guard/web/events.ts';
import { setOf } from '../json/text.ts';
import { canDecode } from './compression.ts';

const HOP_BY_HOP =
  'connection keep-alive proxy-connection proxy-authenticate proxy-authorization te trailer transfer-encoding upgrade';
const NOT_PASSED_BACK = setOf(HOP_BY_HOP);
// The host is the one that was judged, whatever the client's own header says.
const NOT_PASSED_ON = setOf(`${HOP_BY_HOP} host expect content-length http2-settings`);
const OF_AN_ENCODING = setOf('content-encoding content-length');
const LONGEST_PLAIN_VALUE = 40;
const THREE_WORDS = /[a-z] +[a-z]+ +[a-z]/i;

export interface RequestHeaders {
  /** Names and values in turn, in the client's order and letter case. */
  readonly raw: string[];
  readonly byName: Headers;
}

/** What goes on to the origin. Both forms come from one list, so what is scanned is what is sent. */
export function requestHeaders(received: readonly string[]): RequestHeaders {
  const raw: string[] = [];
  const byName: Record<string, string | string[]> = Object.create(null);
  for (let at = 0; at < received.length; at += 2) {
    const name = received[at].toLowerCase();
    if (NOT_PASSED_ON.has(name)) continue;
    const value = name === 'accept-encoding' ? decodable(received[at + 1]) : received[at + 1];
    raw.push(received[at], value);
    const earlier = byName[name];
    byName[name] = earlier === undefined ? value : [earlier, value].flat();
  }
  return { raw, byName };
}

function decodable(accepted: string): string {
  const kept = accepted.split(',').filter((entry) => canDecode(entry.split(';', 1)[0].trim().toLowerCase()));
  return kept.join(',').trim() || 'identity';
}

/** What goes back to the client. The length comes last, since Node garbles a file name that follows it. */
export function responseHeaders(received: readonly Buffer[]): string[] {
  const kept: string[] = [];
  const last: string[] = [];
  for (let at = 0; at < received.length; at += 2) {
    const written = received[at].toString('latin1');
    const name = written.toLowerCase();
    if (NOT_PASSED_BACK.has(name)) continue;
    (name === 'content-length' ? last : kept).push(written, received[at + 1].toString('latin1'));
  }
  return kept.concat(last);
}

/** For a body that goes on decoded or edited. */
export function withoutEncoding(raw: readonly string[]): string[] {
  return raw.filter((_, at) => !OF_AN_ENCODING.has(raw[at - (at % 2)].toLowerCase()));
}

/** Those of a response's status text and headers that have room for a token or a sentence. */
export function tellingHead(
  { statusText, headers }: { statusText: string; headers: Headers },
  packed?: string,
): object {
  let telling: Record<string, Headers[string]> | undefined;
  for (const name in headers) {
    if (name === 'set-cookie' || isTelling(name) || isTelling(String(headers[name]))) {
      telling ??= Object.create(null) as NonNullable<typeof telling>;
      telling[name] = headers[name];
    }
  }
  return { status: isTelling(statusText) ? statusText : undefined, headers: telling, packed };
}

const isTelling = (text: string) => text.length > LONGEST_PLAIN_VALUE || (text.includes(' ') && THREE_WORDS.test(text));

export function mediaTypeOf(headers: Headers): string {
  return String(headers['content-type'] ?? '')
    .split(';', 1)[0]
    .trim()
    .toLowerCase();
}
