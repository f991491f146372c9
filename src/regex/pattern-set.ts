import type { Span } from '../json/text.ts';
import { checkCount, defaultEngine, type Engine, type Regex } from './engine.ts';
import { LiteralIndex } from './literal-index.ts';
import type { Plan } from './plan.ts';
import { type Stride, strideOf } from './reach.ts';
import { SqueezedText } from './squeezed-text.ts';
import { addHit, type Hits, windowsAround } from './windows.ts';

export interface Pattern {
  readonly source: string;
  /** The group to report; 0 is the whole match. */
  readonly group: number;
  readonly plan: Plan | undefined;
}

export interface PatternMatch<P> extends Span {
  readonly pattern: P;
}

/** Finds what running each pattern over the whole text would find, running them only near their literals. */
export class PatternSet<P extends Pattern> {
  private readonly index: LiteralIndex<Search<P>>;
  private readonly unplanned: Search<P>[];

  constructor(patterns: readonly P[], engine: () => Engine = defaultEngine) {
    const searches = patterns.map((pattern) => new Search(pattern, engine));
    this.unplanned = searches.filter(({ pattern }) => !pattern.plan);
    this.index = new LiteralIndex(
      searches.flatMap((owner) => (owner.pattern.plan ? { owner, triggers: owner.pattern.plan.triggers } : [])),
    );
  }

  find(text: Buffer, wanted: (pattern: P) => boolean): PatternMatch<P>[] {
    const triggered = new Map<Search<P>, Hits>();
    const squeezed = new SqueezedText(text);
    this.index.search(squeezed.bytes, (search, at) => {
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

/** One pattern, with everything that it needs compiled on first use. */
class Search<P extends Pattern> {
  private regex: Regex | undefined;
  private strides: [before: Stride, after: Stride] | undefined;
  private required: RegExp[] | undefined;
  private requiredRun: RegExp | undefined;

  constructor(
    readonly pattern: P,
    private readonly engine: () => Engine,
  ) {}

  runNear(squeezed: SqueezedText, hits: Hits, matches: PatternMatch<P>[]): void {
    const { plan } = this.pattern;
    if (!plan) return;
    this.strides ??= [strideOf(plan.before), strideOf(plan.after)];
    // Plain literals and one short repeat: the built-in engine cannot backtrack far on these.
    this.requiredRun ??= plan.run ? new RegExp(plan.run, 'i') : undefined;
    this.required ??= plan.required.map((literals) => new RegExp(literals, 'iu'));
    for (const { start, end } of windowsAround(squeezed.bytes, hits, ...this.strides)) {
      const window: string = this.required.length > 0 ? squeezed.bytes.toString('utf8', start, end) : '';
      if (!this.required.every((literals) => literals.test(window))) continue;
      const offset = squeezed.originalOffset(start);
      const original = squeezed.original.subarray(offset, squeezed.originalOffset(end));
      if (this.requiredRun?.test(original.toString('latin1')) !== false) this.run(original, offset, matches);
    }
  }

  run(window: Buffer, offset: number, matches: PatternMatch<P>[]): void {
    const { pattern } = this;
    this.regex ??= this.engine().compile(pattern.source);
    for (const { start, end } of this.regex.findAll(window, pattern.group)) {
      checkCount(matches.push({ pattern, start: start + offset, end: end + offset }));
    }
  }
}
