import { expect, test, vi } from 'vitest';
import { parseConfig } from '../../src/config/parse.ts';

const policy = (glob, message = 'No') =>
  `policies:\n  - name: a\n    rules:\n      - action: deny\n        when: { command_matches: ["${glob}"] }\n        message: ${message}\n`;

test.each([
  ['```yaml\nversion: 1\n```\n', 'a:1: this line is a Markdown fence'],
  ['version: 1\n```\n', 'a:2: this line is a Markdown fence'],
  ['version:\u00a01\nmode: monitor\n', 'a:1: this line has a non-breaking'],
  ['mode:\u00a0monitor\n', 'a:1: this line has a non-breaking'],
  ['dlp:\n\u00a0\u00a0scan_env: false\n', 'a:2: this line has a non-breaking'],
  [policy('git\u00a0push*'), 'a:5: this line has a non-breaking'],
])('what copying brings along is named: %j', (text, message) => {
  expect(() => parseConfig(text, 'a')).toThrow(message);
});

test('an unusual space may stand in a comment, a remark or an exception, and anywhere as an escape', () => {
  const text = `# a\u00a0b\n${policy('a\\u00a0b', 'Non\u00a0!')}exceptions:\n  - { rule: r, path: 9\u202fAM.png }\n`;
  expect(parseConfig(text, 'a')).toMatchObject({
    policies: [{ rules: [{ when: { command_matches: ['a\u00a0b'] }, message: 'Non\u00a0!' }] }],
    exceptions: [{ path: '9\u202fAM.png' }],
  });
});

test("a template's braces get an error, and no warning that quotes them", () => {
  using warn = vi.spyOn(process, 'emitWarning');
  expect(() => parseConfig('mode: {{ hunter2 }}', 'a')).toThrow('a:1: mode must be one of');
  expect(warn).not.toHaveBeenCalled();
});

test.each([
  ['preset:strict', 'a:1: the file must be written as "preset: VALUE"'],
  ['dlp:\n  scan_env = false', 'a:1: dlp must be written as "scan_env: VALUE"'],
  [
    'response_scanning:\naction: warn',
    'a:2: action is not a known key here; if it belongs to response_scanning, indent',
  ],
  ['response_scanning.action: warn', 'a:1: response_scanning has a dot in it'],
  ['preset: strict\n mode: monitor', /a:1: .*check the indentation here and on the next line/],
  ['preset: strict\n\n# Modes.\n mode: monitor', 'a:4: this line is indented wrongly'],
  ['preset: strict\n#dlp:\n  in_responses: off', /a:3: .*uncomment the key that it belongs under/],
  ['dlp:\n  patterns:\n    - {name: a, regex: "\\bacme_[a-z]{32}"}', /a:3: .*is a backspace; .*single quotes/],
  ['exceptions:\n  - rule: *', /a:2: .*start with \* in single quotes/],
  ['exceptions:\n  - {rule: r, tool: [a, b]}', 'a:2: exceptions[0].tool takes one text, not a list'],
  ['dlp:\n  patterns:\n    - {name: a, regex: a{3,4}}', /a:3: .*braces or commas in single quotes/],
  ['preset: strict\n---\nmode: monitor', /a:2: .*documents; remove this "---"$/],
])('a slip in typing is met with its cure: %j', (text, message) => {
  expect(() => parseConfig(text, 'a')).toThrow(message);
});
