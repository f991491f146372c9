import { AFTER, END, JsonDocument, type JsonNode, SLOTS, START, TEXT_END, TEXT_START } from './document.ts';
import { readUnicodeEscape, SHORT_ESCAPES, unicodeEscapeLength } from './escapes.ts';
import { KEY_MARK, newSlots, VALUE_MARK, viewOf, writeCodePoint, writeMark } from './text.ts';

export class JsonError extends Error {
  constructor(
    readonly fault: 'malformed' | 'too-deep' | 'duplicate-key',
    message: string,
  ) {
    super(message);
  }
}

/**
 * Accepts what JSON.parse accepts, less duplicate keys and nesting past `maxDepth`. JSON.parse cannot stand in:
 * it hides duplicates, rounds large numbers and keeps no offsets, and all three matter when the original bytes go on.
 */
export function readJson(source: Buffer, maxDepth = 256): JsonDocument {
  return new Reader(source, maxDepth).document();
}

/** The same, for callers to whom text that cannot be read is an answer and no failure. */
export function tryReadJson(source: Buffer, maxDepth?: number): JsonDocument | JsonError {
  try {
    return readJson(source, maxDepth);
  } catch (error) {
    if (error instanceof JsonError) return error;
    throw error;
  }
}

export const looksLikeJson = (bytes: Buffer) => /^\s*[[{]/.test(bytes.toString('latin1', 0, 64));

export function documentOf(value: unknown, maxDepth?: number): JsonDocument {
  return readJson(Buffer.from(JSON.stringify(value)), maxDepth);
}

const QUOTE = 0x22;
const BACKSLASH = 0x5c;
const END_OF_INPUT = -1;
const SHORTEST_SHARED_STRING = 512;
const SHORTEST_SCANNED_NUMBER = 9;
const MOST_KEYS_COMPARED_IN_PAIRS = 40;
const keySignatures = new Int32Array(MOST_KEYS_COMPARED_IN_PAIRS);

class Reader {
  private readonly text: Buffer;
  private readonly sourceWords: DataView;
  private readonly textWords: DataView;
  private tape: Int32Array;
  private size = 0;
  private at = 0;
  private written = 0;
  private lastLongString: JsonNode = -1;

  constructor(
    private readonly source: Buffer,
    private readonly maxDepth: number,
  ) {
    // A string's mark fits where its quotes and separator were. A long number's needs two bytes more.
    this.text = Buffer.allocUnsafe(source.length + (source.length >> 2) + 8);
    this.sourceWords = viewOf(source);
    this.textWords = viewOf(this.text);
    this.tape = newSlots(32 * SLOTS);
  }

  document(): JsonDocument {
    this.value(0);
    if (this.peek() !== END_OF_INPUT) this.fail();
    return new JsonDocument(this.source, this.text.subarray(0, this.written), this.tape, this.size);
  }

  private value(depth: number): void {
    const byte = this.peek();
    const node = this.open();
    if (byte === QUOTE) this.string(node, VALUE_MARK);
    else if (byte === 0x7b || byte === 0x5b) this.container(node, depth + 1, byte === 0x7b);
    else if (byte === 0x74) this.word('true');
    else if (byte === 0x66) this.word('false');
    else if (byte === 0x6e) this.word('null');
    else this.number(node);
    this.tape[node * SLOTS + END] = this.at;
  }

  private open(): JsonNode {
    if (this.size * SLOTS === this.tape.length) {
      const full = this.tape;
      this.tape = newSlots(full.length * 2);
      this.tape.set(full);
    }
    this.tape[this.size * SLOTS + START] = this.at;
    return this.size++;
  }

  private container(node: JsonNode, depth: number, keyed: boolean): void {
    if (depth > this.maxDepth) throw new JsonError('too-deep', `it is nested more than ${this.maxDepth} levels deep`);
    const closer = keyed ? 0x7d : 0x5d;
    const keys: JsonNode[] = [];
    this.at++;
    if (this.peek() !== closer) {
      do {
        if (keyed) keys.push(this.key());
        this.value(depth);
      } while (this.take(0x2c));
    }
    if (!this.take(closer)) this.fail();
    this.tape[node * SLOTS + AFTER] = this.size;
    if (keys.length > 1 && this.mayRepeat(keys)) this.refuseRepeats(keys);
  }

  private key(): JsonNode {
    if (this.peek() !== QUOTE) this.fail();
    const node = this.open();
    this.string(node, KEY_MARK);
    this.tape[node * SLOTS + END] = this.at;
    if (!this.take(0x3a)) this.fail();
    return node;
  }

  private mayRepeat(keys: JsonNode[]): boolean {
    if (keys.length > MOST_KEYS_COMPARED_IN_PAIRS) return true;
    for (let i = 0; i < keys.length; i++) {
      const end = this.tape[keys[i] * SLOTS + TEXT_END];
      let signature = 0;
      for (let at = this.tape[keys[i] * SLOTS + TEXT_START]; at < end; at++) {
        // ASCII only: bytes that are not UTF-8 all read as U+FFFD, so different ones can spell the same key.
        const byte = this.text[at];
        if (byte < 0x80) signature = (signature * 31 + byte) | 0;
      }
      for (let earlier = 0; earlier < i; earlier++) if (keySignatures[earlier] === signature) return true;
      keySignatures[i] = signature;
    }
    return false;
  }

  private refuseRepeats(keys: JsonNode[]): void {
    const seen = new Set<string>();
    for (const key of keys) {
      const start = this.tape[key * SLOTS + START];
      const written = this.source.toString('utf8', start + 1, this.tape[key * SLOTS + END] - 1);
      const name: string = written.includes('\\') ? JSON.parse(`"${written}"`) : written;
      if (seen.has(name)) throw new JsonError('duplicate-key', `it has a duplicate key at byte ${start}`);
      seen.add(name);
    }
  }

  private string(node: JsonNode, mark: number): void {
    if (!this.repeatsLongString(node)) {
      const start = this.written;
      this.unescape();
      this.tape[node * SLOTS + TEXT_START] = start;
      this.tape[node * SLOTS + TEXT_END] = this.written;
      if (this.written - start >= SHORTEST_SHARED_STRING) this.lastLongString = node;
    }
    this.written = writeMark(this.text, this.written, mark);
  }

  // Servers often send one text twice, in `content` and `structuredContent`.
  private repeatsLongString(node: JsonNode): boolean {
    if (this.lastLongString < 0) return false;
    const { tape, source, at } = this;
    const earlier = this.lastLongString * SLOTS;
    const end = at + tape[earlier + END] - tape[earlier + START];
    if (end > source.length || source[end - 1] !== QUOTE) return false;
    if (source.compare(source, tape[earlier + START], tape[earlier + END], at, end) !== 0) return false;
    tape[node * SLOTS + TEXT_START] = tape[earlier + TEXT_START];
    tape[node * SLOTS + TEXT_END] = tape[earlier + TEXT_END];
    this.at = end;
    return true;
  }

  private unescape(): void {
    const { source, text, sourceWords, textWords } = this;
    const lastWord = (source.length - 4) | 0;
    let at = (this.at + 1) | 0;
    let written = this.written | 0;
    for (;;) {
      while (at <= lastWord) {
        const word = sourceWords.getInt32(at, true);
        textWords.setInt32(written, word, true);
        // Sets the top bit of each quote, backslash or control byte. A subtraction borrows only from a byte that is
        // itself flagged, so the lowest flag is always right, and that is the only one used.
        const quotes = ((word ^ 0x22222222) - 0x01010101) | 0;
        const backslashes = ((word ^ 0x5c5c5c5c) - 0x01010101) | 0;
        const special = (quotes | backslashes | ((word - 0x20202020) | 0)) & ~word & 0x80808080;
        if (special !== 0) {
          const plain = (31 - Math.clz32(special & -special)) >> 3;
          at = (at + plain) | 0;
          written = (written + plain) | 0;
          break;
        }
        at = (at + 4) | 0;
        written = (written + 4) | 0;
      }
      const byte = at < source.length ? source[at] : END_OF_INPUT;
      if (byte === QUOTE) break;
      if (byte < 0x20) this.fail(at);
      if (byte !== BACKSLASH) {
        text[written++] = source[at++];
      } else if (SHORT_ESCAPES[source[at + 1]] > 0) {
        text[written++] = SHORT_ESCAPES[source[at + 1]];
        at += 2;
      } else {
        const code = source[at + 1] === 0x75 ? readUnicodeEscape(source, at) : -1;
        if (code < 0) this.fail(at);
        written = writeCodePoint(text, written, code);
        at += unicodeEscapeLength(code);
      }
    }
    this.at = at + 1;
    this.written = written;
  }

  // A card or account number may be sent as a number, so long ones are text too.
  private number(node: JsonNode): void {
    const start = this.at;
    this.skipNumber();
    const isLong = this.at - start >= SHORTEST_SCANNED_NUMBER;
    this.tape[node * SLOTS + TEXT_START] = this.written;
    for (let at = start; isLong && at < this.at; at++) this.text[this.written++] = this.source[at];
    this.tape[node * SLOTS + TEXT_END] = this.written;
    if (isLong) this.written = writeMark(this.text, this.written, VALUE_MARK);
  }

  private skipNumber(): void {
    const { source } = this;
    if (source[this.at] === 0x2d) this.at++;
    if (source[this.at] === 0x30) this.at++;
    else this.digits();
    if (source[this.at] === 0x2e) {
      this.at++;
      this.digits();
    }
    if ((source[this.at] | 0x20) === 0x65) {
      this.at += source[this.at + 1] === 0x2b || source[this.at + 1] === 0x2d ? 2 : 1;
      this.digits();
    }
  }

  private digits(): void {
    const start = this.at;
    while (this.source[this.at] >= 0x30 && this.source[this.at] <= 0x39) this.at++;
    if (this.at === start) this.fail();
  }

  private word(word: string): void {
    for (let i = 0; i < word.length; i++, this.at++) if (this.source[this.at] !== word.charCodeAt(i)) this.fail();
  }

  private peek(): number {
    for (const { source } = this; this.at < source.length; this.at++) {
      const byte = source[this.at];
      if (byte > 0x20 || (byte !== 0x20 && byte !== 0x0a && byte !== 0x0d && byte !== 0x09)) return byte;
    }
    return END_OF_INPUT;
  }

  private take(byte: number): boolean {
    if (this.peek() !== byte) return false;
    this.at++;
    return true;
  }

  private fail(at = this.at): never {
    const where = at < this.source.length ? `unexpected character at byte ${at}` : 'it ends too early';
    throw new JsonError('malformed', `it is malformed JSON (${where})`);
  }
}
