import { homedir } from 'node:os';
import { join } from 'node:path';
import { parseConfig } from '../../src/config/parse.ts';
import { overlay, presetNamed } from '../../src/config/presets.ts';
import { checkPolicy } from '../../src/guard/checks/policy.ts';
import { ROOT } from '../../src/json/document.ts';
import { documentOf } from '../../src/json/reader.ts';

export const PROJECT = join(homedir(), 'project');
const NO_HISTORY = { countCalls: () => 0, annotationsOf: () => undefined };
const DECISIONS = { block: 'deny', ask: 'ask', warn: 'watch' };

export const configOf = (yaml = 'version: 1') =>
  overlay(presetNamed('claude-code').config, parseConfig(yaml, 'f.yaml'));

export const callOf = (tool, args, { server = 'files', ...more } = {}) => ({
  kind: 'call',
  subject: { server, tool },
  document: documentOf(args),
  arguments: ROOT,
  isAction: true,
  cwd: PROJECT,
  ...more,
});

/** The policy check alone. Commands are only ever judged, never run. */
export function policy(yaml, history = {}, changes = {}) {
  const context = { config: { ...configOf(yaml), ...changes }, history: { ...NO_HISTORY, ...history } };
  const findings = (event) => checkPolicy(event, context);
  const said = (event) => [
    ...new Set(findings(event).map(({ action, rule }) => `${DECISIONS[action]} ${rule.slice('policy.'.length)}`)),
  ];
  const call = (tool, args = {}, more = {}) => said(callOf(tool, args, more));
  return { findings, said, call, run: (command) => call('execute', { command }) };
}
