import type { Span } from '../json/text.ts';

// Browser tools give a page as its accessibility tree, where each bold word or link of a sentence has its own line.
const TREES = [
  {
    // Playwright's.
    sign: '[ref=',
    words:
      /- (?:text|strong|emphasis|code|mark|insertion|deletion|generic)(?: \[[^\]\n]{1,40}\]){0,4}: "?([^\n]*[^\n"])|- link "([^"\n]+)/dg,
  },
  // Chrome DevTools'.
  { sign: 'StaticText "', words: /StaticText "([^\n]+)"/dg },
];

/** The running text of a page's snapshot, in parts. */
export function wordsOfSnapshot(text: Buffer): Span[] {
  const tree = TREES.find(({ sign }) => text.includes(sign));
  if (!tree) return [];
  return Array.from(text.toString('latin1').matchAll(tree.words), ({ indices }) => {
    const [start, end] = indices?.[1] ?? indices?.[2] ?? [0, 0];
    return { start, end };
  });
}
