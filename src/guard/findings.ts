import { type JsonDocument, type JsonNode, ROOT } from '../json/document.ts';
import { firstIndex, type Span } from '../json/text.ts';
import { checkCount } from '../regex/engine.ts';
import type { Match } from '../scan/matches.ts';
import type { Confidence } from '../scan/rules.ts';
import type { FindingDetail, Source } from '../store/records.ts';
import type { Question } from './questions.ts';

/** `restore` shows a pinned definition in place of a changed one. */
export type Action = 'warn' | 'mark' | 'mask' | 'strip' | 'restore' | 'ask' | 'block';

export const STOPPING: readonly Action[] = ['strip', 'ask', 'block'];

/** A span of a document's text that lies within one key or string. */
export interface Location extends Span {
  readonly node: JsonNode;
}

export interface Located {
  readonly match: Match;
  readonly location: Location;
}

export interface Finding {
  readonly rule: string;
  readonly title: string;
  readonly confidence: Confidence;
  readonly via: readonly string[];
  readonly action: Action;
  /** What would have been done, where a warn setting or monitor mode lets it pass. */
  readonly would?: Action;
  /** Whether it is a warning only because its message reaches the model whatever the verdict. */
  readonly isTooLate?: boolean;
  readonly location?: Location;
  /** What tells this finding from others of its rule, for an exception to be bound to. By default, the text at `location`. */
  readonly evidence?: string;
  /** The fingerprint itself, where it was taken from another message. */
  readonly fingerprint?: string;
  /** Its words, where they were in another message. */
  readonly excerpt?: FindingDetail['excerpt'];
  /** Whether the text at `location` is a secret, which may not be written down. */
  readonly secret?: boolean;
  /** Other spans that may hold the same secret. Findings may share one list. */
  readonly alsoSecret?: readonly Span[];
  /** For a suspicious passage, that the scan is in little doubt of it. */
  readonly strong?: boolean;
  /** Where a flow began. */
  readonly source?: Source;
  /** The tool in a list that the finding is about. */
  readonly definition?: { readonly node: JsonNode; readonly name: string | undefined };
  /** The JSON that `restore` puts in a node's place. */
  readonly replacement?: { readonly node: JsonNode; readonly text: string };
  /** Holds whatever the mode and the exceptions. */
  readonly binding?: boolean;
  /** The command that the user deals with it by, if not `sluice allow`. */
  readonly review?: string;
}

export type Verdict = { readonly findings: readonly Finding[] } & (
  | { readonly type: 'pass' }
  | { readonly type: 'edit'; readonly bytes: Buffer }
  | {
      readonly type: 'refuse' | 'hold';
      /** The rule and the place. It quotes nothing. */
      readonly reason: string;
      /** Whole sentences for the model: what not to do, and the command that the user can review it with. */
      readonly advice: string;
      /** For a hold that Sluice has put to the user: what to ask `Guard.answerTo` about. */
      readonly question?: Question;
    }
);

/** Under a warn setting, a finding says what the default preset would have done. */
export function findingOf({ match, location }: Located, action: Action, byDefault: Action): Finding {
  const { rule, confidence, via } = match;
  const would = action === 'warn' && byDefault !== 'warn' ? byDefault : undefined;
  const secret = rule.kind === 'secret';
  const strong = (!secret && !match.quoted && (match.strong || !rule.guess)) || undefined;
  return { rule: rule.id, title: rule.title, confidence, via, action, would, location, secret, strong };
}

/** Each match in each string that it touches, copies of a repeated string included, in document order. */
export function locate(document: JsonDocument, matches: readonly Match[]): Located[] {
  if (matches.length === 0) return [];
  const inOrder = matches.toSorted((a, b) => a.start - b.start);
  let furthest = 0;
  const furthestEnds = inOrder.map(({ end }) => {
    furthest = Math.max(furthest, end);
    return furthest;
  });
  const located: Located[] = [];
  const id = document.member(ROOT, 'id');
  for (let node = 0; node < document.size; node++) {
    const type = document.type(node);
    // A numeric id is the protocol's own counter.
    if (type !== 'string' && (type !== 'number' || node === id)) continue;
    const [from, to] = [document.textStart(node), document.textEnd(node)];
    const first = firstIndex(inOrder.length, (index) => furthestEnds[index] > from);
    for (let index = first; index < inOrder.length && inOrder[index].start < to; index++) {
      const match = inOrder[index];
      const [start, end] = [Math.max(from, match.start), Math.min(to, match.end)];
      if (end > start) located.push({ match, location: { node, start, end } });
      checkCount(located.length);
    }
  }
  return located;
}

export function textSpans(document: JsonDocument, nodes: readonly JsonNode[]): Span[] {
  return nodes.map((node) => ({ start: document.textStart(node), end: document.textEnd(node) }));
}
