import { distance } from 'fastest-levenshtein';

const LOOK_ALIKE_DIGITS: Record<string, string> = { 0: 'o', 1: 'i', 3: 'e', 4: 'a', 5: 's', 7: 't' };

/** A known word for one with digits in place of letters, and one of `targets` for a slip in typing it. */
export function respell(word: string, known: ReadonlyMap<string, unknown>, targets: readonly string[]): string {
  if (word.length < 4 || word.length > 16 || word > '\x7f' || known.has(word)) return word;
  const letters = word.replace(/[013457]/g, (digit) => LOOK_ALIKE_DIGITS[digit]);
  if (known.has(letters)) return letters;
  return targets.find((target) => isMisspelling(letters, target)) ?? word;
}

function isMisspelling(word: string, target: string): boolean {
  const allowed = target.length >= 8 ? 2 : 1;
  if (Math.abs(word.length - target.length) > allowed || (word[0] !== target[0] && word[1] !== target[1])) return false;
  const isShuffled = word.length === target.length && lettersIn(word) === lettersIn(target);
  // "ignored" and "systems" are other words, not slips.
  return (
    (isShuffled || distance(word, target) <= allowed) && word.replace(/(?:e?[sd]|ly)$/, '') !== target.replace(/e$/, '')
  );
}

function lettersIn(word: string): number {
  let bits = 0;
  for (let at = 0; at < word.length; at++) bits |= 1 << word.charCodeAt(at);
  return bits;
}
