import { type JsonDocument, type JsonNode, ROOT } from '../../json/document.ts';
import { firstIndex, type Span } from '../../json/text.ts';
import { longSubdomain } from '../../scan/url/host-data.ts';
import { Attachment } from '../attachment.ts';
import type { Finding, Location } from '../findings.ts';

type Part = 'subdomain' | 'path';

/** A part of a URL, with or without its scheme, and as far as a shell's quotes could carry it on. */
const PARTS: Record<Part, RegExp> = {
  subdomain: /(?<![\w.-])(?=[\w.-]{24})[\w.-]+(?=\.[\w-]{1,63}\.\w{2,24})/g,
  path: /(?<=\.[\w-]{1,24}(?::\d{1,5})?["']?)[/?#]\S+/g,
};

const searches = new Attachment<JsonDocument, UrlSearch>();

const folded = (bytes: Buffer) => bytes.toString('latin1').toLowerCase();

/**
 * Data in a URL may be a secret that no rule knows, so it is kept out of the record as one. Another argument may repeat
 * it, or spell its host another way, so that part of every URL in the call goes too.
 */
export function hiding(document: JsonDocument, url: string, host: string, part: Part): Partial<Finding> {
  const search = searches.get(document) ?? new UrlSearch(document);
  searches.set(document, search);
  return { secret: true, location: search.locate(url, host, part), alsoSecret: search.every(part) };
}

class UrlSearch {
  private readonly text: string;
  private readonly strings: JsonNode[];
  private readonly parts: Partial<Record<Part, Span[]>> = {};
  // A call may hold thousands of URLs. They come in order, so each search starts where the last one ended.
  private from = 0;

  constructor(private readonly document: JsonDocument) {
    this.text = folded(document.text);
    this.strings = document.strings(ROOT);
  }

  every(part: Part): Span[] {
    this.parts[part] ??= Array.from(this.text.matchAll(PARTS[part]), ({ 0: found, index }) => ({
      start: index,
      end: index + found.length,
    }));
    return this.parts[part];
  }

  locate(url: string, host: string, part: Part): Location | undefined {
    const { document, text, strings } = this;
    const written = folded(Buffer.from(url));
    if (!written.includes(host)) return undefined;
    const fromHost = written.slice(written.indexOf(host));
    let at = text.indexOf(fromHost, this.from);
    if (at < 0) at = text.indexOf(fromHost);
    // A shell command may have quoted the URL in pieces.
    if (at < 0) at = text.indexOf(host);
    if (at < 0) return undefined;
    this.from = at + 1;
    const node = strings[firstIndex(strings.length, (index) => document.textEnd(strings[index]) > at)];
    if (node === undefined || document.textStart(node) > at) return undefined;
    const [start, end] =
      part === 'path' ? [at + host.length, document.textEnd(node)] : [at, at + (longSubdomain(host) ?? host).length];
    return { node, start, end };
  }
}
