import type { Range, Shape } from './syntax.ts';

/** The most steps that a backtracking engine takes from some place in a pattern, for each character that may come next. */
type Steps = readonly number[];

/**
 * An upper bound on the steps of a backtracking engine at one offset of any text. Options that begin with different
 * characters cannot both go on, so their steps are not added up. Letter case is ignored, which can only raise it.
 */
export function mostSteps(shape: Shape): number {
  const alphabet = alphabetOf(shape);
  const members = new Map<readonly Range[], boolean[]>();
  const either = (options: readonly Steps[]) =>
    alphabet.map((_, index) => options.reduce((sum, steps) => sum + steps[index], 0));

  function stepsOf(node: Shape, rest: Steps): Steps {
    switch (node.kind) {
      case 'empty':
        return rest;
      case 'character': {
        const { ranges } = node;
        const isMember = members.get(ranges) ?? alphabet.map((cases) => cases.some((code) => holds(ranges, code)));
        members.set(ranges, isMember);
        const onward = 1 + Math.max(...rest);
        return isMember.map((goesOn) => (goesOn ? onward : 1));
      }
      case 'sequence':
        return node.parts.reduceRight((after, part) => stepsOf(part, after), rest);
      case 'choice':
        return either(node.options.map((option) => stepsOf(option, rest)));
      case 'repeat': {
        if (node.max === Infinity) return alphabet.map(() => Infinity);
        let steps = rest;
        for (let round = node.max; round > node.min; round--) steps = either([stepsOf(node.part, steps), rest]);
        for (let round = node.min; round > 0; round--) steps = stepsOf(node.part, steps);
        return steps;
      }
    }
  }

  return Math.max(
    ...stepsOf(
      shape,
      alphabet.map(() => 1),
    ),
  );
}

const holds = (ranges: readonly Range[], code: number) => ranges.some(([first, last]) => first <= code && code <= last);

/** ASCII, and the first character of each range beyond it, each in all its cases. Where ranges overlap, one of these is in all. */
function alphabetOf(shape: Shape): number[][] {
  const firsts = rangesIn(shape).map(([first]) => first);
  const codes = new Set([...Array(0x81).keys(), ...firsts]);
  return [...codes].map((code) => {
    const character = String.fromCodePoint(code);
    return [character, character.toLowerCase(), character.toUpperCase()].map((each) => each.codePointAt(0) ?? code);
  });
}

function rangesIn(shape: Shape): readonly Range[] {
  switch (shape.kind) {
    case 'empty':
      return [];
    case 'character':
      return shape.ranges;
    case 'sequence':
      return shape.parts.flatMap(rangesIn);
    case 'choice':
      return shape.options.flatMap(rangesIn);
    case 'repeat':
      return rangesIn(shape.part);
  }
}
