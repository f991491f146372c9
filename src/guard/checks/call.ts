import { isSecret } from '../../scan/rules.ts';
import type { RuleFilter } from '../../scan/scanner.ts';
import { scanAcrossParts, scanSplitTokens } from '../../scan/seams.ts';
import { writesLocalFile } from '../arguments.ts';
import { findingOf, locate, textSpans } from '../findings.ts';
import type { Check } from './check.ts';

const isCertainInjection: RuleFilter = (rule) => rule.kind === 'injection' && rule.confidence === 'certain';
const isEither: RuleFilter = (rule) => isSecret(rule) || isCertainInjection(rule);

/** Secrets and injection on the way out. Agents write all sorts of text, so only what is certain counts. */
export const checkCall: Check = (event, { config, scanner }) => {
  if (event.kind !== 'call') return [];
  const { document, subject, returned } = event;
  const values = textSpans(document, document.strings(event.arguments));
  const matches = scanner
    .scan(document.text, isEither)
    .concat(
      scanSplitTokens(scanner, document.text, values, isSecret),
      scanAcrossParts(scanner, document.text, values, isCertainInjection),
    );
  return locate(document, matches)
    .filter(({ match, location }) => match.confidence === 'certain' && !returned?.includes(location.node))
    .filter(({ match }) => !(match.sample && writesLocalFile(subject)))
    .map(({ match, location }) => findingOf(match, location, config.mcp_input_scanning.action, 'block'));
};
