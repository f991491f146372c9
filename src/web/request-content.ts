import type { Content } from '../guard/web/content.ts';
import type { Headers } from '../guard/web/events.ts';
import { looksLikeJson } from '../json/reader.ts';
import { BinarySniffer, stringsIn } from './binary.ts';
import { recoded } from './charset.ts';
import { codecsOf, decompress } from './compression.ts';
import { mediaTypeOf } from './headers.ts';

const GZIP = codecsOf({ 'content-encoding': 'gzip' });
const MOST_NESTING = 3;

/** A request's body as the origin would read it. A field keeps its name, since rules know some secrets by that. */
export function requestContent(sent: Buffer, headers: Headers, limit: number): Content {
  let room = limit;
  const unpack = (bytes: Buffer, codecs: typeof GZIP) => {
    if (codecs.length === 0) return bytes;
    const unpacked = decompress(bytes, codecs, Math.max(1, room));
    room -= unpacked.length;
    return unpacked;
  };

  function fileText(file: Buffer, depth = 0): string {
    if (file[0] === 0x1f && file[1] === 0x8b && file[2] === 8 && depth < MOST_NESTING) {
      return `${fileText(unpack(file, GZIP), depth + 1)}\n${stringsIn(file)}`;
    }
    return new BinarySniffer().isBinaryWith(file) ? stringsIn(file) : file.toString();
  }

  const bytes = unpack(sent, codecsOf(headers));
  if (looksLikeJson(bytes) && !new BinarySniffer().isBinaryWith(bytes)) return bytes;
  const type = mediaTypeOf(headers);
  const boundary = /boundary="?([^";]+)/i.exec(String(headers['content-type']))?.[1];
  if (type.startsWith('multipart/') && boundary) {
    const parts = partsOf(bytes, boundary);
    // The values stand together, since a secret may be cut up between them.
    const fields = parts.map(({ head, content }) => ({
      [/\bname="([^"]*)"/.exec(head)?.[1] ?? '']: fileText(
        /quoted-printable/i.test(head) ? unquoted(content) : content,
      ),
    }));
    return { fields, heads: parts.map(({ head }) => head) };
  }
  const text = fileText(bytes);
  // curl gives this type to any data at all.
  if (type === 'application/x-www-form-urlencoded' && !/\s/.test(text.trim())) return formFields(text);
  const other = recoded(bytes, headers);
  return other ? [other.toString(), bytes.toString()] : text;
}

/** Unlike a form parser's, these parts hold every byte, the preamble and each part's own headers too. */
function partsOf(bytes: Buffer, boundary: string): { head: string; content: Buffer }[] {
  return `\r\n${bytes.toString('latin1')}`.split(`\r\n--${boundary}`).map((part) => {
    const end = part.indexOf('\r\n\r\n');
    return { head: part.slice(0, Math.max(0, end)), content: Buffer.from(part.slice(end < 0 ? 0 : end + 4), 'latin1') };
  });
}

function unquoted(content: Buffer): Buffer {
  const decode = (_: string, hex?: string) => (hex ? String.fromCharCode(Number.parseInt(hex, 16)) : '');
  return Buffer.from(content.toString('latin1').replace(/=(?:\r?\n|([\dA-F]{2}))/g, decode), 'latin1');
}

function formFields(text: string): object[] {
  // A plus that was not escaped reads as a space, which would cut a base64 value in two.
  const readings = new Set([text, text.replaceAll('+', '%2B')]);
  return [...readings].flatMap((form) => [...new URLSearchParams(form)].map(([name, value]) => ({ [name]: value })));
}
