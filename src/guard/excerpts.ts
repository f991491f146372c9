import { randomValuesIn } from '../flows/credentials.ts';
import type { Finding } from './findings.ts';
import { MASK, type MaskedText } from './masked-text.ts';
import { passwordsIn } from './passwords.ts';

export interface Excerpt {
  readonly before: string;
  readonly match: string;
  readonly after: string;
}

const CONTEXT = 60;
const LONGEST_MATCH = 240;
// A password's name may stand well before the excerpt.
const REACH = 400;
const LINE_FEED = 0x0a;

/** A finding with a little of its own line on each side. */
export function excerptOf(
  masked: MaskedText,
  { location, secret }: Pick<Finding, 'location' | 'secret'>,
): Excerpt | undefined {
  if (!location) return undefined;
  const { node, start, end } = location;
  const { document } = masked;
  const earliest = Math.max(document.textStart(node), start - CONTEXT);
  const latest = Math.min(document.textEnd(node), end + CONTEXT);
  const from = earliest + document.text.subarray(earliest, start).lastIndexOf(LINE_FEED) + 1;
  const lineEnd = document.text.subarray(end, latest).indexOf(LINE_FEED);
  const passwords = [start, end].flatMap((at) => {
    const [from, to] = [Math.max(0, at - REACH), at + REACH];
    // Beside a key's id stands its secret, and beside an old password the new one.
    return passwordsIn(document.text, from, to).concat(secret ? randomValuesIn(document.text, from, to) : []);
  });
  const shown = masked.slice(start, Math.min(end, start + LONGEST_MATCH), passwords);
  return {
    before: masked.slice(from, start, passwords),
    match: end - start > LONGEST_MATCH && shown !== MASK ? `${shown}…` : shown,
    after: masked.slice(end, lineEnd < 0 ? latest : end + lineEnd, passwords).replace(/\r$/, ''),
  };
}
