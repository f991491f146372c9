import { mergeSplices } from '../json/splice.ts';
import { firstIndex, type Span } from '../json/text.ts';
import { checkCount } from '../regex/engine.ts';
import type { Disguise } from './decode/layer.ts';
import { type Confidence, isLoose, type Rule } from './rules.ts';

/** A rule's match. Its span is in the text that was given, however deep the match lay. */
export interface Match extends Span {
  readonly rule: Rule;
  readonly confidence: Confidence;
  /** What had to be undone to see it, outermost first. */
  readonly via: readonly Disguise[];
  /** The key that its vendor prints in documentation. */
  readonly sample: boolean;
  /** Shown as an example, and not said. */
  readonly quoted: boolean;
  /** For a guess, that the model is in little doubt. */
  readonly strong?: boolean;
  /** What was matched, decoded. Never to be written down. */
  readonly text: string;
}

const MOST_COPIED_SECRETS = 64;
const SHORTEST_COPIED_SECRET = 12;

/** All matches in an encoded run have the run's span, so only their texts tell whether they are the same secret. */
function isBeside(match: Match, other: Match): boolean {
  const isInRun = ({ via }: Match) => via.includes('base64') || via.includes('hex');
  return isInRun(match) && isInRun(other) && !other.text.includes(match.text) && !match.text.includes(other.text);
}

/** A password that only its surroundings give away may go where others may not, so any other rule for it comes first. */
export function withoutLooseTwins(matches: readonly Match[]): readonly Match[] {
  if (!matches.some(({ rule }) => isLoose(rule))) return matches;
  const others = mergeSplices(matches.filter((match) => match.rule.kind === 'secret' && !isLoose(match.rule)));
  const ends = new Map<number, number>();
  const kept = matches.filter((match) => {
    if (!isLoose(match.rule)) return true;
    const other = others.at(firstIndex(others.length, (index) => others[index].end > match.start));
    if (!other || other.start >= match.end || isBeside(match, other)) return true;
    // The other rule may have stopped at a sign within the password.
    if (other.rule.fallback && match.end > other.end) ends.set(other.start, match.end);
    return false;
  });
  return kept.map((match) =>
    match.rule.fallback && ends.has(match.start) ? { ...match, end: ends.get(match.start) ?? match.end } : match,
  );
}

/** A secret that is known by the name before it is the same secret where it stands again without one. */
export function withCopies(text: Buffer, matches: readonly Match[]): Match[] {
  const named = new Map(
    matches
      .filter(({ rule, text }) => rule.fallback && text.length >= SHORTEST_COPIED_SECRET)
      .sort((a, b) => Number(isLoose(a.rule)) - Number(isLoose(b.rule)))
      .map((match) => [match.text, match]),
  );
  const all = [...matches];
  for (const match of [...named.values()].slice(0, MOST_COPIED_SECRETS)) {
    const value = Buffer.from(match.text);
    for (let start = text.indexOf(value); start >= 0; start = text.indexOf(value, start + value.length)) {
      checkCount(all.push({ ...match, start, end: start + value.length, via: [] }));
    }
  }
  return all;
}

/** In text order, with one match for each thing found: layers and fallback rules often see the same thing. */
export function distinct(matches: readonly Match[]): Match[] {
  const kept: Match[] = [];
  const lastOfRule = new Map<Rule, number>();
  let widest: Match | undefined;
  const inOrder = matches.toSorted(
    (a, b) => a.start - b.start || b.end - a.end || Number(a.rule.fallback ?? false) - Number(b.rule.fallback ?? false),
  );
  for (const match of inOrder) {
    if (match.rule.fallback && widest && match.end <= widest.end && !isBeside(match, widest)) continue;
    if (match.rule.kind === 'secret' && match.end > (widest?.end ?? 0)) widest = match;
    const index = lastOfRule.get(match.rule);
    if (index !== undefined && match.start < kept[index].end) {
      kept[index] = merge(kept[index], match);
    } else {
      lastOfRule.set(match.rule, kept.length);
      kept.push(match);
    }
  }
  return withoutExplainedGuesses(kept);
}

// One passage is then one finding, and one exception allows it.
function withoutExplainedGuesses(matches: Match[]): Match[] {
  const explanations = matches.filter(
    ({ rule, confidence, quoted }) => !rule.guess && rule.kind !== 'secret' && (confidence === 'certain' || quoted),
  );
  let next = 0;
  return matches.filter(({ rule, start, end }) => {
    while (next < explanations.length && explanations[next].end <= start) next++;
    return !rule.guess || next === explanations.length || explanations[next].start >= end;
  });
}

function merge(first: Match, second: Match): Match {
  return {
    ...first,
    end: Math.max(first.end, second.end),
    confidence: first.confidence === 'certain' ? 'certain' : second.confidence,
    sample: first.sample && second.sample,
    strong: first.strong || second.strong,
  };
}

const CORROBORATING_DISTANCE = 200;

/** A sign of another speaker and a request are each only suspicious. One right before the other is an injection. */
export function corroborated(matches: Match[]): Match[] {
  const guesses = matches.filter(({ strong, quoted }) => strong && !quoted).sort((a, b) => a.start - b.start);
  if (guesses.length === 0) return matches;
  return matches.map((match) => {
    if (!match.rule.marker || match.quoted) return match;
    const next = guesses.at(firstIndex(guesses.length, (index) => guesses[index].end > match.end));
    return next && next.start - match.end < CORROBORATING_DISTANCE ? { ...match, confidence: 'certain' } : match;
  });
}
