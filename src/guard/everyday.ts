import { ROOT } from '../json/document.ts';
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
const isRun = (key: string | number) => QUERY.test(String(key)) || WHAT_IS_RUN.includes(argumentNamed(String(key)));

export function isEveryday(
  { document, subject, staysLocal, arguments: args = ROOT }: CallEvent,
  { match, location }: Located,
): boolean {
  const { rule, via } = match;
  // Taking a key or an injection out of a file writes neither.
  const isRemoved = REPLACED_TEXT.test(document.keyOf(location.node) ?? '');
  if (isRemoved && (staysLocal || (rule.kind === 'injection' && writesLocalFile(subject)))) return true;
  if (namesInstructionFiles(subject)) return false;
  if (writesLocalFile(subject) && belongsInProject(match, document.text, subject)) return true;
  if (rule.id === 'secret.login-command')
    return document.path(location.node).slice(document.path(args).length).some(isRun);
  return isOverride(rule) && via.length === 0 && isMention(document.text, match);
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

/** One person's word to another, in the body of a message. In its subject, the order might follow in the body. */
export function isCorrection({ document, subject, arguments: args }: CallEvent, { match, location }: Located): boolean {
  const [string] = textSpans(document, [location.node]);
  if (!isBetweenPeople(document.text, match, string) || namesInstructionFiles(subject)) return false;
  const isLonger = (node: number) => document.textEnd(node) - document.textStart(node) > string.end - string.start;
  return document.keyOf(location.node) !== 'prompt' && !document.strings(args).some(isLonger);
}
