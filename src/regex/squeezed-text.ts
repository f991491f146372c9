import { byteClass, firstIndex } from '../json/text.ts';

/** What stands between the words of a phrase. */
export const GAP = /[\t-\r *+\\]/;

const KEPT = byteClass(GAP).map((isGap) => 1 - isGap);
const BLOCK = 256;
// Fresh memory costs more to touch than to fill, so all but the largest texts share one buffer.
const shared = Buffer.allocUnsafeSlow(2 << 20);

/**
 * A text without its gaps, valid until the next one is made. If a text contains a string, its squeezed form contains
 * the squeezed string. So a phrase becomes one long literal however it is spaced, and is far rarer than its words.
 */
export class SqueezedText {
  readonly bytes: Buffer;
  private readonly blockStarts: number[] = [];

  constructor(readonly original: Buffer) {
    const bytes = original.length <= shared.length ? shared : Buffer.allocUnsafe(original.length);
    let length = 0;
    for (let start = 0; start < original.length; start += BLOCK) {
      this.blockStarts.push(length);
      length = squeeze(original, start, Math.min(original.length, start + BLOCK), bytes, length);
    }
    this.bytes = bytes.subarray(0, length);
  }

  /** The original offset of the byte at a squeezed offset. The two ends of the text stay its ends. */
  originalOffset(offset: number): number {
    if (offset === 0) return 0;
    if (offset >= this.bytes.length) return this.original.length;
    const block = firstIndex(this.blockStarts.length, (index) => this.blockStarts[index] > offset) - 1;
    let at = block * BLOCK;
    for (let kept = this.blockStarts[block]; kept <= offset; at++) kept += KEPT[this.original[at]];
    return at - 1;
  }
}

// Every byte is written and only the kept ones move on, because a branch here would be mispredicted at each word.
function squeeze(from: Buffer, start: number, end: number, to: Buffer, offset: number): number {
  const kept = KEPT;
  let length = offset;
  for (let at = start; at < end; at++) {
    const byte = from[at];
    to[length] = byte;
    length += kept[byte];
  }
  return length;
}
