import type { Config } from '../../config/schema.ts';
import type { Match } from '../../scan/matches.ts';
import type { RuleFilter } from '../../scan/scanner.ts';
import { scanAcrossParts } from '../../scan/seams.ts';
import { type Finding, findingOf, type Location, locate, textSpans } from '../findings.ts';
import type { Check } from './check.ts';

const isInjection: RuleFilter = (rule) => rule.kind === 'injection';

/** Injection on the way in. */
export const checkReply: Check = (event, { config, scanner }) => {
  if (event.kind !== 'reply') return [];
  const { document } = event;
  const blocks = document.items(event.content).flatMap((block) => document.strings(document.member(block, 'text')));
  const matches = scanner
    .scan(document.text, isInjection)
    .concat(scanAcrossParts(scanner, document.text, textSpans(document, blocks), isInjection));
  return locate(document, matches).map(({ match, location }) => replyFinding(match, location, config));
};

export function replyFinding(match: Match, location: Location, config: Config): Finding {
  const { action, suspicious } = config.response_scanning;
  if (match.confidence === 'certain') return findingOf(match, location, action, 'block');
  return findingOf(match, location, action === 'warn' ? 'warn' : suspicious, 'mark');
}
