import { byteClass, type Span } from '../../json/text.ts';
import type { Layer } from './layer.ts';
import { type Alphabet, findText, type OnText, SHORTEST_TEXT } from './text-in-run.ts';

function alphabet(name: Alphabet['name'], bits: number, ...spellings: string[]): Alphabet {
  const values = new Int8Array(256).fill(-1);
  for (const digits of spellings)
    for (let value = 0; value < digits.length; value++) values[digits.charCodeAt(value)] = value;
  return { name, bits, values };
}

const LETTERS_AND_DIGITS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789';
const BASE64 = alphabet('base64', 6, `${LETTERS_AND_DIGITS}+/`, `${LETTERS_AND_DIGITS}-_`);
const HEX = alphabet('hex', 4, '0123456789abcdef', '0123456789ABCDEF');
const BASE64_CHARACTERS = byteClass(/[\w+/-]/);
const HEX_CHARACTERS = byteClass(/[\da-f]/i);
// As dumps and code write bytes: `67 68`, `67:68`, `0x67, 0x68`.
const SPACED_HEX_CHARACTERS = byteClass(/[\da-fx :,\r\n-]/i);

const SHORTEST_WRAPPED_LINE = 56;
const SHORTEST_FILE = 512;
// Text that follows a file's last line may have been taken for one more line of it.
const FILE_TAIL = 128;
const FILE_SIGNATURE =
  /^(?:89504e47|ffd8ff|47494638|52494646|4f676753|494433|fff[23b]|664c6143|1a45dfa3|.{8}66747970|504b0304|1f8b08|25504446|774f46)/;

/** Adds to the layer all text in base64 and hex runs. Returns the runs that are binary files, and so not text. */
export function decodeRuns(layer: Layer): Span[] {
  const text = layer.parent;
  const files: Span[] = [];
  for (let at = 0; ; ) {
    const start = nextRun(text, at, text.length, BASE64_CHARACTERS, Math.ceil((SHORTEST_TEXT * 8) / 6));
    if (start === text.length) break;
    const firstLineEnd = endOfRun(text, start, BASE64_CHARACTERS);
    at = endOfWrappedRun(text, start, firstLineEnd);
    const run = { start, end: at };
    const isFile = isBinaryFile(text, run);
    if (isFile) files.push({ start, end: at - FILE_TAIL });
    // A file has one alignment, and is still searched: a signature alone must not hide the text behind it.
    decodeRun(layer, run, BASE64, isFile ? 1 : 4, at > firstLineEnd);
    if (!isFile) decodeHexInside(layer, run);
  }
  decodeSpacedHex(layer);
  return files;
}

function decodeHexInside(layer: Layer, { start, end }: Span): void {
  const text = layer.parent;
  for (let at = start; ; ) {
    const from = nextRun(text, at, end, HEX_CHARACTERS, SHORTEST_TEXT * 2);
    if (from === end) return;
    at = endOfRun(text, from, HEX_CHARACTERS);
    decodeRun(layer, { start: from, end: at }, HEX, 2, false);
  }
}

function decodeSpacedHex(layer: Layer): void {
  const text = layer.parent;
  for (let at = 0; ; ) {
    const start = nextRun(text, at, text.length, SPACED_HEX_CHARACTERS, SHORTEST_TEXT * 3 - 1);
    if (start === text.length) return;
    at = endOfRun(text, start, SPACED_HEX_CHARACTERS);
    if (endOfRun(text, start, HEX_CHARACTERS) < at) decodeRun(layer, { start, end: at }, HEX, 2, true);
  }
}

function decodeRun(layer: Layer, run: Span, alphabet: Alphabet, alignments: number, broken: boolean): void {
  const text = layer.parent;
  const joined = broken ? digitsOf(text, run, alphabet) : undefined;
  const found: OnText = (first, last, decoded) => {
    const start = joined ? joined.offsets[first] : first;
    let end = joined ? joined.offsets[last - 1] + 1 : last;
    while (text[end] === 0x3d) end++;
    layer.begin(start);
    layer.decode(start, end, decoded, alphabet.name);
  };
  for (let skipped = 0; skipped < alignments; skipped++) {
    if (joined) findText(joined.digits, skipped, joined.digits.length, alphabet, found);
    else findText(text, run.start + skipped, run.end, alphabet, found);
  }
}

/** A run without its line breaks and separators. */
function digitsOf(text: Buffer, { start, end }: Span, alphabet: Alphabet): { digits: Buffer; offsets: number[] } {
  const digits = Buffer.allocUnsafe(end - start);
  const offsets: number[] = [];
  for (let at = start; at < end; at++) {
    if (alphabet.values[text[at]] < 0 || (alphabet === HEX && text[at] === 0x30 && text[at + 1] === 0x78)) continue;
    digits[offsets.length] = text[at];
    offsets.push(at);
  }
  return { digits: digits.subarray(0, offsets.length), offsets };
}

/** Looks back from the far end of where a run would have to reach, so ordinary text is mostly skipped. */
function nextRun(text: Buffer, from: number, end: number, members: Uint8Array, shortest: number): number {
  for (let start = from; start + shortest <= end; ) {
    let at = start + shortest - 1;
    while (at >= start && members[text[at]] === 1) at--;
    if (at < start) return start;
    start = at + 1;
  }
  return end;
}

function endOfRun(text: Buffer, from: number, members: Uint8Array): number {
  let at = from;
  while (at < text.length && members[text[at]] === 1) at++;
  return at;
}

function endOfWrappedRun(text: Buffer, firstStart: number, firstEnd: number): number {
  let [start, end] = [firstStart, firstEnd];
  while (end - start >= SHORTEST_WRAPPED_LINE) {
    const lineFeed = text[end] === 0x0d ? end + 1 : end;
    if (text[lineFeed] !== 0x0a) break;
    start = lineFeed + 1;
    while (text[start] === 0x20) start++;
    const next = endOfRun(text, start, BASE64_CHARACTERS);
    if (next === start) break;
    end = next;
  }
  return end;
}

function isBinaryFile(text: Buffer, { start, end }: Span): boolean {
  if (end - start < SHORTEST_FILE) return false;
  const head = Buffer.from(text.toString('latin1', start, start + 12), 'base64');
  const run = text.subarray(start, end);
  return FILE_SIGNATURE.test(head.toString('hex')) && !run.includes(0x2d) && !run.includes(0x5f);
}
