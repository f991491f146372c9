import type { Config } from '../config/schema.ts';
import { anchorFor } from './anchors.ts';
import { type Condition, conditionsOf } from './conditions.ts';
import { textTest } from './globs/text-globs.ts';
import type { Test } from './globs/wildcards.ts';
import { type List, type ListKind, type Lists, SPANS_COMMANDS } from './lists.ts';
import { type PolicySource, profileNamed, type RuleSource } from './profiles.ts';

export type Decision = 'allow' | 'watch' | 'ask' | 'deny';

export interface Scope {
  readonly tools?: readonly string[];
  readonly server?: Test;
  readonly agent?: Test;
  /** A profile's rules only restrict: its `ask` does not open what `default_action` denies. */
  readonly isBuiltIn: boolean;
  /** Whether it has rules about paths or URLs, which follow those into commands and other kinds of tool. */
  readonly follows: { readonly paths: boolean; readonly urls: boolean };
}

export interface Rule {
  readonly id: string;
  /** Its place among all rules, by priority and then as written. */
  readonly order: number;
  readonly scope: Scope;
  readonly decision: Decision;
  readonly message: string;
  readonly source: RuleSource;
  readonly wanted: List<Rule>[];
  readonly unwanted: List<Rule>[];
  readonly conditions: readonly Condition[];
  readonly isForReplies: boolean;
  /** Whether it is about a whole command line, not one command of it. */
  readonly spansCommands: boolean;
}

export const DEFAULT_RULE = 'policy.default_action';
const DEFAULT_PRIORITY = 100;
const VERBS = { allow: 'Allowed', watch: 'Watched', ask: 'Held', deny: 'Denied' };

const decisionOf = ({ action }: RuleSource): Decision =>
  action === 'log' ? 'watch' : action === 'require_approval' ? 'ask' : action;

/** The user's and the profile's, less those switched off, by priority. */
export function policiesOf(config: Config): PolicySource[] {
  const priorityOf = ({ priority = DEFAULT_PRIORITY }: PolicySource) => priority;
  return [...(config.policies as PolicySource[]), ...profileNamed(config.profile).policies]
    .filter(({ enabled }) => enabled !== false)
    .sort((a, b) => priorityOf(a) - priorityOf(b));
}

/** `policy.NAME`, with the rule's number where the policy has several that restrict. An allowing rule needs none. */
export function ruleIdsOf({ name, rules }: PolicySource): (string | undefined)[] {
  const isAlone = rules.filter(({ action }) => action !== 'allow').length === 1;
  return rules.map(({ action }, index) =>
    action === 'allow' ? undefined : `policy.${name}${isAlone ? '' : `.${index + 1}`}`,
  );
}

/** Their globs go into `lists`. */
export function compileRules(config: Config, lists: Lists<Rule>): Rule[] {
  const builtIn = new Set(profileNamed(config.profile).policies);
  const anchors = [anchorFor(config.file, true), anchorFor(config.file, false)];
  let order = 0;
  return policiesOf(config).flatMap((policy) => {
    const scope = scopeOf(policy, builtIn.has(policy));
    const ids = ruleIdsOf(policy);
    return policy.rules.map((source, index) => {
      const when = source.when ?? {};
      const decision = decisionOf(source);
      const contains = when.command_contains?.map((text) => `*${text.replace(/[*{]/g, '?')}*`);
      const rule: Rule = {
        id: ids[index] ?? '',
        order: order++,
        scope,
        decision,
        message: source.message ?? `${VERBS[decision]} by the policy ${policy.name}`,
        source,
        wanted: [],
        unwanted: [],
        conditions: conditionsOf(when, decision === 'allow'),
        isForReplies: Boolean(when.response_matches ?? when.response_not_matches),
        spansCommands: Boolean(when.behaviour ?? contains) || SPANS_COMMANDS.test(String(when.command_matches)),
      };
      const add = (into: List<Rule>[], kind: ListKind, globs: readonly string[] | undefined) =>
        globs && into.push(lists.add(kind, globs, rule, anchors[Number(scope.isBuiltIn)], globs === contains));
      add(rule.wanted, 'path', when.path_matches);
      add(rule.wanted, 'url', when.url_matches);
      add(rule.wanted, 'domain', when.domain_matches);
      add(rule.wanted, 'command', when.command_matches);
      add(rule.wanted, 'command', contains);
      add(rule.unwanted, 'path', when.path_not_matches);
      add(rule.unwanted, 'url', when.url_not_matches);
      add(rule.unwanted, 'command', when.command_not_matches);
      return rule;
    });
  });
}

function scopeOf({ match, rules }: PolicySource, isBuiltIn: boolean): Scope {
  return {
    tools: match?.tool,
    server: match?.server && textTest(match.server),
    agent: match?.agent && textTest(match.agent),
    isBuiltIn,
    follows: {
      paths: rules.some(({ when }) => when?.path_matches ?? when?.path_not_matches),
      urls: rules.some(({ when }) => when?.url_matches ?? when?.url_not_matches ?? when?.domain_matches),
    },
  };
}
