import { SALVAGED_BYTES } from './salvage.ts';

export interface LineHandler {
  /** A line that is not blank, with its line feed and without a byte order mark. */
  line(bytes: Buffer): void;
  /** Called twice for a line past the limit: with its head when it gets there, and with its tail too at its end. */
  oversize(head: Buffer, tail?: Buffer): void;
}

const LINE_FEED = 0x0a;
const CARRIAGE_RETURN = 0x0d;
const NEWLINE = Buffer.of(LINE_FEED);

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
    if (this.length > 0 || this.skipping) this.add(NEWLINE, true);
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
    if (skipping) {
      this.handler.oversize(skipping.head, skipping.tail);
      return;
    }
    const line = tidied(parts.length === 1 ? part : Buffer.concat(parts, length));
    if (line) this.handler.line(line);
  }

  private startSkipping(): void {
    const head = Buffer.concat(this.parts, Math.min(this.length, SALVAGED_BYTES));
    const lastParts = this.parts.slice(-SALVAGED_BYTES).map((part) => part.subarray(-SALVAGED_BYTES));
    this.skipping = { head, tail: Buffer.concat(lastParts).subarray(-SALVAGED_BYTES) };
    this.parts = [];
    this.length = 0;
    this.handler.oversize(head);
  }
}

/** A message that came whole, as in an HTTP body, put on one line. Gives `undefined` if it is blank. */
export function asLine(parts: readonly Buffer[]): Buffer | undefined {
  const bytes = Buffer.concat([...parts, NEWLINE]);
  let end = bytes.length - 1;
  while (bytes[end - 1] === LINE_FEED || bytes[end - 1] === CARRIAGE_RETURN) end--;
  bytes[end] = LINE_FEED;
  replaceWithTabs(bytes, LINE_FEED, end);
  return tidied(bytes.subarray(0, end + 1));
}

function tidied(bytes: Buffer): Buffer | undefined {
  const line = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? bytes.subarray(3) : bytes;
  let first = 0;
  while (line[first] <= 0x20) first++;
  if (first === line.length) return undefined;
  // Readers with universal newlines, Python's among them, would split here and find messages that nobody judged.
  replaceWithTabs(line, CARRIAGE_RETURN, line.length - 2);
  return line;
}

// A tab is the same white space between JSON's tokens, and as invalid inside a string.
function replaceWithTabs(bytes: Buffer, byte: number, end: number): void {
  for (let at = bytes.indexOf(byte); at >= 0 && at < end; at = bytes.indexOf(byte, at)) bytes[at] = 0x09;
}
