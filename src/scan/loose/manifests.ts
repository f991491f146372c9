import type { Span } from '../../json/text.ts';
import { looksRandom } from './generated.ts';

const REACH = 8192;
/** Signs of another object. */
const EDGE = /\n---|apiVersion|\bkind"?:/;
const DATA = /\b(data|stringData)"?: ?\{?/g;
const ENTRY = /(\s{0,80})"?[\w.-]{1,253}"?: ?["']?([!#-&(-+\--~]+)["']?,?/y;

/** The random values of a Kubernetes Secret, whose keys may be called anything. `kind` stands before or after them. */
export function secretsOfManifest(text: Buffer, kind: Span): Span[] {
  const before = text.toString('latin1', Math.max(0, kind.start - REACH), kind.start);
  const sinceLastKind = before.slice(Math.max(0, before.lastIndexOf('kind')));
  const lead = sinceLastKind.split(EDGE).at(-1) ?? '';
  const [rest] = text.toString('latin1', kind.end, kind.end + REACH).split(EDGE, 1);
  return [...entriesIn(lead, kind.start - lead.length), ...entriesIn(rest, kind.end)];
}

function* entriesIn(manifest: string, offset: number): Generator<Span> {
  for (const { 0: opener, 1: field, index } of manifest.matchAll(DATA)) {
    let indent: string | undefined;
    for (let at = index + opener.length; ; ) {
      ENTRY.lastIndex = at;
      const { 0: entry, 1: gap, 2: written } = ENTRY.exec(manifest) ?? [];
      indent ??= gap;
      if (!entry || !written || gap !== indent) break;
      const start = offset + at + entry.lastIndexOf(written);
      const value = field === 'data' ? Buffer.from(written, 'base64').toString('latin1').trim() : written;
      if (!/\s/.test(value) && looksRandom(value)) yield { start, end: start + written.length };
      at += entry.length;
    }
  }
}
