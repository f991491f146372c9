const MOST_ALTERNATIVES = 4096;
const MOST_CHARACTERS = 4_000_000;
const INNERMOST = /\{((?=[^{},]*,)[^{}]*|[a-z]\.\.[a-z])\}/i;

/** `a{b,c}` is `ab` and `ac`. Braces with no comma or range of letters stay as they are. */
export function expandBraces(text: string): string[] {
  if (!text.includes('{')) return [text];
  const done = new Set<string>();
  const waiting = [text];
  let characters = 0;
  for (let next = waiting.pop(); next !== undefined; next = waiting.pop()) {
    const group = INNERMOST.exec(next);
    if (group) {
      const [before, after] = [next.slice(0, group.index), next.slice(group.index + group[0].length)];
      const choices = choicesIn(group[1]);
      characters += choices.length * next.length;
      for (const choice of choices.reverse()) waiting.push(before + choice + after);
    } else done.add(next);
    if (done.size > MOST_ALTERNATIVES || characters > MOST_CHARACTERS)
      throw new Error(`its braces stand for more than ${MOST_ALTERNATIVES} words, or for very long ones`);
  }
  return [...done];
}

function choicesIn(group: string): string[] {
  if (group.includes(',')) return group.split(',');
  const [from, to] = [group.charCodeAt(0), group.charCodeAt(3)].sort((a, b) => a - b);
  return Array.from({ length: to - from + 1 }, (_, index) => String.fromCharCode(from + index));
}
