import { type PresetName, presetNamed } from './presets.ts';
import type { Config } from './schema.ts';

/** Only the preset and a chosen profile are set, so that changing one line changes the behaviour. The rest is there to uncomment. */
export function configTemplate(name: PresetName, profile?: Config['profile']): string {
  const { summary, config } = presetNamed(name);
  const choice = (setting: string, choices: string) => `#${setting.padEnd(40)} # ${choices}`;
  return `# Sluice configuration. \`sluice check --config FILE\` validates it; running proxies follow your edits.
version: 1

# ${summary}.
# The preset supplies everything left out. \`sluice presets\` lists the others.
preset: ${name}

# What the preset sets. To change a line, remove its first #.
${choice(`mode: ${config.mode}`, 'enforce, monitor')}
${choice(`mcp_input_scanning: {action: ${config.mcp_input_scanning.action}}`, 'calls: warn, block, ask')}
${choice(`mcp_tool_scanning: {action: ${config.mcp_tool_scanning.action}}`, 'tool definitions: warn, block')}
${choice(`response_scanning: {action: ${config.response_scanning.action}}`, 'replies: warn, block, strip, ask')}
${choice(`approvals: {wait_seconds: ${config.approvals.wait_seconds}}`, 'how long `ask` holds a call')}
${choice(`flows: {enabled: ${config.flows.enabled}}`, 'follow secrets and planted addresses between calls')}
${choice(`audit: {max_days: ${config.audit.max_days}}`, 'how long the record is kept')}

# Built-in policies: standard, allowlist (also denies whatever you have not allowed) or none.
${profile ? `profile: ${profile}` : `#profile: ${config.profile}`}

# Your own policies add to the profile's. Actions are allow, watch, ask and deny.
#policies:
#  - name: reading
#    match: {tool: [read]}
#    rules:
#      - action: allow
#  - name: pushes
#    match: {tool: [exec]}
#    rules:
#      - {action: ask, when: {command_matches: ['git push*']}, message: Pushing needs approval}

# Secrets: what to do with those in replies, and your own formats in RE2 syntax.
#dlp:
${choice(`  in_responses: ${config.dlp.in_responses}`, 'mask, warn, off')}
#  patterns:
#    - {name: acme-key, regex: 'acme_[a-z0-9]{32}'}

# False alarms. A refusal names the \`sluice allow ID\` that adds an exception for it, or write your own.
#exceptions:
#  - {rule: injection.override, tool: read_text_file, path: '**/SECURITY.md', reason: quotes attacks}
`;
}
