import * as z from 'zod/mini';
import { DURATION } from './duration.ts';
import { amount, entry, flag, listOf, oneOf, oneOrMore, regex, text, unsupported } from './fields.ts';

const MOST_ALTERNATIVES = 1000;
const alternativesIn = (glob: string) =>
  (glob.match(/\{[^{}]*\}/g) ?? []).reduce((count, group) => count * group.split(',').length, 1);

const glob = text.check(
  z.refine(
    (value) => alternativesIn(value) <= MOST_ALTERNATIVES,
    `has too many alternatives (at most ${MOST_ALTERNATIVES})`,
  ),
);
const globs = z.optional(oneOrMore(glob));
const regexes = z.optional(oneOrMore(regex));
const remark = z.optional(z.nullable(z.string({ error: 'must be text' })));
const NO_SESSIONS = 'Sluice has no session names; match on `server` or `tool`';
const NO_WEBHOOKS = 'Sluice leaves no decision to a webhook; use `action: ask`';

const duration = text.check(z.regex(DURATION, 'must be a time such as 30s, 5m or 1h'));
const argumentValue = z.pipe(
  z.transform((value: unknown) => (typeof value === 'boolean' ? String(value) : value)),
  glob,
);

const when = entry({
  path_matches: globs,
  path_not_matches: globs,
  path_access: z.optional(oneOrMore(oneOf('read', 'write', 'delete', 'use', 'list'))),
  command_matches: globs,
  command_not_matches: globs,
  command_contains: globs,
  url_matches: globs,
  url_not_matches: globs,
  domain_matches: globs,
  tool_param_matches: z.optional(
    z.record(z.string(), oneOrMore(argumentValue), { error: "must hold arguments' names, each with a glob" }),
  ),
  response_matches: regexes,
  response_not_matches: regexes,
  call_count: z.optional(entry({ tool: globs, gte: amount(0, 1_000_000_000), window: duration })),
  behaviour: z.optional(
    oneOrMore(
      oneOf(
        'run-download',
        'run-saved',
        'run-decoded',
        'reverse-shell',
        'fork-bomb',
        'disguise',
        'send-environment',
        'send-credential',
        'upload',
        'print',
        'remove-hooks',
        'drop-settings',
        'call-dashboard',
      ),
    ),
  ),
  default: z.optional(flag),
  session_matches: unsupported(NO_SESSIONS),
  session_not_matches: unsupported(NO_SESSIONS),
  agent_depth: unsupported('Sluice cannot tell how deeply a sub-agent is nested'),
});

const rule = entry({
  action: oneOf('allow', 'watch', 'ask', 'deny', 'log', 'require_approval'),
  when: z.optional(when),
  message: remark,
  // Every question is recorded, and `approvals.unattended` says what happens when nobody can be asked.
  ask: z.optional(entry({ audit: z.optional(flag), headless_only: z.optional(flag) })),
  webhook: unsupported(NO_WEBHOOKS),
});

const policy = entry({
  name: text,
  description: remark,
  enabled: z.optional(flag),
  priority: z.optional(amount(-1_000_000, 1_000_000)),
  match: z.optional(entry({ tool: globs, server: globs, agent: globs, session: unsupported(NO_SESSIONS) })),
  rules: listOf(rule),
});

const policies = listOf(policy).check(({ value, issues }) => {
  const names = new Set<string>();
  for (const [index, { name }] of value.entries()) {
    if (names.has(name.toLowerCase()))
      issues.push({ code: 'custom', path: [index, 'name'], message: 'is that of an earlier policy', input: name });
    names.add(name.toLowerCase());
  }
});

export const policyKeys = {
  profile: z.optional(oneOf('standard', 'allowlist', 'none')),
  default_action: z.optional(oneOf('allow', 'deny')),
  policies: z.optional(policies),
  /** Accepted so that Rampart's files load. `sluice check` says that it has no effect. */
  notify: z.optional(z.record(z.string(), z.unknown(), { error: 'must hold keys and values' })),
};
