import type { Range, Shape } from './syntax.ts';

interface Run {
  readonly ranges: readonly Range[];
  readonly length: number;
}

const SHORTEST = 8;
const LONGEST = 32;
const NONE: Run = { ranges: [], length: 0 };

/** The longest run of one ASCII class that every match contains, as a JavaScript pattern. */
export function requiredRun(shape: Shape): string | undefined {
  const { ranges, length } = runOf(shape);
  const written = (code: number) => `\\x${code.toString(16).padStart(2, '0')}`;
  const members = new Set(ranges.map(([first, last]) => `${written(first)}-${written(last)}`));
  return length < SHORTEST ? undefined : `[${[...members].join('')}]{${Math.min(length, LONGEST)}}`;
}

function runOf(shape: Shape): Run {
  switch (shape.kind) {
    case 'sequence':
      return shape.parts.map(runOf).reduce((longest, run) => (run.length > longest.length ? run : longest), NONE);
    case 'choice': {
      const runs = shape.options.map(runOf);
      return { ranges: runs.flatMap(({ ranges }) => ranges), length: Math.min(...runs.map(({ length }) => length)) };
    }
    case 'repeat': {
      const { part, min } = shape;
      if (part.kind !== 'character') return min > 0 ? runOf(part) : NONE;
      return part.ranges.every(([, last]) => last < 0x80) ? { ranges: part.ranges, length: min } : NONE;
    }
    default:
      return NONE;
  }
}
