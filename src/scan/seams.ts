import {
  byteClass,
  copyBytes,
  firstIndex,
  MARK_LENGTH,
  newSlots,
  type Span,
  VALUE_MARK,
  writeMark,
} from '../json/text.ts';
import { checkCount } from '../regex/engine.ts';
import type { Match } from './matches.ts';
import { isPlaceholder } from './placeholders.ts';
import { isLoose } from './rules.ts';
import type { RuleFilter, Scanner } from './scanner.ts';

const CONTEXT = 256;
const MOST_PARTS_IN_ANY_ORDER = 8;
const SHORTEST_SECRET = 12;
const TOKEN = byteClass(/[\w+/=.%~-]/);

/** Finds a phrase that runs on from one part of a text into the next, whether it was cut at a space or in a word. */
export function scanAcrossParts(scanner: Scanner, text: Buffer, parts: readonly Span[], wanted: RuleFilter): Match[] {
  if (parts.length < 2) return [];
  let hasLiteral = false;
  const noting: RuleFilter = (rule) => {
    const isWanted = wanted(rule);
    hasLiteral ||= isWanted;
    return isWanted;
  };
  const matches = seamsOf(text, parts, '').scan(scanner, noting, () => true);
  // The filter is asked only about rules whose literal was seen. Spaces are no part of a literal, so they would add none.
  return hasLiteral ? matches.concat(seamsOf(text, parts, ' ').scan(scanner, wanted, () => true)) : matches;
}

function seamsOf(text: Buffer, parts: readonly Span[], glue: string): Seams {
  const seams = new Seams(text);
  for (let index = 0; index < parts.length; index++) {
    const { start, end } = parts[index];
    const headEnd = index === 0 ? start : Math.min(end, start + CONTEXT);
    const tailStart = index === parts.length - 1 ? end : Math.max(start, end - CONTEXT);
    if (headEnd >= tailStart) {
      seams.add(start, end, glue);
      continue;
    }
    seams.add(start, headEnd);
    seams.cut();
    seams.add(tailStart, end, glue);
  }
  return seams;
}

/**
 * Finds a token that was cut up between parts. Only tokens are joined, so each keeps its own two edges. `whole` are the
 * matches in the text as it is: one of those would seem to run on into whatever is put after it.
 */
export function scanSplitTokens(
  scanner: Scanner,
  text: Buffer,
  parts: readonly Span[],
  wanted: RuleFilter,
  whole: readonly Match[] = [],
): Match[] {
  if (parts.length < 2) return [];
  const seams = new Seams(text);
  const join = (pieces: Span[]) => {
    if (pieces.some(({ start, end }) => start === end)) return;
    if (pieces.reduce((length, { start, end }) => length + end - start, 0) < SHORTEST_SECRET) return;
    for (const { start, end } of pieces) seams.add(start, end);
    seams.cut();
  };
  const isOneToken = (part: Span) => headToken(text, part).end === part.end;

  if (parts.length <= MOST_PARTS_IN_ANY_ORDER) {
    const heads = parts.map((part) => headToken(text, part));
    for (const [first, part] of parts.entries()) {
      const tail = tailToken(text, part);
      for (const [second, head] of heads.entries()) if (first !== second) join([tail, head]);
      for (let last = first + 2; last < parts.length && isOneToken(parts[last - 1]); last++) {
        join([tail, ...heads.slice(first + 1, last + 1)]);
      }
    }
  } else {
    for (let first = 0; first + 1 < parts.length; first++) {
      join([tailToken(text, parts[first]), headToken(text, parts[first + 1])]);
    }
    join(parts.filter((part) => part.end > part.start && isOneToken(part)));
  }
  let known: Set<string> | undefined;
  // Words that happen to join up, such as ASIA and PACIFICSALESTOTAL, have no digits.
  const hasShape: RuleFilter = (rule) => !isLoose(rule) && wanted(rule);
  return seams.scan(scanner, hasShape, ({ rule, text: token, start, end }) => {
    known ??= new Set(whole.map((match) => `${match.rule.id} ${match.start}`));
    if (known.has(`${rule.id} ${start}`)) return false;
    return rule.verbatim === true || (/\d|[a-z][A-Z]/.test(token) && !isPlaceholder(text.toString('utf8', start, end)));
  });
}

function headToken(text: Buffer, { start, end }: Span): Span {
  let at = start;
  while (at < end && at < start + CONTEXT && TOKEN[text[at]] === 1) at++;
  return { start, end: at };
}

function tailToken(text: Buffer, { start, end }: Span): Span {
  let at = end;
  while (at > start && at > end - CONTEXT && TOKEN[text[at - 1]] === 1) at--;
  return { start: at, end };
}

// A piece's slots: where it stands in the joined text, and its span in the original.
const AT = 0;
const START = 1;
const END = 2;
const SLOTS = 3;

/** Pieces of a text, put together in another way. */
class Seams {
  private joined = Buffer.allocUnsafe(512);
  private length = 0;
  private pieces = newSlots(16 * SLOTS);
  private count = 0;

  constructor(private readonly text: Buffer) {}

  add(start: number, end: number, glue = ''): void {
    const needed = this.length + end - start + glue.length + 2 * MARK_LENGTH;
    if (needed > this.joined.length) this.joined = Buffer.concat([this.joined], needed * 2);
    const slot = this.count++ * SLOTS;
    if (slot === this.pieces.length) {
      const full = this.pieces;
      this.pieces = newSlots(slot * 2);
      this.pieces.set(full);
    }
    this.pieces[slot + AT] = this.length;
    this.pieces[slot + START] = start;
    this.pieces[slot + END] = end;
    this.length = copyBytes(this.text, start, end, this.joined, this.length);
    if (glue) this.joined[this.length++] = glue.charCodeAt(0);
  }

  cut(): void {
    if (this.length > 0) this.length = writeMark(this.joined, this.length, VALUE_MARK);
  }

  /** A match for each piece of whatever spans more than one. */
  scan(scanner: Scanner, wanted: RuleFilter, believable: (firstPiece: Match) => boolean): Match[] {
    if (this.count === 0) return [];
    const { pieces, count } = this;
    let total = 0;
    const matches = scanner.scan(this.joined.subarray(0, this.length), wanted);
    if (matches.length === 0) return matches;
    return matches.flatMap((match) => {
      const found: Match[] = [];
      const first = Math.max(0, firstIndex(count, (index) => pieces[index * SLOTS + AT] > match.start) - 1);
      for (let slot = first * SLOTS; slot < count * SLOTS && pieces[slot + AT] < match.end; slot += SLOTS) {
        const start = pieces[slot + START] + Math.max(0, match.start - pieces[slot + AT]);
        const end = Math.min(pieces[slot + END], pieces[slot + START] + match.end - pieces[slot + AT]);
        if (end > start) found.push({ ...match, start, end, via: ['split', ...match.via] });
        checkCount(++total);
      }
      return found.length > 1 && believable(found[0]) ? found : [];
    });
  }
}
