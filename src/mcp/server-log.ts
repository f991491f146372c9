const QUIET_MILLISECONDS = 100;
const MOST_PENDING = 1 << 20;
const LONGEST_KEY = 16_384;
// Odd, so that the cuts do not fall in step with repeated records.
const CUT_STEP = 97;
const KEY_OPENER = /-----BEGIN [A-Z\d ]{0,40}PRIVATE KEY|PuTTY-User-Key-File/g;
const KEY_CLOSER = /-----END |Private-MAC/;

/** Passes on a server's log output with secrets masked. It masks whole lines and keys, never half of a secret. */
export class ServerLog {
  private pending: Buffer[] = [];
  private length = 0;
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly mask: (text: Buffer) => Buffer,
    private readonly write: (text: Buffer) => void,
  ) {}

  push(chunk: Buffer): void {
    this.pending.push(chunk);
    this.length += chunk.length;
    if (chunk.includes(0x0a)) this.release((text) => text.lastIndexOf('\n') + 1);
    if (this.length > MOST_PENDING) this.release((text) => this.cutInLongLine(text));
    clearTimeout(this.timer);
    // A prompt or a progress bar has no line end. Its last word waits, since it may be the start of a secret.
    if (this.length > 0) this.timer = setTimeout(() => this.release(afterLastSpace), QUIET_MILLISECONDS).unref();
  }

  end(): void {
    clearTimeout(this.timer);
    if (this.length > 0) this.write(this.mask(Buffer.concat(this.pending.splice(0))));
    this.length = 0;
  }

  /** A place near the end that halves no secret: there, masking the two sides is the same as masking the whole. */
  private cutInLongLine(text: string): number {
    const masked = (start: number, end: number) => this.mask(Buffer.from(text.slice(start, end), 'latin1'));
    const [start, end] = [text.length - 3 * LONGEST_KEY, text.length];
    const whole = masked(start, end);
    let cut = end - LONGEST_KEY;
    while (cut > start + LONGEST_KEY && !whole.equals(Buffer.concat([masked(start, cut), masked(cut, end)]))) {
      cut -= CUT_STEP;
    }
    return cut;
  }

  private release(cutAt: (text: string) => number): void {
    const bytes = Buffer.concat(this.pending);
    const text = bytes.toString('latin1');
    const cut = beforeOpenKey(text, cutAt(text));
    if (cut > 0) this.write(this.mask(bytes.subarray(0, cut)));
    this.pending = [bytes.subarray(cut)];
    this.length = bytes.length - cut;
  }
}

// A value is often known for a secret only by the name before it, so a name that awaits its value waits too.
function afterLastSpace(text: string): number {
  const end = Math.max(...[' ', '\t', '\r', '\n'].map((space) => text.lastIndexOf(space))) + 1;
  const named = /\S*(?:key|token|secret|passw|auth)\S*(?: +(?:[:=]|bearer|basic))? *$/i.exec(
    text.slice(Math.max(0, end - 100), end),
  );
  return end - (named?.[0].length ?? 0);
}

function beforeOpenKey(text: string, cut: number): number {
  const floor = Math.max(0, cut - LONGEST_KEY);
  const recent = text.slice(floor, cut);
  const opener = [...recent.matchAll(KEY_OPENER)].at(-1);
  return opener && !KEY_CLOSER.test(recent.slice(opener.index)) ? floor + opener.index : cut;
}
