/** A pattern's outline. It may match more than the pattern does, never less. */
export type Shape =
  | { readonly kind: 'empty'; readonly edge?: '^' | '$' }
  | { readonly kind: 'character'; readonly ranges: readonly Range[] }
  | { readonly kind: 'sequence'; readonly parts: readonly Shape[] }
  | { readonly kind: 'choice'; readonly options: readonly Shape[] }
  | { readonly kind: 'repeat'; readonly part: Shape; readonly min: number; readonly max: number };

/** The first and last code point of a range. */
export type Range = readonly [number, number];

const LAST_CODE_POINT = 0x10ffff;
const ANYTHING: Range[] = [[0, LAST_CODE_POINT]];
const CONTROL_ESCAPES: Record<string, number> = { a: 7, t: 9, n: 10, v: 11, f: 12, r: 13 };
const CLASS_ESCAPES: Record<string, Range[]> = {
  d: [[48, 57]],
  s: [
    [9, 10],
    [12, 13],
    [32, 32],
  ],
  w: [
    [48, 57],
    [65, 90],
    [95, 95],
    [97, 122],
  ],
};

class UnknownSyntax extends Error {}

/**
 * Reads a valid RE2 pattern, for neither engine shows its syntax tree. Letter case and word boundaries are left out.
 * Rare syntax gives `undefined`, which costs speed and nothing else.
 */
export function shapeOf(pattern: string): Shape | undefined {
  try {
    return new ShapeReader(pattern).choice();
  } catch (error) {
    if (error instanceof UnknownSyntax) return undefined;
    throw error;
  }
}

class ShapeReader {
  private at = 0;
  // Once on it stays on, which can only widen the shape.
  private dotMatchesNewline = false;

  constructor(private readonly pattern: string) {}

  choice(): Shape {
    const options = [this.sequence()];
    while (this.take(/\|/y)) options.push(this.sequence());
    return options.length === 1 ? options[0] : { kind: 'choice', options };
  }

  private sequence(): Shape {
    const parts: Shape[] = [];
    while (this.at < this.pattern.length && !'|)'.includes(this.pattern[this.at])) {
      const flags = this.take(/\(\?([imsU-]*)\)/y);
      if (flags) this.setFlags(flags[1]);
      else parts.push(this.repeated(this.atom()));
    }
    return parts.length === 1 ? parts[0] : { kind: 'sequence', parts };
  }

  private repeated(part: Shape): Shape {
    const found = this.take(/(?:([*+?])|\{(0|[1-9]\d*)(?:(,)(0|[1-9]\d*)?)?\})\??/y);
    if (!found) return part;
    const [, sign, min, comma, max] = found;
    if (sign) return { kind: 'repeat', part, min: sign === '+' ? 1 : 0, max: sign === '?' ? 1 : Infinity };
    return { kind: 'repeat', part, min: Number(min), max: comma ? Number(max ?? Infinity) : Number(min) };
  }

  private atom(): Shape {
    const group = this.take(/\((?:\?(?:([imsU-]*):|P?<\w+>))?/y);
    if (group) {
      this.setFlags(group[1] ?? '');
      const inner = this.choice();
      if (!this.take(/\)/y)) throw new UnknownSyntax();
      return inner;
    }
    if (this.take(/\^|\\A/y)) return { kind: 'empty', edge: '^' };
    if (this.take(/\$|\\z/y)) return { kind: 'empty', edge: '$' };
    if (this.take(/\\b/iy)) return { kind: 'empty' };
    if (this.take(/[*+?]|\{\d/y)) throw new UnknownSyntax();
    if (this.take(/\./y)) return { kind: 'character', ranges: this.dotMatchesNewline ? ANYTHING : invert([[10, 10]]) };
    if (this.take(/\[/y)) return { kind: 'character', ranges: this.bracketed() };
    return { kind: 'character', ranges: this.namedClass() ?? [single(this.codePoint())] };
  }

  private bracketed(): Range[] {
    const negated = this.take(/\^/y);
    const ranges: Range[] = [];
    let exact = true;
    do {
      const named = this.take(/\[:\^?[a-z]+:\]/y) ? ANYTHING : this.namedClass();
      if (named) {
        exact &&= named !== ANYTHING;
        ranges.push(...named);
      } else {
        const first = this.codePoint();
        ranges.push([first, this.take(/-(?!\])/y) ? this.codePoint() : first]);
      }
    } while (!this.take(/\]/y));
    if (!exact) return ANYTHING;
    return negated ? invert(ranges) : ranges;
  }

  private namedClass(): Range[] | undefined {
    if (this.take(/\\[pP](?:\{[^}]*\}|\w)/y)) return ANYTHING;
    const letter = this.take(/\\([dsw])/iy)?.[1];
    if (!letter) return undefined;
    return CLASS_ESCAPES[letter] ?? invert(CLASS_ESCAPES[letter.toLowerCase()]);
  }

  private codePoint(): number {
    const found = this.take(/\\x(?:\{([\da-fA-F]+)\}|([\da-fA-F]{2}))|\\([atnvfr])|\\([^\da-zA-Z])|([^\\])/uy);
    if (!found) throw new UnknownSyntax();
    const [, longHex, shortHex, control, escaped, plain] = found;
    if (longHex ?? shortHex) return Number.parseInt(longHex ?? shortHex, 16);
    return control ? CONTROL_ESCAPES[control] : ((escaped ?? plain).codePointAt(0) ?? 0);
  }

  private setFlags(flags: string): void {
    this.dotMatchesNewline ||= flags.includes('s');
  }

  private take(token: RegExp): RegExpExecArray | null {
    token.lastIndex = this.at;
    const found = token.exec(this.pattern);
    if (found) this.at = token.lastIndex;
    return found;
  }
}

function single(code: number): Range {
  return [code, code];
}

function invert(ranges: readonly Range[]): Range[] {
  const gaps: Range[] = [];
  let next = 0;
  for (const [first, last] of ranges.toSorted((a, b) => a[0] - b[0])) {
    if (first > next) gaps.push([next, first - 1]);
    next = Math.max(next, last + 1);
  }
  if (next <= LAST_CODE_POINT) gaps.push([next, LAST_CODE_POINT]);
  return gaps;
}
