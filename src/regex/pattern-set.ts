import { readFileSync } from 'node:fs';
import type { Span } from '../json/text.ts';
import { checkCount, defaultEngine, type Engine, type Regex } from './engine.ts';
import { LiteralIndex, type Tables, tablesOf, unpackTables } from './literal-index.ts';
import type { Plan, Trigger } from './plan.ts';
import { type Stride, strideOf } from './reach.ts';
import type { Screens } from './screens.ts';
import { SqueezedText } from './squeezed-text.ts';
import { addHit, type Hits, windowsAround } from './windows.ts';

export interface Pattern {
  readonly source: string;
  /** The group to report; 0 is the whole match. */
  readonly group: number;
  readonly plan: Plan | undefined;
  /** For a built-in pattern: the number of its plan, which is stored apart and read once a literal is seen. */
  readonly stored?: number;
  /**
   * For a list of names, which are too common to hand each to RE2: what to report in a name's place. The pattern then
   * runs on JavaScript's engine, so it begins `(?i)` and holds only ASCII, with no repeat.
   */
  readonly valueAfter?: (text: Buffer, name: Span) => Span | undefined;
}

interface PatternMatch<P> extends Span {
  readonly pattern: P;
}

/** Finds what running each pattern over the whole text would find, running them only near their literals. */
export class PatternSet<P extends Pattern> {
  private readonly index: LiteralIndex;
  /** By their numbers in the index, which are negative for all but the built-in ones. */
  private readonly planned = new Map<number, Search<P>>();
  private readonly unplanned: Search<P>[] = [];

  constructor(patterns: readonly P[], engine: () => Engine = defaultEngine) {
    const added: [number, readonly Trigger[]][] = [];
    for (const pattern of patterns) {
      const { plan, stored } = pattern;
      const search = new Search(pattern, engine);
      const number = stored ?? -1 - added.length;
      if (plan) added.push([number, plan.triggers]);
      if (plan || stored !== undefined) this.planned.set(number, search);
      else this.unplanned.push(search);
    }
    const base = added.length < this.planned.size ? storedTables() : undefined;
    this.index = new LiteralIndex(tablesOf(added, base));
  }

  find(text: Buffer, wanted: (pattern: P) => boolean): PatternMatch<P>[] {
    const triggered = new Map<Search<P>, Hits>();
    const squeezed = new SqueezedText(text);
    this.index.search(squeezed.bytes, (owner, at) => {
      const search = this.planned.get(owner);
      if (!search) return;
      const hits = triggered.get(search);
      if (hits) addHit(hits, at);
      else if (wanted(search.pattern)) triggered.set(search, [at, at]);
    });
    const matches: PatternMatch<P>[] = [];
    for (const [search, hits] of triggered) search.runNear(squeezed, hits, matches);
    for (const search of this.unplanned) if (wanted(search.pattern)) search.run(text, 0, matches);
    return matches;
  }
}

const storedPlans = (): Plan[] => require('#built/plans.json');

function storedTables(): Tables {
  const { buffer, byteOffset, length } = readFileSync(require.resolve('#built/literals.bin'));
  return unpackTables(new Int32Array(buffer, byteOffset, length / Int32Array.BYTES_PER_ELEMENT));
}

/** One pattern, with everything that it needs compiled on first use. */
class Search<P extends Pattern> {
  private plan: Plan | undefined;
  private regex: Regex | undefined;
  private names: RegExp | undefined;
  private strides: [before: Stride, after: Stride] | undefined;
  private required: RegExp[] | undefined;
  private readonly screens: RegExp[] = [];

  constructor(
    readonly pattern: P,
    private readonly engine: () => Engine,
  ) {}

  runNear(squeezed: SqueezedText, hits: Hits, matches: PatternMatch<P>[]): void {
    this.plan ??= this.pattern.plan ?? storedPlans()[this.pattern.stored as number];
    const { plan } = this;
    this.strides ??= [strideOf(plan.before), strideOf(plan.after)];
    const { bytes, original } = squeezed;
    let signAt = -1;
    for (const { start, end } of windowsAround(bytes, hits, this.strides[0], this.strides[1])) {
      if (plan.sign !== undefined && signAt < start) {
        signAt = bytes.indexOf(plan.sign, start);
        if (signAt < 0) return;
      }
      if (signAt >= end) continue;
      if (plan.required.length > 0 && !this.holdsLiterals(plan, bytes.toString('utf8', start, end))) continue;
      const from = squeezed.originalOffset(start);
      const window = original.subarray(from, squeezed.originalOffset(end));
      if (this.pattern.valueAfter) this.readValues(original, window, from, matches);
      else if (!plan.screens || this.passesScreens(plan.screens, window.toString())) this.run(window, from, matches);
    }
  }

  private readValues(text: Buffer, window: Buffer, offset: number, matches: PatternMatch<P>[]): void {
    const { pattern } = this;
    this.names ??= new RegExp(pattern.source.replace('(?i)', ''), 'gi');
    const written = window.toString('latin1');
    for (let found = this.names.exec(written); found; found = this.names.exec(written)) {
      const start = offset + found.index;
      const value = pattern.valueAfter?.(text, { start, end: start + found[1].length });
      if (value) checkCount(matches.push({ pattern, ...value }));
    }
  }

  private holdsLiterals({ required }: Plan, window: string): boolean {
    // The built-in engine cannot backtrack far on plain literals.
    this.required ??= required.map((literals) => new RegExp(literals, 'iu'));
    return this.required.every((literals) => literals.test(window));
  }

  private passesScreens({ sources, flags }: Screens, window: string): boolean {
    return sources.every((source, index) => {
      this.screens[index] ??= new RegExp(source, flags);
      return this.screens[index].test(window);
    });
  }

  run(window: Buffer, offset: number, matches: PatternMatch<P>[]): void {
    const { pattern } = this;
    this.regex ??= this.engine().compile(pattern.source);
    // In re2js only `test` runs on the fast automaton. A window that has passed a screen of the whole pattern can do without.
    const isLikely = this.plan?.screens?.sources.length === 1;
    if (!isLikely && !this.regex.test(window)) return;
    for (const { start, end } of this.regex.findAll(window, pattern.group)) {
      checkCount(matches.push({ pattern, start: start + offset, end: end + offset }));
    }
  }
}
