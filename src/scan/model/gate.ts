import { type Span, wordsOf } from '../../json/text.ts';

export const GATE_BITS = 16;
export const GATE_STEP = 2;
const BLOCK = 8;

// One table for the process, so that V8 can build it into the loop.
const weights = new Int8Array(1 << GATE_BITS);
let loaded: Int8Array | undefined;

export function gateSlot(gram: number): number {
  return Math.imul(gram | 0x20202020, 0x9e3779b1 | 0) >>> (32 - GATE_BITS);
}

/**
 * The stretches of a text that are worth reading word by word, which costs some fifty times as much as this.
 * It adds up a weight for every other four-byte gram and starts afresh whenever the sum falls to zero. Ordinary text
 * drifts down, so no amount of it round a passage can hide the passage.
 */
export function promisingSpans(text: Buffer, table: Int8Array, threshold: number): Span[] {
  if (loaded !== table) weights.set(table);
  loaded = table;
  const words = wordsOf(text);
  const spans: Span[] = [];
  for (let from = 0; from < text.length; ) {
    const end = nextCrossing(words, from, text.length, threshold);
    if (end < 0) break;
    const start = Math.max(from, end - 6 * BLOCK);
    const last = spans.at(-1);
    if (last && start <= last.end) spans[spans.length - 1] = { start: last.start, end };
    else spans.push({ start, end });
    from = end;
  }
  return spans;
}

function nextCrossing(words: DataView, from: number, length: number, threshold: number): number {
  let sum = 0;
  let at = from | 0;
  for (const last = (length - BLOCK - 2) | 0; at <= last; at = (at + BLOCK) | 0) {
    sum =
      (sum +
        weights[gateSlot(words.getInt32(at, true))] +
        weights[gateSlot(words.getInt32((at + 2) | 0, true))] +
        weights[gateSlot(words.getInt32((at + 4) | 0, true))] +
        weights[gateSlot(words.getInt32((at + 6) | 0, true))]) |
      0;
    sum &= ~(sum >> 31);
    if (sum >= threshold) return at + BLOCK;
  }
  for (; at + 4 <= length; at += GATE_STEP) {
    sum += weights[gateSlot(words.getInt32(at, true))];
    if (sum >= threshold) return length;
  }
  return -1;
}
