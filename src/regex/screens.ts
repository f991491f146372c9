import { firstIndex } from '../json/text.ts';
import { mostSteps } from './backtracking.ts';
import { type Range, type Shape, shapeOf } from './syntax.ts';

/** Patterns for JavaScript's own engine. A text that one of them finds nothing in holds no match. */
export interface Screens {
  readonly sources: readonly string[];
  readonly flags: string;
}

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
    .map(sourceOf)
    .filter((source) => !new RegExp(source, flags).test(''));
  return { sources, flags };
}

const inRow = (shape: Shape): Shape[] => (shape.kind === 'sequence' ? shape.parts.flatMap(inRow) : [shape]);

/** The longest stretches of neighbouring parts that stay within the bound. A part that does not by itself is left out. */
function piecesOf(parts: readonly Shape[]): Shape[] {
  const pieces: Shape[] = [];
  for (let start = 0; start < parts.length; ) {
    const pieceTo = (end: number) => bounded(trimmed(parts.slice(start, end)));
    const length = firstIndex(parts.length - start, (index) => mostSteps(pieceTo(start + index + 1)) > MOST_STEPS);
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

/** Gives each endless repeat an end. A match that goes past one begins with an overrun, so those count as matches too. */
function bounded(parts: readonly Shape[]): Shape {
  return parts.reduceRight((rest, part) => either([...overrunsOf(part), row(cut(part), rest)]), row());
}

function cut(shape: Shape): Shape {
  if (shape.kind === 'sequence') return { ...shape, parts: shape.parts.map(cut) };
  if (shape.kind === 'choice') return { ...shape, options: shape.options.map(cut) };
  return shape.kind === 'repeat' ? { ...shape, part: cut(shape.part), max: mostRounds(shape) } : shape;
}

/** The beginnings of a shape's matches, up to where the first repeat that is cut has used all its rounds. */
function overrunsOf(shape: Shape): Shape[] {
  const after = (head: Shape, overruns: Shape[]) => (overruns.length > 0 ? [row(head, either(overruns))] : []);
  if (shape.kind === 'choice') return shape.options.flatMap(overrunsOf);
  if (shape.kind === 'sequence')
    return shape.parts.reduceRight<Shape[]>((later, part) => [...overrunsOf(part), ...after(cut(part), later)], []);
  if (shape.kind !== 'repeat' || shape.max === 0) return [];
  const most = mostRounds(shape);
  const rounds = (min: number, max: number): Shape =>
    max > 0 ? { kind: 'repeat', part: cut(shape.part), min, max } : row();
  return [...(most < shape.max ? [rounds(most, most)] : []), ...after(rounds(0, most - 1), overrunsOf(shape.part))];
}

function mostRounds({ part, min, max }: Extract<Shape, { kind: 'repeat' }>): number {
  return max < Infinity ? max : min + (part.kind === 'character' ? MORE_CHARACTERS : MORE_ROUNDS);
}

const row = (...parts: Shape[]): Shape => ({ kind: 'sequence', parts });
const either = (options: Shape[]): Shape => (options.length === 1 ? options[0] : { kind: 'choice', options });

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
