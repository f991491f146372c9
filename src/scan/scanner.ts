import type { Span } from '../json/text.ts';
import { checkCount, defaultEngine, type Engine, type Regex } from '../regex/engine.ts';
import { type Pattern, PatternSet } from '../regex/pattern-set.ts';
import { decodeInPlace } from './decode/in-place.ts';
import { type Disguise, Layer } from './decode/layer.ts';
import { decodeRuns } from './decode/runs.ts';
import { Survey } from './decode/survey.ts';
import { keyBeside, withLaterLines } from './key-lines.ts';
import { secretsOfManifest } from './loose/manifests.ts';
import { passwordAfter } from './loose/sentences.ts';
import { settingAfter } from './loose/settings.ts';
import { passwordsInTuples, passwordsUnder } from './loose/tables.ts';
import { distinct, type Match, withCopies, withoutLooseTwins } from './matches.ts';
import type { Guess, Reader } from './model/model.ts';
import { isPlaceholder } from './placeholders.ts';
import { isQuotation } from './quotation.ts';
import type { Rule } from './rules.ts';
import { SAMPLE_TESTS, VERIFIERS } from './verifiers.ts';

export type RuleFilter = (rule: Rule) => boolean;

const DEEPEST_LAYER = 8;
const LONGEST_NAME = 96;
// Only text that is built for it decodes to many times its size.
const MOST_GROWTH = 16;

const SECRETS_BESIDE = {
  key: keyBeside,
  value: passwordAfter,
  column: passwordsUnder,
  tuple: passwordsInTuples,
  manifest: secretsOfManifest,
};

/** Text in, matches out. The rules and the model read the text as it is, and each layer of decoding under it. */
export class Scanner {
  private readonly patterns: PatternSet<Pattern & { rule: Rule }>;
  private readonly conditions = new Map<string, Regex>();

  constructor(
    rules: readonly Rule[],
    private readonly engine: () => Engine = defaultEngine,
  ) {
    const patterns = rules.flatMap((rule) =>
      rule.patterns.map((pattern) => ({
        ...pattern,
        rule,
        valueAfter: rule.heads === 'setting' ? settingAfter : undefined,
      })),
    );
    this.patterns = new PatternSet(patterns, engine);
  }

  scan(original: Buffer, wanted: RuleFilter, read?: Reader): Match[] {
    const matches: Match[] = [];
    const layers: Layer[] = [];
    let encodedLayers = 0;
    let budget = original.length * MOST_GROWTH + 0x10000;
    for (let text = original; text.length > 0 && layers.length <= DEEPEST_LAYER; ) {
      const next = new Layer(text);
      const survey = new Survey(text);
      const ranges = decodeRuns(survey, next);
      if (next.length > 0 && ++encodedLayers > DEEPEST_LAYER)
        throw new Error(`it is encoded more than ${DEEPEST_LAYER} times over`);
      for (const range of ranges) {
        const part = range.end - range.start === text.length ? text : text.subarray(range.start, range.end);
        const candidates: Guess[] = this.patterns
          .find(part, ({ rule }) => wanted(rule))
          .map(({ pattern: { rule }, start, end }) => ({ rule, start, end }));
        for (const { rule, start, end, strong } of read ? candidates.concat(read(part)) : candidates) {
          for (const span of spansOf(rule, text, { start: start + range.start, end: end + range.start })) {
            const match = this.confirm(rule, text, span, layers);
            if (match) checkCount(matches.push(strong ? { ...match, strong } : match));
          }
        }
        decodeInPlace(survey, range, next);
      }
      if (next.length === 0) break;
      budget -= next.length;
      if (budget < 0) throw new Error(`its encoded parts unfold to more than ${MOST_GROWTH} times its size`);
      layers.push(next);
      text = next.text;
    }
    return matches.length > 0
      ? withLaterLines(original, distinct(withCopies(original, withoutLooseTwins(matches))))
      : matches;
  }

  private confirm(rule: Rule, text: Buffer, span: Span, layers: readonly Layer[]): Match | undefined {
    // A secret's span is its value, and the disguise may be in the name before it.
    const touched = rule.kind === 'secret' ? { start: span.start - LONGEST_NAME, end: span.end } : span;
    if (layers.length > 0 && !layers[layers.length - 1].disguiseAt(touched)) return undefined;
    const matched = text.subarray(span.start, span.end);
    if (this.holds(rule.unless, matched)) return undefined;
    const found = matched.toString();
    if (rule.kind === 'secret' && !rule.verbatim && isPlaceholder(found)) return undefined;
    if (rule.verify && !VERIFIERS[rule.verify](found, text, span.start)) return undefined;
    const quoted = rule.kind === 'injection' && !rule.verbatim && isQuotation(text, span);
    return {
      rule,
      confidence: quoted ? 'suspicious' : rule.confidence,
      quoted,
      text: found,
      sample: rule.sampleTest ? SAMPLE_TESTS[rule.sampleTest](found) : this.holds(rule.sample, matched),
      ...traceBack(span, layers),
    };
  }

  private holds(condition: string | undefined, matched: Buffer): boolean {
    if (condition === undefined) return false;
    const regex = this.conditions.get(condition) ?? this.engine().compile(condition);
    this.conditions.set(condition, regex);
    return regex.test(matched);
  }
}

function spansOf({ heads }: Rule, text: Buffer, seen: Span): Span[] {
  return heads && heads !== 'setting' ? [SECRETS_BESIDE[heads](text, seen) ?? []].flat() : [seen];
}

function traceBack(found: Span, layers: readonly Layer[]): Span & { via: Disguise[] } {
  const via: Disguise[] = [];
  let span = found;
  for (const layer of layers.toReversed()) {
    const disguise = layer.disguiseAt(span);
    if (disguise) via.unshift(disguise);
    span = layer.origin(span);
  }
  return { start: span.start, end: span.end, via };
}
