import type { Content } from '../guard/web/content.ts';
import type { Headers } from '../guard/web/events.ts';
import { looksLikeJson } from '../json/reader.ts';
import { BinarySniffer, BLOCK, stringsIn } from './binary.ts';
import type { HeldBody } from './bodies.ts';
import { charsetOf, recoded } from './charset.ts';
import { codecsOf, decompress } from './compression.ts';
import { mediaTypeOf } from './headers.ts';

const MARKUP_OR_JSON = /[/+](?:x?html|xml|json)$/;
// These can cut a word up, and hold nothing themselves.
const BARE_INLINE_TAG = /<\/?(?:b|i|u|em|strong|span|font|small|mark|wbr)(?: class="[\w-]{0,16}")?>/g;
const PACKED_SAMPLE = 4 * BLOCK;
const LONGEST_SMALL_FILE = 16 * BLOCK;

/** What can be read of a binary body's start. The rest of it is still to come. */
export type BinaryStart = string;

/**
 * Reads a body to its end, or to where it proves to be binary. The bytes decide that, except that what is declared as
 * markup or JSON is always text, and other declared text is so once it has begun as text.
 */
export async function readText(body: HeldBody, headers: Headers): Promise<Buffer | BinaryStart> {
  const type = mediaTypeOf(headers);
  const codecs = codecsOf(headers);
  const unpack = (bytes: Buffer) => decompress(bytes, codecs, body.limits.max_message_bytes);
  const isDeclaredText = type.startsWith('text/');
  if (MARKUP_OR_JSON.test(type) || (isDeclaredText && codecs.length > 0)) return unpack(await body.whole());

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
  if (sniffer.textEnd === undefined || charsetOf(start, headers).startsWith('UTF-16')) {
    return isSmall ? start : unpack(await body.whole());
  }
  const runs = stringsIn(isSmall ? start : start.subarray(0, LONGEST_SMALL_FILE));
  return `${start.toString('utf8', 0, sniffer.textEnd)}\n${runs}`;
}

/** What the guard is shown of a body that is delivered as it is. */
export function responseContent(read: Buffer | BinaryStart, headers: Headers): Content {
  if (typeof read === 'string') return read;
  const shown = (text: Buffer) => (mediaTypeOf(headers).includes('html') ? withoutInlineTags(text) : text);
  const other = recoded(read, headers);
  return other ? [shown(other).toString(), shown(read).toString()] : shown(read);
}

function withoutInlineTags(html: Buffer): Buffer {
  if (looksLikeJson(html)) return html;
  const joined = html.toString('latin1').replace(BARE_INLINE_TAG, '');
  return joined.length === html.length ? html : Buffer.from(joined, 'latin1');
}
