import { isBetweenPeople } from '../../scan/corrections.ts';
import type { Match } from '../../scan/matches.ts';
import { isMadeUp } from '../../scan/placeholders.ts';
import { isMention, isWholeLiteral } from '../../scan/quotation.ts';
import { isSecret } from '../../scan/rules.ts';
import type { RuleFilter } from '../../scan/scanner.ts';
import { scanAcrossParts, scanSplitTokens } from '../../scan/seams.ts';
import { namesInstructionFiles, namesSourceFiles, writesLocalFile } from '../arguments.ts';
import type { Subject } from '../events.ts';
import { findingOf, locate, textSpans } from '../findings.ts';
import { followedIn } from '../flows/search.ts';
import type { Check } from './check.ts';

const REPLACED_TEXT = /^old_?(?:string|str|text)$/i;

const isCertainInjection: RuleFilter = (rule) =>
  rule.kind === 'injection' && rule.confidence === 'certain' && rule.only !== 'replies';
const isOverride: RuleFilter = ({ id }) => id.startsWith('injection.override');
const isForCalls: RuleFilter = (rule) => isSecret(rule) || rule.kind === 'tag' || isCertainInjection(rule);

// Projects hold vendors' example keys, and prompts that speak as the system. An outright override is still refused.
function isEverydayContent(match: Match, text: Buffer, subject: Subject): boolean {
  const { rule, sample, via } = match;
  if (rule.verbatim) return false;
  if (rule.kind === 'injection') return !isOverride(rule) || (via.length === 0 && isWholeLiteral(text, match));
  // Outside source code, a made-up key in a vendor's format is how people check that Sluice is on.
  const isFixture = (rule.fallback || namesSourceFiles(subject)) && isMadeUp(match.text);
  return (sample || isFixture) && !via.includes('base64') && !via.includes('hex');
}

const namesAnOverride = (match: Match, text: Buffer) =>
  isOverride(match.rule) && match.via.length === 0 && isMention(text, match);
const namesWhatIsRun = (key: string | number) => /command|cmd|^script$|^code$|sql|query|statement/i.test(String(key));
const writesProjectFile = (subject: Subject) => writesLocalFile(subject) && !namesInstructionFiles(subject);

/** Secrets, masks and injection on the way out. Agents write all sorts of text, so only what is certain counts. */
export const checkCall: Check = (event, { config, scanner, tags, handBacks, redactor, flows }) => {
  if (event.kind !== 'call' || event.web) return [];
  const { document, subject } = event;
  const values = textSpans(document, document.strings(event.arguments));
  const search = event.isAction && config.flows.enabled ? flows?.search : undefined;
  const whole = search?.scan(event, scanner, isForCalls) ?? scanner.scan(document.text, isForCalls);
  const matches = whole.concat(
    scanSplitTokens(scanner, document.text, values, isSecret, whole),
    scanAcrossParts(scanner, document.text, values, isCertainInjection),
  );
  redactor.noteMatches(document, matches);
  return locate(document, matches).flatMap((located) => {
    const { rule, confidence, text } = located.match;
    if (followedIn(located.match)) return [];
    // Taking a key or an injection out of a file writes neither.
    const isRemoved = REPLACED_TEXT.test(document.keyOf(located.location.node) ?? '') && rule.kind !== 'tag';
    if (isRemoved && (event.staysLocal || (rule.kind === 'injection' && writesLocalFile(subject)))) return [];
    // A note or a sub-agent's prompt may quote a mask.
    if (rule.kind === 'tag' && event.staysLocal && !writesLocalFile(subject)) return [];
    // Even where calls are only logged, a mask must not replace a file's real content.
    if (rule.kind === 'tag')
      return tags.isOurs(text) ? [{ ...findingOf(located, 'block', 'block'), review: 'sluice tune' }] : [];
    if (confidence !== 'certain') return [];
    if (writesProjectFile(subject) && isEverydayContent(located.match, document.text, subject)) return [];
    if (namesAnOverride(located.match, document.text) && !namesInstructionFiles(subject)) return [];
    if (rule.id === 'secret.login-command' && document.path(located.location.node).some(namesWhatIsRun)) return [];
    const [string] = textSpans(document, [located.location.node]);
    if (isBetweenPeople(document.text, located.match, string) && !namesInstructionFiles(subject))
      return [findingOf(located, 'warn', 'warn')];
    if (isSecret(rule) && handBacks.allows(document, located)) return [];
    const { action } = config.mcp_input_scanning;
    if (!event.staysLocal) return [findingOf(located, action, 'block')];
    // Writing prompts and fixtures is ordinary work, and a key may well belong in a local file.
    if (isSecret(rule)) return [findingOf(located, action === 'warn' ? 'warn' : 'ask', 'ask')];
    return [namesInstructionFiles(subject) ? findingOf(located, action, 'block') : findingOf(located, 'warn', 'warn')];
  });
};
