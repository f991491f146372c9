import type { Headers } from '../guard/web/events.ts';
import { byteClass } from '../json/text.ts';

export const BLOCK = 1024;
// Compressed data has about 100 in a block. Text has none, bar a stray one.
const MOST_CONTROLS_IN_A_BLOCK = 32;
const CONTROL = byteClass(/[^\b\t\n\v\f\r -\xff]/).fill(0, 0x1b, 0x1c);

/** Finds where a body stops being text. Blocks are counted from its start, so how it arrives makes no difference. */
export class BinarySniffer {
  /** Set once the body is known to be binary. */
  textEnd: number | undefined;
  private seen = 0;
  private controls = 0;

  constructor(private readonly reach = Number.POSITIVE_INFINITY) {}

  isBinaryWith(chunk: Buffer): boolean {
    const length = this.textEnd === undefined ? Math.min(chunk.length, this.reach - this.seen) : 0;
    for (let at = 0; at < length; at++) {
      if (this.seen++ % BLOCK === 0) this.controls = 0;
      this.controls += CONTROL[chunk[at]];
      if (this.controls <= MOST_CONTROLS_IN_A_BLOCK) continue;
      this.textEnd = this.seen;
      break;
    }
    return this.textEnd !== undefined;
  }
}

/** The readable runs in binary data, as `strings` would show them, UTF-16 and UTF-32 included. */
export function stringsIn(bytes: Buffer): string {
  const runs = bytes.toString('latin1').match(/[\t\n\r -~]{8,}|(?:[\t\n\r -~]\0{1,3}){8,4096}/g) ?? [];
  return runs.join('\n').replaceAll('\0', '');
}

/** What shows of a compressed body to a reader that does not unpack it. */
export function packedText(bytes: Buffer, headers: Headers): string | undefined {
  return (headers['content-encoding'] !== undefined && stringsIn(bytes)) || undefined;
}
