import { type JsonDocument, ROOT } from '../../json/document.ts';
import { corroborated, type Match } from '../../scan/matches.ts';
import { isSecret } from '../../scan/rules.ts';
import type { RuleFilter } from '../../scan/scanner.ts';
import { scanAcrossParts, scanSplitTokens } from '../../scan/seams.ts';
import { wordsOfSnapshot } from '../../scan/snapshots.ts';
import { namesInstructionFiles, namesSourceFiles } from '../arguments.ts';
import { textsOfBlocks } from '../blocks.ts';
import { type Finding, findingOf, type Located, locate, textSpans } from '../findings.ts';
import type { Check, CheckContext } from './check.ts';

const isInjection: RuleFilter = (rule) => rule.kind === 'injection';
export const isForReplies: RuleFilter = (rule) => isInjection(rule) || (isSecret(rule) && rule.only !== 'calls');

const isCertain = ({ confidence }: Match) => confidence === 'certain';
// A project's source holds its own prompts, which the model cannot tell from planted ones.
const doubtingGuesses = (match: Match): Match => (match.rule.guess ? { ...match, confidence: 'suspicious' } : match);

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
    scanAcrossParts(scanner, document.text, wordsOfSnapshot(document.text), isInjection),
    scanSplitTokens(scanner, document.text, parts, isSecret, whole),
  );
  context.redactor.noteMatches(document, matches);
  const counted = instructs
    ? matches.filter(isCertain)
    : namesSourceFiles(subject)
      ? matches.map(doubtingGuesses)
      : corroborated(matches);
  return locate(document, counted).flatMap((located) => replyFindings(document, located, context));
};

export function replyFindings(
  document: JsonDocument,
  located: Located,
  { config, handBacks }: CheckContext,
): Finding[] {
  const { rule, confidence, sample } = located.match;
  if (isSecret(rule)) {
    const action = config.dlp.in_responses;
    const isKept =
      handBacks.accept(document, located) || sample || located.location.node === document.member(ROOT, 'id');
    return isKept || action === 'off' ? [] : [findingOf(located, action, 'mask')];
  }
  const { action, suspicious } = config.response_scanning;
  if (confidence === 'certain') return [findingOf(located, action, 'block')];
  return [findingOf(located, action === 'warn' ? 'warn' : suspicious, 'mark')];
}
