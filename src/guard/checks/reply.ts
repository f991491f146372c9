import { type JsonDocument, ROOT } from '../../json/document.ts';
import { isOwnCorrection } from '../../scan/corrections.ts';
import { corroborated, type Match } from '../../scan/matches.ts';
import { isSecret } from '../../scan/rules.ts';
import type { RuleFilter } from '../../scan/scanner.ts';
import { scanAcrossParts, scanSplitTokens } from '../../scan/seams.ts';
import { partsOfSnapshot } from '../../scan/snapshots.ts';
import { namesInstructionFiles } from '../arguments.ts';
import { textsOfBlocks } from '../blocks.ts';
import { settingsShownBy } from '../edited-settings.ts';
import type { ReplyEvent } from '../events.ts';
import { type Finding, findingOf, type Located, locate, textSpans } from '../findings.ts';
import { sourceTest } from '../source-text.ts';
import type { Check, CheckContext } from './check.ts';

const isInjection: RuleFilter = (rule) => rule.kind === 'injection';
export const isForReplies: RuleFilter = (rule) => isInjection(rule) || (isSecret(rule) && rule.only !== 'calls');

const isCertain = ({ confidence }: Match) => confidence === 'certain';

/** Injection and secrets on the way in. */
export const checkReply: Check = (event, context) => {
  if (event.kind !== 'reply' || event.web) return [];
  const { document, subject } = event;
  const { scanner, model } = context;
  // Text that is meant to instruct the model reads like a request, so only what is certain counts against it.
  const instructs = event.instructs || namesInstructionFiles(subject);
  const parts = textSpans(document, textsOfBlocks(document, event.body));
  const whole = scanner.scan(document.text, isForReplies, instructs ? undefined : model.readReply);
  const matches = whole.concat(
    scanAcrossParts(scanner, document.text, parts, isInjection),
    scanAcrossParts(scanner, document.text, partsOfSnapshot(document.text), isInjection),
    scanSplitTokens(scanner, document.text, parts, isSecret, whole),
  );
  context.redactor.noteMatches(document, matches);
  const counted = instructs ? matches.filter(isCertain) : doubtingSource(matches, event, context);
  const shown = context.config.profile === 'none' ? [] : settingsShownBy(event);
  return locate(document, counted.concat(shown)).flatMap((located) => replyFindings(document, located, context));
};

// A project's source holds its own prompts, which the model cannot tell from planted ones.
function doubtingSource(matches: Match[], event: ReplyEvent, { history }: CheckContext): Match[] {
  if (!matches.some(({ rule }) => rule.guess)) return matches;
  const isInSource = sourceTest(event, history);
  const doubted = (match: Match): Match => ({ ...match, confidence: 'suspicious' });
  const restsOnModel = (match: Match) => isCertain(match) && (match.rule.guess || match.rule.marker);
  return corroborated(matches).map((match) =>
    restsOnModel(match) && isInSource(match.start) ? doubted(match) : match,
  );
}

export function replyFindings(
  document: JsonDocument,
  located: Located,
  { config, handBacks }: CheckContext,
): Finding[] {
  const { rule, confidence, sample } = located.match;
  if (isSecret(rule)) {
    const action = config.dlp.in_responses;
    const isKept =
      handBacks.accept(document, located) ||
      sample ||
      rule.passesIn?.includes('replies') ||
      located.location.node === document.member(ROOT, 'id');
    return isKept || action === 'off' ? [] : [findingOf(located, action, 'mask')];
  }
  const { action, suspicious } = config.response_scanning;
  const [string] = textSpans(document, [located.location.node]);
  if (confidence === 'certain' && !isOwnCorrection(document.text, located.match, string))
    return [findingOf(located, action, 'block')];
  return [findingOf(located, action === 'warn' ? 'warn' : suspicious, 'mark')];
}
