import { type JsonDocument, type JsonNode, ROOT } from '../../json/document.ts';
import { firstIndex } from '../../json/text.ts';
import { longSubdomain } from '../../scan/url/host-data.ts';
import type { Finding } from '../findings.ts';

// A call may hold thousands of URLs. They come in order, so each search starts where the last one ended.
const searches = new WeakMap<JsonDocument, { text: string; strings: JsonNode[]; from: number }>();

const folded = (bytes: Buffer) => bytes.toString('latin1').toLowerCase();

/** Data in a URL may be a secret that no rule knows, so it is kept out of the record as one. */
export function hiding(
  document: JsonDocument,
  url: string,
  host: string,
  part: 'subdomain' | 'path',
): Partial<Finding> {
  const search = searches.get(document) ?? { text: folded(document.text), strings: document.strings(ROOT), from: 0 };
  searches.set(document, search);
  const { text, strings } = search;
  const written = folded(Buffer.from(url));
  if (!written.includes(host)) return {};
  const fromHost = written.slice(written.indexOf(host));
  let at = text.indexOf(fromHost, search.from);
  if (at < 0) at = text.indexOf(fromHost);
  // A shell command may have quoted the URL in pieces.
  if (at < 0) at = text.indexOf(host);
  if (at < 0) return {};
  search.from = at + 1;
  const node = strings[firstIndex(strings.length, (index) => document.textEnd(strings[index]) > at)];
  if (node === undefined || document.textStart(node) > at) return {};
  const [start, end] =
    part === 'path' ? [at + host.length, document.textEnd(node)] : [at, at + (longSubdomain(host) ?? host).length];
  return { secret: true, location: { node, start, end } };
}
