import { expect, test } from 'vitest';
import { parseConfig } from '../../src/config/parse.ts';

const withRule = (rule) => `policies:\n  - name: p\n    rules:\n      - ${rule}`;

test("a file in Rampart's format loads as it is", () => {
  const { policies } = parseConfig(
    `version: "1"
default_action: allow
notify: {url: "https://hooks.example/a", platform: auto, on: [deny]}
policies:
  - name: releases
    description: ""
    enabled: true
    priority: 5
    match: {agent: "*", tool: exec}
    rules:
      - action: require_approval
        ask: {audit: true}
        when: {command_matches: ["make release"], call_count: {tool: exec, gte: 2, window: 1h}}
      - action: log
        when: {default: true}
`,
    'f.yaml',
  );
  expect(policies).toMatchObject([{ priority: 5, match: { tool: ['exec'] }, rules: [{}, { action: 'log' }] }]);
});

test.each([
  ['acton: deny', /f.yaml:4: policies\[0\].rules\[0\].acton is not a known key; the nearest is "action"/],
  ['{action: webhook}', /f.yaml:4: .*action must be one of: allow, watch, ask, deny/],
  ['{action: deny, when: {path_match: a}}', /the nearest is "path_matches"/],
  ['{action: allow, when: }', /when must hold keys and values/],
  ['{action: allow, when: {path_matches: }}', /path_matches\[0\] has no value/],
  ['{action: deny, when: {path_matches: []}}', /path_matches must not be empty/],
  ['{action: deny, when: {session_matches: [a]}}', /session_matches is not supported: Sluice has no session names/],
  ['{action: deny, when: {agent_depth: {gte: 1}}}', /agent_depth is not supported/],
  ['{action: deny, when: {response_matches: ["(?=a)"]}}', /RE2 has no lookaround/],
  ['{action: deny, when: {call_count: {gte: 1, window: soon}}}', /window must be a time such as/],
  [`{action: deny, when: {path_matches: '${'{a,b}'.repeat(20)}'}}`, /has too many alternatives/],
  ['{action: deny}\n  - {name: P, rules: []}', /f.yaml:5: policies\[1\].name is that of an earlier policy/],
])('%s is refused with its line', (rule, problem) => {
  expect(() => parseConfig(withRule(rule), 'f.yaml')).toThrow(problem);
});
