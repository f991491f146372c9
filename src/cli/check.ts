import { existsSync } from 'node:fs';
import { findConfigFile, loadConfig } from '../config/load.ts';
import { presetNamed } from '../config/presets.ts';
import { policyRules } from '../guard/checks/policy.ts';
import { rulesOf } from '../guard/rules.ts';
import { unusedExceptions } from '../guard/unused-exceptions.ts';
import { defaultActionOf } from '../policy/profiles.ts';
import { policiesOf } from '../policy/rules.ts';
import { notesOn, summaryOf } from '../policy/summary.ts';
import { complain, print, visible } from './terminal.ts';

// As JavaScript and sed write a pattern. It could be a path too, so it is no error.
const BETWEEN_SLASHES = /^\/[^/]+\/[gimsu]*$/;

export async function check(named: string | undefined): Promise<void> {
  const file = findConfigFile(named);
  const config = await loadConfig(file);
  const rules = rulesOf(config, process.env);
  const preset = presetNamed(config.preset).config;
  const actionOf = (section: 'mcp_input_scanning' | 'response_scanning' | 'mcp_tool_scanning') => {
    const [{ action }, { action: usual }] = [config[section], preset[section]];
    return action === usual ? action : `${action} (${section} overrides the preset's ${usual})`;
  };
  print(file ? `${visible(file)} is valid` : 'No config file; the built-in preset applies');
  print(`  preset      ${config.preset}`);
  print(`  mode        ${config.mode}`);
  print(
    `  actions     calls ${actionOf('mcp_input_scanning')}, replies ${actionOf('response_scanning')}, tool definitions ${actionOf('mcp_tool_scanning')}`,
  );
  print(`  rules       ${rules.length}`);
  print(`  exceptions  ${config.exceptions.length}`);
  print(`  profile     ${config.profile}, ${defaultActionOf(config)} by default`);
  print(`  policies    ${policiesOf(config).length}`);
  for (const policy of policiesOf(config)) print(`    ${visible(summaryOf(policy))}`);
  if (!file && existsSync('sluice.yaml'))
    complain('note: the sluice.yaml in this folder applies only where you name it, as in `sluice check sluice.yaml`');
  const nameable = [...rules, ...policyRules(config).map((id) => ({ id }))];
  for (const { rule, nearest } of unusedExceptions(config.exceptions, nameable)) {
    complain(`warning: the exception for "${rule}" names no rule; the nearest is "${nearest}"`);
  }
  for (const note of notesOn(config)) complain(`note: ${note}`);
  for (const { id, patterns } of rules.filter(({ id }) => id.startsWith('custom.'))) {
    const [{ source, plan }] = patterns;
    if (BETWEEN_SLASHES.test(source))
      complain(`warning: ${id} matches only text that has its slashes too; RE2 needs none, and (?i) ignores case`);
    if (!plan)
      complain(`note: ${id} has no literal of three characters to search for, so it runs over all text and is slower`);
  }
}
