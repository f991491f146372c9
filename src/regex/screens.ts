import { firstIndex } from '../json/text.ts';
import { mostSteps } from './backtracking.ts';
import { type Range, type Shape, shapeOf } from './syntax.ts';

/** Patterns for JavaScript's own engine. A text that one of them finds nothing in holds no match. */
export interface Screens {
  readonly sources: readonly string[];
  readonly flags: string;
}

type Repeat = Extract<Shape, { kind: 'repeat' }>;

// The bound is loose: text that is built to be slow takes a small part of it.
const MOST_STEPS = 50_000;
const MORE_CHARACTERS = 64;
const MORE_ROUNDS = 4;

/**
 * JavaScript's engine is some fifty times as fast as re2js, but it backtracks. So a pattern is cut into pieces that
 * each take a bounded number of steps at an offset, which makes their search linear. RE2 still has the last word.
 */
export function screensOf(pattern: string): Screens | undefined {
  const shape = shapeOf(pattern);
  if (!shape) return undefined;
  const flags = /\(\?[msU]*i/.test(pattern) ? 'imu' : 'mu';
  const sources = piecesOf(inRow(shape))
    .map(screenOf)
    .filter((source) => !new RegExp(source, flags).test(''));
  return { sources, flags };
}

const inRow = (shape: Shape): Shape[] => (shape.kind === 'sequence' ? shape.parts.flatMap(inRow) : [shape]);

/** The longest stretches of neighbouring parts that stay within the bound. A part that does not by itself is left out. */
function piecesOf(parts: readonly Shape[]): Shape[] {
  const pieces: Shape[] = [];
  for (let start = 0; start < parts.length; ) {
    const pieceTo = (end: number): Shape => ({ kind: 'sequence', parts: trimmed(parts.slice(start, end)) });
    const length = firstIndex(
      parts.length - start,
      (index) => mostSteps({ kind: 'choice', options: bounded(pieceTo(start + index + 1)) }) > MOST_STEPS,
    );
    if (length > 0) pieces.push(pieceTo(start + length));
    start += Math.max(length, 1);
  }
  return pieces;
}

/** A search may start and stop anywhere, so a repeat at either end needs only its fewest rounds. */
function trimmed(parts: readonly Shape[]): Shape[] {
  const isNeeded = (part: Shape) => part.kind !== 'repeat' || part.min > 0;
  const needed = parts.slice(parts.findIndex(isNeeded), parts.findLastIndex(isNeeded) + 1);
  return needed.map((part, index) =>
    part.kind === 'repeat' && (index === 0 || index === needed.length - 1) ? { ...part, max: part.min } : part,
  );
}

/** Gives each endless repeat an end. A match that goes past it holds that long a repeat, so those count as matches too. */
function bounded(shape: Shape): [Shape, ...Repeat[]] {
  const overruns = new Map<string, Repeat>();
  const cut = (node: Shape): Shape => {
    if (node.kind === 'sequence') return { ...node, parts: node.parts.map(cut) };
    if (node.kind === 'choice') return { ...node, options: node.options.map(cut) };
    if (node.kind !== 'repeat') return node;
    const part = cut(node.part);
    if (node.max < Infinity) return { ...node, part };
    const max = node.min + (part.kind === 'character' ? MORE_CHARACTERS : MORE_ROUNDS);
    const overrun: Repeat = { kind: 'repeat', part, min: max, max };
    overruns.set(sourceOf(overrun), overrun);
    return { ...node, part, max };
  };
  return [cut(shape), ...overruns.values()];
}

function screenOf(piece: Shape): string {
  const [whole, ...overruns] = bounded(piece);
  // Otherwise a run of one class would be walked again from each of its characters.
  const fromItsStart = (overrun: Repeat) =>
    (overrun.part.kind === 'character' ? `(?<!${sourceOf(overrun.part)})` : '') + sourceOf(overrun);
  return [sourceOf(whole), ...overruns.map(fromItsStart)].join('|');
}

function sourceOf(shape: Shape): string {
  switch (shape.kind) {
    case 'empty':
      return shape.edge ?? '';
    case 'character': {
      const members = shape.ranges.map(rangeSource).join('');
      return /^\w$/.test(members) ? members : `[${members}]`;
    }
    case 'sequence':
      return shape.parts.map(sourceOf).join('');
    case 'choice':
      return `(?:${shape.options.map(sourceOf).join('|')})`;
    case 'repeat': {
      const part = sourceOf(shape.part);
      return `${shape.part.kind === 'character' ? part : `(?:${part})`}{${shape.min},${shape.max}}`;
    }
  }
}

const rangeSource = ([first, last]: Range) => [...new Set([first, last])].map(inClass).join('-');

function inClass(code: number): string {
  const character = String.fromCodePoint(code);
  return /[\\\][^-]|\p{C}/u.test(character) ? `\\u{${code.toString(16)}}` : character;
}
