import { STAGE_BYTES, stage, stagedPairs } from '../json/stage.ts';
import { byteClass, firstIndex, pairTable, viewOf } from '../json/text.ts';

/** What stands between the words of a phrase. */
export const GAP = /[\t-\r *+\\#>]/;

const KEPT = byteClass(GAP).map((isGap) => 1 - isGap);
// For each two bytes: how many are kept, and the shift that drops the first if it is a gap.
const SKIP_FIRST = 8;
const PAIRS = pairTable(KEPT, (first, second) => first + second + (first ? 0 : SKIP_FIRST));

const BLOCK = 128;
const SPACE = 0x20;
// One for the process, so that V8 can build it into the loop.
const workspace = new Uint8Array(2 << 20);
const workspaceWords = viewOf(workspace);

/**
 * A text without its gaps, valid until the next one is made. If a text contains a string, its squeezed form contains
 * the squeezed string. So a phrase becomes one long literal however it is spaced, and is far rarer than its words.
 */
export class SqueezedText {
  readonly bytes: Buffer;
  private readonly blockStarts: number[] = [];

  constructor(readonly original: Buffer) {
    const parts: Buffer[] = [];
    let earlier = 0;
    let length = 0;
    for (let from = 0; from < original.length; from += STAGE_BYTES) {
      if (length + STAGE_BYTES + 2 > workspace.length) {
        parts.push(Buffer.from(workspace.subarray(0, length)));
        earlier += length;
        length = 0;
      }
      for (let start = 0, end = stage(original, from, SPACE); start < end; start += BLOCK) {
        this.blockStarts.push(earlier + length);
        length = squeeze(start, Math.min(end, start + BLOCK), length);
      }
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

function squeeze(start: number, end: number, offset: number): number {
  let length = offset | 0;
  for (let pair = start >> 1, last = (end + 1) >> 1; pair < last; pair = (pair + 4) | 0) {
    length = keep(stagedPairs[pair], length);
    length = keep(stagedPairs[(pair + 1) | 0], length);
    length = keep(stagedPairs[(pair + 2) | 0], length);
    length = keep(stagedPairs[(pair + 3) | 0], length);
  }
  return length;
}

// Both bytes are written and only the kept ones move on: a branch would be mispredicted at each word.
function keep(pair: number, length: number): number {
  const kept = PAIRS[pair];
  workspaceWords.setUint16(length, pair >> (kept & SKIP_FIRST), true);
  return (length + (kept & 3)) | 0;
}
