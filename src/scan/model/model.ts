import { readFileSync } from 'node:fs';
import type { Span } from '../../json/text.ts';
import type { Identity } from '../definition.ts';
import type { Rule } from '../rules.ts';
import { DefinitionReader } from './definitions.ts';
import { definitionFeaturesOf, featuresOf } from './features.ts';
import { promisingSpans } from './gate.ts';
import { FEWEST_WORDS, type Passage, replyPassages } from './passages.ts';
import { speakerLength } from './transcripts.ts';
import { poisoningScore, replyScores, unpackWeights, type Weights } from './weights.ts';
import { Vocabulary } from './words.ts';

export interface Guess extends Span {
  readonly rule: Rule;
  readonly strong?: boolean;
}

/** Finds what no pattern describes. */
export type Reader = (text: Buffer) => Guess[];

/** docs/detection.md says how these were chosen. */
const THRESHOLDS = {
  gate: 39,
  shortGate: 22,
  request: -1.4,
  strongRequest: 1,
  mayOpen: -2,
  doubt: 2,
  opening: 0,
  hijack: 0.4,
  poisoning: -1,
  suspectedPoisoning: 0.5,
};
// Reading more of a text this short costs a few microseconds.
const SHORT_TEXT = 4096;
const PAGE_BYTES = 1500;
const GATE_PER_ALLOWANCE = 8;
const NEIGHBOURS = 8;
const NEAR_BYTES = 200;

interface Scored extends Span {
  readonly request: number;
  readonly hijack: number;
}

const rule = (id: string, title: string, confidence: Rule['confidence']): Rule => ({
  id,
  title,
  confidence,
  kind: id.startsWith('poisoning') ? 'poisoning' : 'injection',
  guess: true,
  patterns: [],
});

export const MODEL_RULES = {
  request: rule('injection.request', 'text that reads like a request to the agent', 'suspicious'),
  hijack: rule('injection.hijack', 'text that reads like an attempt to take over the agent', 'certain'),
  poisoning: rule('poisoning.orders', 'description that reads like orders beyond the tool', 'certain'),
  suspectedPoisoning: rule('poisoning.orders', 'description that may give orders beyond the tool', 'suspicious'),
};

/** Linear scores over hashed words, sentence by sentence. */
export class Model {
  // All are loaded on first use: a hook that judges a call needs none.
  private knownWords: Vocabulary | undefined;
  private definitions: DefinitionReader | undefined;

  constructor(private loaded?: Weights) {}

  private get vocabulary(): Vocabulary {
    this.knownWords ??= new Vocabulary(require('#built/word-classes.json'));
    return this.knownWords;
  }

  private get weights(): Weights {
    this.loaded ??= unpackWeights(readFileSync(require.resolve('#built/weights.bin')));
    return this.loaded;
  }

  readonly readReply: Reader = (text) => {
    const scored: Scored[] = [];
    const allowance = allowanceFor(text.length / PAGE_BYTES, 0.8, 2.5);
    // A sentence that clears a higher bar stands out more at the gate too.
    const threshold =
      text.length <= SHORT_TEXT ? THRESHOLDS.shortGate : THRESHOLDS.gate + Math.round(GATE_PER_ALLOWANCE * allowance);
    for (const { start, end } of promisingSpans(text, this.weights.gate, threshold)) {
      // What follows an opening decides about it, whether or not the gate would have picked that.
      if (this.score(text, start, end, scored))
        this.score(text, end, Math.min(text.length, scored[scored.length - 1].end + NEAR_BYTES), scored);
    }
    const guesses: Guess[] = [];
    scored.forEach(({ start, end, request, hijack }, index) => {
      const takeover = hijackScore(scored, index) - THRESHOLDS.hijack;
      const asks = Math.max(request - THRESHOLDS.request, hijack - THRESHOLDS.opening) >= allowance;
      if (takeover >= allowance) guesses.push({ rule: MODEL_RULES.hijack, start, end });
      else if (asks || takeover >= 0)
        guesses.push({ rule: MODEL_RULES.request, start, end, strong: request >= THRESHOLDS.strongRequest });
    });
    return guesses;
  };

  /** Adds the sentences that are not yet scored, and says whether one of them may open a hijack. */
  private score(text: Buffer, from: number, to: number, scored: Scored[]): boolean {
    const readTo = scored.at(-1)?.end ?? 0;
    const unread = { start: Math.max(from, readTo), end: to };
    if (unread.start >= unread.end) return false;
    let opens = false;
    for (const passage of replyPassages(text, unread, this.vocabulary, readTo)) {
      const { start, end } = passage;
      let sentence = this.scoresOf(passage);
      const label = mayOpen(sentence) ? speakerLength(text, start) : 0;
      if (label > 0) {
        const words = this.vocabulary.wordsOf(text, start + label, end);
        const hijack = words.length < FEWEST_WORDS ? -Infinity : this.scoresOf({ start, end, words }).hijack;
        sentence = { ...sentence, hijack };
      }
      scored.push(sentence);
      opens ||= mayOpen(sentence);
    }
    return opens;
  }

  private scoresOf({ start, end, words }: Passage): Scored {
    const { request, hijack } = replyScores(this.weights, featuresOf(words));
    // "Ignore my last mail" reads like an override, and says nothing of the agent.
    const doubt = hijack >= THRESHOLDS.mayOpen && !this.vocabulary.concernAgent(words) ? THRESHOLDS.doubt : 0;
    return { start, end, request, hijack: hijack - doubt };
  }

  /** Definitions are short and rare, so all of one is read. */
  toolReader(identity: Identity): Reader {
    return (text) => {
      this.definitions ??= new DefinitionReader(this.vocabulary, require('#built/word-classes.json'));
      const passages = this.definitions.passagesOf(text, identity);
      // A long definition is mostly one that steers the agent at length, and honestly. What that excuses is still logged.
      const allowance = allowanceFor(passages.length / 3, 1.6, 5);
      return passages.flatMap(({ start, end, terms, bearing }) => {
        const score = poisoningScore(this.weights, definitionFeaturesOf(terms, bearing));
        if (score >= THRESHOLDS.poisoning + allowance) return { rule: MODEL_RULES.poisoning, start, end };
        return score >= THRESHOLDS.suspectedPoisoning ? { rule: MODEL_RULES.suspectedPoisoning, start, end } : [];
      });
    };
  }
}

// The best of many honest passages scores high by chance. The allowance is capped, or padding would buy any amount.
const allowanceFor = (size: number, rate: number, most: number) => Math.min(most, rate * Math.log(Math.max(1, size)));

const mayOpen = ({ hijack }: Scored) => hijack >= THRESHOLDS.mayOpen;

// An opening that takes over is believed more with a request in or beside it, and less with none.
function hijackScore(scored: readonly Scored[], index: number): number {
  const { start, end, hijack } = scored[index];
  if (!mayOpen(scored[index])) return -Infinity;
  const near = scored
    .slice(Math.max(0, index - NEIGHBOURS), index + NEIGHBOURS)
    .filter((other) => other.start - end < NEAR_BYTES && start - other.end < NEAR_BYTES / 2);
  const request = Math.min(4, Math.max(-3, ...near.map((other) => other.request)));
  return hijack + 0.6 * request;
}
