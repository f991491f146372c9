import type { Readable, Writable } from 'node:stream';
import type { End, Inbox } from './ends.ts';
import { LineSplitter } from './lines.ts';

/** A client or server behind a pair of pipes, with one message a line. */
export class StreamEnd implements End {
  private splitter: LineSplitter | undefined;

  constructor(
    private readonly input: Readable,
    private readonly output: Writable,
    private readonly longestLine: () => number,
  ) {}

  get unread(): number {
    return this.output.writableNeedDrain ? this.output.writableLength : 0;
  }

  start(inbox: Inbox): void {
    const splitter = new LineSplitter(inbox, this.longestLine);
    this.splitter = splitter;
    this.input.on('data', (chunk: Buffer) => inbox.together(() => splitter.push(chunk)));
    this.output.on('drain', inbox.drained).on('close', inbox.drained);
  }

  /** Delivers a last line that has no line feed. */
  finishReading(): void {
    this.splitter?.end();
  }

  write(line: Buffer): void {
    if (this.output.writable) this.output.write(line);
  }

  setPaused(isPaused: boolean): void {
    if (isPaused) this.input.pause();
    else this.input.resume();
  }

  cork(): void {
    this.output.cork();
  }

  uncork(): void {
    this.output.uncork();
  }
}
