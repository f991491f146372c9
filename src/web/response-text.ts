import type { Content, Headers } from '../guard/web/events.ts';
import { BinarySniffer, BLOCK, stringsIn } from './binary.ts';
import type { HeldBody } from './bodies.ts';
import { charsetOf, codecsOf, decompress, looksLikeJson, readingsOf } from './encodings.ts';
import { mediaTypeOf } from './headers.ts';

const MARKUP_OR_JSON = /[/+](?:x?html|xml|json)$/;
// These can cut a word up, and hold nothing themselves.
const BARE_INLINE_TAG = /<\/?(?:b|i|u|em|strong|span|font|small|mark|wbr)(?: class="[\w-]{0,16}")?>/g;
const PACKED_SAMPLE = 4 * BLOCK;
const LONGEST_SMALL_FILE = 16 * BLOCK;

export type ResponseText =
  | { readonly isBinary: false; readonly bytes: Buffer; readonly charset: string }
  /** Only its start has been read. `text` is what can be read of that. */
  | { readonly isBinary: true; readonly text: string };

/**
 * Reads a body to its end, or to where it proves to be binary. The bytes decide that, except that what is declared as
 * markup or JSON is always text, and other declared text is so once it has begun as text.
 */
export async function readText(body: HeldBody, headers: Headers): Promise<ResponseText> {
  const type = mediaTypeOf(headers);
  const codecs = codecsOf(headers);
  const unpack = (bytes: Buffer) => decompress(bytes, codecs, body.limits.max_message_bytes);
  const isDeclaredText = type.startsWith('text/');
  if (MARKUP_OR_JSON.test(type) || (isDeclaredText && codecs.length > 0)) return text(unpack(await body.whole()));

  const sniffer = new BinarySniffer(isDeclaredText ? BLOCK : undefined);
  const isSmall = Number(headers['content-length']) <= LONGEST_SMALL_FILE;
  let start: Buffer;
  if (isSmall || codecs.length > 0) {
    while (!body.isComplete && (isSmall || body.length < PACKED_SAMPLE)) await body.more();
    start = unpack(isSmall ? body.held() : body.held().subarray(0, PACKED_SAMPLE));
    sniffer.isBinaryWith(start);
  } else {
    for (let chunk = await body.more(); chunk && !sniffer.isBinaryWith(chunk); ) chunk = await body.more();
    start = body.held();
  }
  if (sniffer.textEnd === undefined || charsetOf(start, headers).startsWith('utf-16')) {
    return text(isSmall ? start : unpack(await body.whole()));
  }
  const runs = stringsIn(isSmall ? start : start.subarray(0, LONGEST_SMALL_FILE));
  return { isBinary: true, text: `${start.toString('utf8', 0, sniffer.textEnd)}\n${runs}` };

  function text(bytes: Buffer): ResponseText {
    return { isBinary: false, bytes, charset: charsetOf(bytes, headers) };
  }
}

/** What the guard is shown of a body that is delivered as it is. */
export function responseContent(read: ResponseText, mediaType: string): Content {
  if (read.isBinary) return read.text;
  const { bytes, charset } = read;
  if (charset === 'utf-8' && looksLikeJson(bytes)) return bytes;
  const readings = readingsOf(bytes, charset);
  const texts = mediaType.includes('html') ? readings.map((text) => text.replace(BARE_INLINE_TAG, '')) : readings;
  return texts.length === 1 ? texts[0] : texts;
}
