import type { Span } from '../../json/text.ts';
import type { Layer } from './layer.ts';
import { BASE64_CHARACTERS, HEX_CHARACTERS, type Survey } from './survey.ts';
import { type Alphabet, BASE64, findText, HEX, type OnText, SHORTEST_TEXT } from './text-in-run.ts';

const SHORTEST_BASE64 = Math.ceil((SHORTEST_TEXT * 8) / 6);
const SHORTEST_HEX = SHORTEST_TEXT * 2;
const SHORTEST_WRAPPED_LINE = 56;
const SHORTEST_FILE = 512;
// Text that follows a file's last line may have been taken for one more line of it.
const FILE_TAIL = 128;
const LONGEST_LONE_BLOCK = 1024;
const FILE_SIGNATURE =
  /^(?:89504e47|ffd8ff|47494638|52494646|4f676753|494433|fff[23b]|664c6143|1a45dfa3|.{8}66747970|504b0304|1f8b08|25504446|774f46)/;

/** Adds to the layer all text in base64 and hex runs. Returns the parts of the parent that are not binary files. */
export function decodeRuns(survey: Survey, layer: Layer): Span[] {
  const decoder = new RunDecoder(survey, layer);
  const files = decoder.decodeBase64();
  const starts = [0, ...files.map(({ end }) => end)];
  const ranges = starts.map((start, index) => ({ start, end: files.at(index)?.start ?? layer.parent.length }));
  for (const range of ranges) decoder.decodeHex(range);
  return ranges;
}

class RunDecoder {
  private readonly text: Buffer;

  constructor(
    private readonly survey: Survey,
    private readonly layer: Layer,
  ) {
    this.text = survey.text;
  }

  decodeBase64(): Span[] {
    const files: Span[] = [];
    for (let end = 0; ; ) {
      const firstLine = this.survey.nextRun(BASE64_CHARACTERS, end, this.text.length, SHORTEST_BASE64);
      if (!firstLine) return files;
      const { start } = firstLine;
      end = this.endOfWrappedRun(start, firstLine.end);
      const isFile = this.isBinaryFile(start, end);
      if (isFile) files.push({ start, end: end - FILE_TAIL });
      // A file has one alignment, and is still searched: a signature alone must not hide the text behind it.
      if (end > firstLine.end) this.decodeBroken(start, end, BASE64, isFile ? 1 : 4);
      else this.decodeUnbroken(start, end, BASE64, isFile ? 1 : 4);
    }
  }

  decodeHex({ start: from, end: to }: Span): void {
    for (let end = from; ; ) {
      const run = this.survey.nextRun(HEX_CHARACTERS, end, to, SHORTEST_HEX);
      if (!run) return;
      end = run.end;
      let digits = 0;
      for (let at = run.start; at < end; at++) digits += ~HEX.values[this.text[at]] >>> 31;
      if (digits === end - run.start) this.decodeUnbroken(run.start, end, HEX, 2);
      else if (digits >= SHORTEST_HEX) this.decodeBroken(run.start, end, HEX, 2);
    }
  }

  private decodeUnbroken(start: number, end: number, alphabet: Alphabet, alignments: number): void {
    for (let skipped = 0; skipped < alignments; skipped++)
      findText(this.text, start + skipped, end, alphabet, this.add);
  }

  /** The same for a run with line breaks or separators in it. */
  private decodeBroken(start: number, end: number, alphabet: Alphabet, alignments: number): void {
    const before = this.layer.length;
    this.decodeJoined(start, end, alphabet, alignments);
    if (this.layer.length === before) return;
    // A neighbour, such as the `256` of `sha256: `, may have been joined on, and would hide the edge of a token.
    const blocks = evenBlocks(this.text, start, end, alphabet);
    if (blocks.length < 2) return;
    const decodeAlone = (from: number, to: number) => {
      if (to - from < SHORTEST_BASE64 || to - from > LONGEST_LONE_BLOCK) return;
      this.decodeJoined(from, to, alphabet, alignments);
    };
    for (const [index, block] of blocks.entries()) {
      decodeAlone(block.start, block.end);
      // Wrapped text ends in a shorter line. Two blocks together are the whole run, which is done.
      const next = blocks.at(index + 1);
      if (next && next.width < block.width && blocks.length > 2) decodeAlone(block.start, next.start + next.width);
    }
  }

  private decodeJoined(start: number, end: number, alphabet: Alphabet, alignments: number): void {
    const { text } = this;
    const digits = Buffer.allocUnsafe(end - start);
    let length = 0;
    for (let at = start; at < end; at++) {
      if (isDigit(text, at, alphabet)) digits[length++] = text[at];
    }
    for (let skipped = 0; skipped < alignments; skipped++) {
      // Texts are found in rising order, so one walk finds all their offsets.
      let [at, passed] = [start, 0];
      const offsetOf = (digit: number) => {
        for (; passed < digit || !isDigit(text, at, alphabet); at++) passed += Number(isDigit(text, at, alphabet));
        return at;
      };
      findText(digits, skipped, length, alphabet, (first, last, ...rest) =>
        this.add(offsetOf(first), offsetOf(last - 1) + 1, ...rest),
      );
    }
  }

  private readonly add: OnText = (start, last, decoded, alphabet) => {
    let end = last;
    while (end < last + 2 && this.text[end] === 0x3d) end++;
    this.layer.begin(start);
    this.layer.decode(start, end, decoded, alphabet.name);
  };

  private endOfWrappedRun(firstStart: number, firstEnd: number): number {
    const { text } = this;
    let start = firstStart;
    let end = firstEnd;
    while (end - start >= SHORTEST_WRAPPED_LINE) {
      const lineFeed = text[end] === 0x0d ? end + 1 : end;
      if (text[lineFeed] !== 0x0a) break;
      start = lineFeed + 1;
      while (text[start] === 0x20) start++;
      const next = this.survey.skip(BASE64_CHARACTERS, start, text.length);
      if (next === start) break;
      end = next;
    }
    return end;
  }

  private isBinaryFile(start: number, end: number): boolean {
    if (end - start < SHORTEST_FILE) return false;
    const head = Buffer.from(this.text.toString('latin1', start, start + 12), 'base64');
    const run = this.text.subarray(start, end);
    return FILE_SIGNATURE.test(head.toString('hex')) && !run.includes(0x2d) && !run.includes(0x5f);
  }
}

/** The stretches of a broken run in which the lines or groups of digits are all one width. */
function evenBlocks(text: Buffer, from: number, to: number, alphabet: Alphabet): (Span & { width: number })[] {
  const blocks: { start: number; end: number; width: number }[] = [];
  for (let start = from, end = from; start < to; start = ++end) {
    while (end < to && isDigit(text, end, alphabet)) end++;
    const last = blocks.at(-1);
    if (last?.width === end - start) last.end = end;
    else if (end > start) blocks.push({ start, end, width: end - start });
  }
  return blocks;
}

function isDigit(text: Buffer, at: number, alphabet: Alphabet): boolean {
  return alphabet.values[text[at]] >= 0 && !(alphabet === HEX && text[at] === 0x30 && (text[at + 1] | 0x20) === 0x78);
}
