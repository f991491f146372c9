import type { Mark } from '../store/marks.ts';
import type { Source } from '../store/records.ts';
import type { Memory } from './memory.ts';

/** How a file came to be: downloaded, made from credentials, or written to send data out. A copy is what its original is. */
export const HISTORIES = ['downloaded', 'sensitive', 'staged'] as const;
export const USES = ['run', 'upload'] as const;

type History = (typeof HISTORIES)[number];

export interface Sequence {
  readonly id: string;
  readonly title: string;
  readonly first: History;
  readonly use: (typeof USES)[number];
}

/** What one command or tool does with files, by their absolute paths. */
export interface FileStep extends Record<History | Sequence['use'], readonly string[]> {
  /** The files that it makes out of those in `from`. */
  readonly made: readonly string[];
  readonly from: readonly string[];
  /** The files whose whole text it replaces, with none that is staged. */
  readonly replaced?: readonly string[];
}

export interface Completed {
  readonly sequence: Sequence;
  readonly path: string;
  readonly source: Source;
  readonly key: number;
}

/** The sequences of patterns/flows.yaml. */
export function sequences(): Sequence[] {
  return require('#built/flows.json');
}

/** The sequences that a call's steps complete, the marks that they leave if it runs, and the keys of those that go if it succeeds. */
export function followFiles(
  steps: readonly FileStep[],
  here: Source,
  memory: Memory,
): { completed: Completed[]; marks: Mark<Source>[]; outdated: number[] } {
  const keyOf = (history: History, path: string) => memory.print(history, path);
  const asked = steps.flatMap((step) => [...step.run, ...step.upload, ...(step.made.length > 0 ? step.from : [])]);
  const keys = asked.flatMap((path) => HISTORIES.map((history) => keyOf(history, path)));
  const replaced = steps.flatMap((step) => step.replaced ?? []).map((path) => keyOf('staged', path));
  const sources = new Map(
    memory.marks.find<Source>('file', [...keys, ...replaced]).map(({ key, detail }) => [key, detail]),
  );
  const completed: Completed[] = [];
  const marks: Mark<Source>[] = [];
  for (const step of steps) {
    for (const sequence of sources.size > 0 ? sequences() : []) {
      for (const path of step[sequence.use]) {
        const key = keyOf(sequence.first, path);
        const source = sources.get(key);
        if (source) completed.push({ sequence, path, source, key });
      }
    }
    for (const history of HISTORIES) {
      const mark = (path: string, source: Source) => {
        const key = keyOf(history, path);
        sources.set(key, source);
        marks.push(memory.mark('file', key, source));
      };
      for (const path of step[history]) mark(path, here);
      if (step.made.length === 0 || sources.size === 0) continue;
      const inherited = step.from.map((path) => sources.get(keyOf(history, path))).find(Boolean);
      if (inherited) for (const path of step.made) mark(path, inherited);
    }
  }
  return { completed, marks, outdated: replaced.filter((key) => sources.has(key)) };
}
