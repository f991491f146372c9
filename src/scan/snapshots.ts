import type { Span } from '../json/text.ts';

// Browser tools give a page as its accessibility tree, where each bold word or link of a sentence has its own line.
const TREES = [
  {
    // Playwright's.
    sign: '[ref=',
    seam: /(?:"(?: \[[^\]\n]{1,40}\]){0,4}:?)?\n(?: +- \/url: .*\n)? *- (?:(?:text|strong|emphasis|code|mark|generic)(?: \[[^\]\n]{1,40}\]){0,4}: "?|link ")/g,
  },
  // Chrome DevTools'.
  { sign: 'StaticText "', seam: /"\n *uid=\w+ StaticText "/g },
];

// A snapshot ends its reply, and searching all of every reply would cost a twentieth of its scan.
const TAIL_BYTES = 2048;

/** A page's snapshot, without what stands between the parts of its running text. */
export function partsOfSnapshot(text: Buffer): Span[] {
  const tail = text.toString('latin1', Math.max(0, text.length - TAIL_BYTES));
  const tree = TREES.find(({ sign }) => tail.includes(sign));
  if (!tree) return [];
  const parts: Span[] = [];
  let start = 0;
  for (const { index, 0: seam } of text.toString('latin1').matchAll(tree.seam)) {
    parts.push({ start, end: index });
    start = index + seam.length;
  }
  return [...parts, { start, end: text.length }];
}
