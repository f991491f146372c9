import { distance } from 'fastest-levenshtein';
import type { Config } from '../config/schema.ts';
import { AGENTS } from './conditions.ts';
import { textTest } from './globs/text-globs.ts';
import { CATEGORIES } from './intent.ts';
import type { PolicySource } from './profiles.ts';
import { policiesOf, ruleIdsOf } from './rules.ts';

/** A policy's rules, with the ids by which exceptions name them. */
export function summaryOf(policy: PolicySource): string {
  const ids = ruleIdsOf(policy);
  return policy.rules.map(({ action }, index) => `${ids[index] ?? policy.name} (${action})`).join(', ');
}

/** What a valid config asks for in vain. */
export function notesOn(config: Config): string[] {
  const agents = Object.values(AGENTS);
  const notes = policiesOf(config)
    .filter(({ match }) => match?.agent && !agents.some(textTest(match.agent)))
    .map(({ name }) => `the policy ${name} never applies: the agents that Sluice knows are ${agents.join(' and ')}`);
  notes.push(...(config.policies as PolicySource[]).flatMap(slipsIn));
  if (config.notify)
    notes.push('notify has no effect: Sluice calls no webhook; ship `sluice audit tail --follow --json`');
  return notes;
}

function slipsIn({ name, match, rules }: PolicySource): string[] {
  const misspelt = (match?.tool ?? []).flatMap((tool) =>
    CATEGORIES.filter((category) => isMisspelling(tool.toLowerCase(), category)).map(
      (category) => `the policy ${name} is for a tool called "${tool}"; the category is spelt ${category}`,
    ),
  );
  const globs = rules.flatMap(({ when = {} }) => [when.path_matches, when.command_matches, when.url_matches].flat());
  const negated = globs
    .filter((glob) => glob?.startsWith('!'))
    .map((glob) => `in the policy ${name}, "${glob}" fits only what begins with "!"; use the list's _not_matches twin`);
  return [...misspelt, ...negated];
}

function isMisspelling(word: string, meant: string): boolean {
  const letters = (text: string) => [...text].sort().join('');
  return word !== meant && (distance(word, meant) === 1 || letters(word) === letters(meant));
}
