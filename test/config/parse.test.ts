import { describe, expect, test } from 'vitest';
import { parseConfig } from '../../src/config/parse.ts';
import { fakeToken } from '../support/fakes.ts';

const parse = (text) => parseConfig(text, 'f.yaml');

function problemIn(text) {
  try {
    parse(text);
  } catch (error) {
    return error.message;
  }
  return expect.unreachable('the config was accepted');
}

describe('values', () => {
  test.each(['1', '"1"', "'1'", '1.0'])('version: %s is version 1', (version) => {
    expect(Number(parse(`version: ${version}`).version)).toBe(1);
  });

  test('keys and choices may be in any letter case, while names and patterns keep theirs', () => {
    expect(parse('Mode: MONITOR\nDLP:\n  Scan_Env: False\n  Patterns: [{Name: Acme, Regex: ACME_x}]')).toEqual({
      mode: 'monitor',
      dlp: { scan_env: false, patterns: [{ name: 'Acme', regex: 'ACME_x' }] },
    });
  });

  test.each([
    ['no', false],
    ['off', false],
    ['"false"', false],
    ['0', false],
    ['Yes', true],
  ])('a flag of %s is %s', (written, value) => {
    expect(parse(`dlp: {scan_env: ${written}}`).dlp.scan_env).toBe(value);
  });

  test.each([
    ['"45"', 45],
    ['0.5', 0.5],
    ['"0.5"', 0.5],
    ['1e3', 1000],
  ])('a number of %s is %d', (written, value) => {
    expect(parse(`approvals: {wait_seconds: ${written}}`).approvals.wait_seconds).toBe(value);
  });

  test.each(['007', '1.10', '12e4', '0x1F', '12345678901234567890123'])(
    'the text %s is not read as a number',
    (text) => {
      expect(parse(`dlp: {patterns: [{name: ${text}, regex: ${text}}]}`).dlp.patterns).toEqual([
        { name: text, regex: text },
      ]);
    },
  );

  test('a section whose lines are all commented out counts as left out', () => {
    expect(parse('mode: monitor\ndlp:\n  # scan_env: false\nexceptions:\n')).toEqual({ mode: 'monitor' });
  });
});

describe('a mistake is named with its line and key', () => {
  test.each([
    ['version: 1\nmdoe: monitor', 'f.yaml:2: mdoe is not a known key; the nearest is "mode"'],
    [
      'version: 1\r\n\r\nDlp:\r\n  scanenv: true',
      'f.yaml:4: dlp.scanenv is not a known key; the nearest is "scan_env"',
    ],
    ['version: 1\nmdoe:', 'f.yaml:2: mdoe is not a known key'],
    ['version: 2', 'f.yaml:1: version must be 1'],
    ['\npreset: claude', 'f.yaml:2: preset must be one of: claude-code, cursor'],
    [
      'response_scanning:\n  action: drop',
      'f.yaml:2: response_scanning.action must be one of: warn, block, strip, ask',
    ],
    ['response_scanning: warn', 'f.yaml:1: response_scanning must hold keys and values (action'],
    ['response_scanning: {action:warn}', 'f.yaml:1: response_scanning.action needs a space after its colon'],
    ['limits:\n  max_depth: 1', 'f.yaml:2: limits.max_depth must be a number from 8 to 2000'],
    ['limits:\n  max_message_bytes: 64MB', 'f.yaml:2: limits.max_message_bytes must be a number'],
    ['approvals:\n  wait_seconds: ""', 'f.yaml:2: approvals.wait_seconds must be a number'],
    ['dlp:\n  scan_env: maybe', 'f.yaml:2: dlp.scan_env must be true or false'],
    ['exceptions:\n  rule: a', 'f.yaml:1: exceptions must be a list'],
    ['exceptions:\n  - rule: a\n  - tool: b', 'f.yaml:3: exceptions[1].rule is missing'],
    ['mode: enforce\nMode: monitor', 'f.yaml:2: Mode is set twice'],
    ['dlp:\n\tscan_env: true', 'f.yaml:2: not valid YAML: Tabs'],
    ['- a', 'f.yaml:1: the file must hold keys and values'],
    ['# nothing\n', 'f.yaml: the file has no settings'],
    ['mode: enforce\n---\nmode: monitor', 'f.yaml:2: not valid YAML'],
    ['exceptions:\n  - rule: a\n    path: *.md', /^f.yaml:3: .*single quotes/],
    ['dlp:\n  patterns:\n    - {name: a, regex: "\\d+"}', /^f.yaml:3: .*single quotes/],
    ["dlp:\n  patterns:\n    - {name: a, regex: '(?<=a)b'}", /^f.yaml:3: dlp.patterns\[0\].regex .*no lookaround/],
    ["dlp:\n  patterns:\n    - {name: a, regex: 'a*'}", 'regex matches empty text'],
    ['dlp:\n  patterns:\n    - {name: a, regex: left,right}', 'f.yaml:3: dlp.patterns[0].right is not a known key'],
  ])('%j', (text, problem) => {
    expect(problemIn(text)).toMatch(problem);
  });

  test.each(['path:', 'path: ~', 'server: #general', 'tool: null'])(
    '%j does not silently widen an exception',
    (line) => {
      expect(problemIn(`exceptions:\n  - rule: a\n    ${line}`)).toMatch(
        /^f.yaml:3: exceptions\[0\]\.\w+ has no value/,
      );
    },
  );

  test('each of several gets a line, with its own nearest key', () => {
    expect(problemIn('mdoe: monitor\nprest: audit\nversion: 3').split('\n').sort()).toEqual([
      'f.yaml:1: mdoe is not a known key; the nearest is "mode"',
      'f.yaml:2: prest is not a known key; the nearest is "preset"',
      'f.yaml:3: version must be 1',
    ]);
  });
});

test.each([
  'mode: SECRET',
  'SECRET: 1',
  'SECRET: 1\nSECRET: 2',
  'mode: *SECRET',
  'mode: !SECRET a',
  'mode: |SECRET',
  'dlp: {patterns: [{name: a, regex:SECRET}]}',
  "dlp: {patterns: [{name: a, regex: '(SECRET'}]}",
])('the error for %j does not repeat the secret', (text) => {
  const token = fakeToken();
  const problem = problemIn(text.replaceAll('SECRET', token));
  expect(problem).toMatch(/^f.yaml:\d/);
  expect(problem.toLowerCase()).not.toContain(token.slice(4, 14).toLowerCase());
});
