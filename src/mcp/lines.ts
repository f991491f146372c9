import { SALVAGED_BYTES } from './salvage.ts';

export interface LineHandler {
  /** A line that is not blank, with its line feed and without a byte order mark. */
  line(bytes: Buffer): void;
  /** Called twice for a line past the limit: with its head when it gets there, and with its tail too at its end. */
  oversize(head: Buffer, tail?: Buffer): void;
}

const LINE_FEED = 0x0a;
const CARRIAGE_RETURN = 0x0d;

/** Splits bytes on 0x0A alone, so a split character or a U+2028 stays as it is. */
export class LineSplitter {
  private parts: Buffer[] = [];
  private length = 0;
  private skipping: { head: Buffer; tail: Buffer } | undefined;

  constructor(
    private readonly handler: LineHandler,
    private readonly limit: () => number,
  ) {}

  push(chunk: Buffer): void {
    for (let start = 0; start < chunk.length; ) {
      const lineFeed = chunk.indexOf(LINE_FEED, start);
      const end = lineFeed < 0 ? chunk.length : lineFeed + 1;
      this.add(start === 0 && end === chunk.length ? chunk : chunk.subarray(start, end), lineFeed >= 0);
      start = end;
    }
  }

  end(): void {
    if (this.length > 0 || this.skipping) this.add(Buffer.of(LINE_FEED), true);
  }

  private add(part: Buffer, complete: boolean): void {
    if (this.skipping) {
      this.skipping.tail = Buffer.concat([this.skipping.tail, part.subarray(-SALVAGED_BYTES)]).subarray(
        -SALVAGED_BYTES,
      );
    } else {
      this.parts.push(part);
      this.length += part.length;
      if (this.length - Number(complete) > this.limit()) this.startSkipping();
    }
    if (!complete) return;
    const { parts, length, skipping } = this;
    this.parts = [];
    this.length = 0;
    this.skipping = undefined;
    if (skipping) this.handler.oversize(skipping.head, skipping.tail);
    else this.deliver(parts.length === 1 ? part : Buffer.concat(parts, length));
  }

  private startSkipping(): void {
    const head = Buffer.concat(this.parts, Math.min(this.length, SALVAGED_BYTES));
    const lastParts = this.parts.slice(-SALVAGED_BYTES).map((part) => part.subarray(-SALVAGED_BYTES));
    this.skipping = { head, tail: Buffer.concat(lastParts).subarray(-SALVAGED_BYTES) };
    this.parts = [];
    this.length = 0;
    this.handler.oversize(head);
  }

  private deliver(bytes: Buffer): void {
    const line = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? bytes.subarray(3) : bytes;
    let first = 0;
    while (line[first] <= 0x20) first++;
    if (first === line.length) return;
    // Readers with universal newlines, Python's among them, would split here and find messages that nobody judged.
    // A tab is the same white space between JSON's tokens, and as invalid inside a string.
    for (
      let at = line.indexOf(CARRIAGE_RETURN);
      at >= 0 && at < line.length - 2;
      at = line.indexOf(CARRIAGE_RETURN, at)
    ) {
      line[at] = 0x09;
    }
    this.handler.line(line);
  }
}
