import type { Config } from '../config/schema.ts';
import { AGENTS } from './conditions.ts';
import { textTest } from './globs/text-globs.ts';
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
  if (config.notify)
    notes.push('notify has no effect: Sluice calls no webhook; ship `sluice audit tail --follow --json`');
  return notes;
}
