import { closest } from 'fastest-levenshtein';
import type { Exception } from '../config/schema.ts';
import { flowRules } from './checks/flows.ts';
import { nameTest } from './exceptions.ts';
import { isFault } from './faults.ts';
import { PIN_RULES } from './pinning.ts';
import { URL_RULES } from './web/url-findings.ts';

/** The exceptions that can never apply, which are most often misspelt. */
export function unusedExceptions(
  exceptions: readonly Exception[],
  rules: readonly { id: string }[],
): { rule: string; nearest: string }[] {
  const ids = [
    ...rules.map(({ id }) => id),
    'secret.environment',
    ...Object.values(PIN_RULES),
    ...URL_RULES,
    ...flowRules(),
  ];
  return exceptions
    .filter((exception) => !isFault(exception) && !ids.some(nameTest(exception.rule)))
    .map(({ rule }) => ({ rule, nearest: closest(rule, ids) }));
}
