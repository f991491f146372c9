import type { JsonNode } from '../json/document.ts';
import { type ArgumentKind, argumentNamed } from '../policy/names.ts';
import { isBetweenPeople } from '../scan/corrections.ts';
import type { Match } from '../scan/matches.ts';
import { isMadeUp } from '../scan/placeholders.ts';
import { isMention, isWholeLiteral } from '../scan/quotation.ts';
import type { Rule } from '../scan/rules.ts';
import { namesInstructionFiles, namesSourceFiles, writesLocalFile } from './arguments.ts';
import type { CallEvent, Subject } from './events.ts';
import { type Located, textSpans } from './findings.ts';

// Where a rule's match in a call is ordinary work.

const REPLACED_TEXT = /^old_?(?:string|str|text)$/i;
const QUERY = /sql|query|statement/i;
const WHAT_IS_RUN: readonly ArgumentKind[] = ['command', 'arguments', 'code', 'input'];

const isOverride = ({ id }: Rule) => id.startsWith('injection.override');
const isRun = (key: string) => QUERY.test(key) || WHAT_IS_RUN.includes(argumentNamed(key));

/** Asked about each match in one call. What takes a walk over the arguments is worked out once. */
export class Everyday {
  private runStrings: Set<JsonNode> | undefined;
  private longest: number | undefined;

  constructor(private readonly event: CallEvent) {}

  excuses({ match, location }: Located): boolean {
    const { document, subject, staysLocal } = this.event;
    const { rule, via } = match;
    // Taking a key or an injection out of a file writes neither.
    const isRemoved = REPLACED_TEXT.test(document.keyOf(location.node) ?? '');
    if (isRemoved && (staysLocal || (rule.kind === 'injection' && writesLocalFile(subject)))) return true;
    if (namesInstructionFiles(subject)) return false;
    if (writesLocalFile(subject) && belongsInProject(match, document.text, subject)) return true;
    if (rule.passesIn?.includes('use')) return writesLocalFile(subject) || this.isToBeRun(location.node);
    return isOverride(rule) && via.length === 0 && isMention(document.text, match);
  }

  /** One person's word to another, in the body of a message. In its subject, the order might follow in the body. */
  isCorrection({ match, location }: Located): boolean {
    const { document, subject, arguments: args } = this.event;
    const [string] = textSpans(document, [location.node]);
    if (!isBetweenPeople(document.text, match, string) || namesInstructionFiles(subject)) return false;
    this.longest ??= textSpans(document, document.strings(args)).reduce(
      (most, { start, end }) => Math.max(most, end - start),
      0,
    );
    return document.keyOf(location.node) !== 'prompt' && string.end - string.start >= this.longest;
  }

  private isToBeRun(node: JsonNode): boolean {
    const { document, arguments: args } = this.event;
    this.runStrings ??= new Set(
      document.keys(args).flatMap((key) => (isRun(document.string(key) ?? '') ? document.strings(key + 1) : [])),
    );
    return this.runStrings.has(node) || isRun(document.keyOf(node) ?? '');
  }
}

// Projects hold vendors' example keys, and prompts that speak as the system. An outright override is still refused.
function belongsInProject(match: Match, text: Buffer, subject: Subject): boolean {
  const { rule, sample, via } = match;
  if (rule.verbatim) return false;
  if (rule.kind === 'injection') return !isOverride(rule) || (via.length === 0 && isWholeLiteral(text, match));
  // Outside source code, a made-up key in a vendor's format is how people check that Sluice is on.
  const isFixture = (rule.fallback || namesSourceFiles(subject)) && isMadeUp(match.text);
  return (sample || isFixture) && !via.includes('base64') && !via.includes('hex');
}
