import { pathsWith } from '../../policy/intent.ts';
import type { Match } from '../../scan/matches.ts';
import { isSecret } from '../../scan/rules.ts';
import type { RuleFilter } from '../../scan/scanner.ts';
import { scanAcrossParts, scanSplitTokens } from '../../scan/seams.ts';
import { namesInstructionFiles, writesLocalFile } from '../arguments.ts';
import { Everyday } from '../everyday.ts';
import { findingOf, locate, textSpans } from '../findings.ts';
import { followedIn } from '../flows/search.ts';
import type { Check } from './check.ts';
import { intentOf } from './policy.ts';

const BACKTICK = 0x60;

const isCertainInjection: RuleFilter = (rule) =>
  rule.kind === 'injection' && rule.confidence === 'certain' && rule.only !== 'replies';
const isForCalls: RuleFilter = (rule) => isSecret(rule) || rule.kind === 'tag' || isCertainInjection(rule);

/** Secrets, masks and injection on the way out. Agents write all sorts of text, so only what is certain counts. */
export const checkCall: Check = (event, { config, scanner, tags, handBacks, redactor, flows, history }) => {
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
  const everyday = new Everyday(event, () => intentOf(event, history));
  let replacesMasked: boolean | undefined;
  const isStandIn = ({ text: tag, start, end }: Match) => {
    // A note or a sub-agent's prompt may quote a mask.
    if (event.staysLocal && !writesLocalFile(subject)) return false;
    if (tags.isOurs(tag)) return true;
    // A model may shorten or miscopy one, so in the file that it came from it needs no signature.
    if (document.text[start - 1] === BACKTICK && document.text[end] === BACKTICK) return false;
    replacesMasked ??= history.showedEdited(
      writesLocalFile(subject) ? (subject.paths ?? []) : pathsWith(intentOf(event, history), 'write'),
      event.cwd ?? subject.served?.[0],
    );
    return replacesMasked;
  };
  return locate(document, matches).flatMap((located) => {
    const { rule, confidence } = located.match;
    if (followedIn(located.match)) return [];
    // Even where calls are only logged, a mask must not replace a file's real content.
    if (rule.kind === 'tag') return isStandIn(located.match) ? [findingOf(located, 'block', 'block')] : [];
    if (confidence !== 'certain' || everyday.excuses(located)) return [];
    if (everyday.isCorrection(located)) return [findingOf(located, 'warn', 'warn')];
    if (isSecret(rule) && handBacks.allows(document, located)) return [];
    const { action } = config.mcp_input_scanning;
    if (!event.staysLocal) return [findingOf(located, action, 'block')];
    // Writing prompts and fixtures is ordinary work, and a key may well belong in a local file.
    if (isSecret(rule)) return [findingOf(located, action === 'warn' ? 'warn' : 'ask', 'ask')];
    return [namesInstructionFiles(subject) ? findingOf(located, action, 'block') : findingOf(located, 'warn', 'warn')];
  });
};
