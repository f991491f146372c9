import { byteClass, firstIndex, wordsOf } from '../json/text.ts';

/** What stands between the words of a phrase. */
export const GAP = /[\t-\r *+\\]/;

const KEPT = byteClass(GAP).map((isGap) => 1 - isGap);
// For each two bytes: how many are kept, and the shift that drops the first if it is a gap.
const SKIP_FIRST = 8;
const PAIRS = new Uint8Array(0x10000);
const ROWS = [0, 1].map((second) => KEPT.map((first) => first + second + (first ? 0 : SKIP_FIRST)));
for (const [second, kept] of KEPT.entries()) PAIRS.set(ROWS[kept], second << 8);

const BLOCK = 512;
// V8 builds a constant array's address into the loop that fills it, so the work is done here, a part at a time.
const workspace = new Uint8Array(2 << 20);
const workspaceWords = wordsOf(workspace);

/**
 * A text without its gaps, valid until the next one is made. If a text contains a string, its squeezed form contains
 * the squeezed string. So a phrase becomes one long literal however it is spaced, and is far rarer than its words.
 */
export class SqueezedText {
  readonly bytes: Buffer;
  private readonly blockStarts: number[] = [];

  constructor(readonly original: Buffer) {
    const words = wordsOf(original);
    const parts: Buffer[] = [];
    let [earlier, length] = [0, 0];
    for (let start = 0; start < original.length; start += BLOCK) {
      if (length + BLOCK + 2 > workspace.length) {
        parts.push(Buffer.from(workspace.subarray(0, length)));
        [earlier, length] = [earlier + length, 0];
      }
      this.blockStarts.push(earlier + length);
      length = squeeze(words, start, Math.min(original.length, start + BLOCK), length);
    }
    const last = Buffer.from(workspace.buffer, 0, length);
    this.bytes = parts.length > 0 ? Buffer.concat([...parts, last]) : last;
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

// Both bytes of a pair are written and only the kept ones move on: a branch would be mispredicted at each word.
function squeeze(words: DataView, start: number, stop: number, offset: number): number {
  let length = offset | 0;
  let at = start | 0;
  for (const last = (stop - 4) | 0; at <= last; at = (at + 4) | 0) {
    const word = words.getInt32(at, true);
    const low = PAIRS[word & 0xffff];
    const high = PAIRS[word >>> 16];
    workspaceWords.setUint16(length, word >> (low & SKIP_FIRST), true);
    length = (length + (low & 3)) | 0;
    workspaceWords.setUint16(length, word >> (16 + (high & SKIP_FIRST)), true);
    length = (length + (high & 3)) | 0;
  }
  for (; at < stop; at++) {
    workspace[length] = words.getUint8(at);
    length += KEPT[words.getUint8(at)];
  }
  return length;
}
