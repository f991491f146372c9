import { type PresetName, presetNamed } from './presets.ts';

/** Only the preset is set, so that changing that one line changes the behaviour. The rest is there to uncomment. */
export function configTemplate(name: PresetName): string {
  const { summary, config } = presetNamed(name);
  const choice = (setting: string, choices: string) => `# ${setting.padEnd(40)} # ${choices}`;
  return `# Sluice configuration. \`sluice check --config FILE\` validates it; running proxies follow your edits.
version: 1

# ${summary}.
# The preset supplies everything left out. \`sluice presets\` lists the others.
preset: ${name}

# What the preset sets. Uncomment a line to change it.
${choice(`mode: ${config.mode}`, 'enforce, monitor')}
${choice(`mcp_input_scanning: {action: ${config.mcp_input_scanning.action}}`, 'calls: warn, block, ask')}
${choice(`mcp_tool_scanning: {action: ${config.mcp_tool_scanning.action}}`, 'tool definitions: warn, block')}
${choice(`response_scanning: {action: ${config.response_scanning.action}}`, 'replies: warn, block, strip, ask')}

# Secrets: what to do with those in replies, and your own formats in RE2 syntax.
# dlp:
${choice(`  in_responses: ${config.dlp.in_responses}`, 'mask, warn, off')}
#   patterns:
#     - {name: acme-key, regex: 'acme_[a-z0-9]{32}'}

# False alarms. Each finding's log line gives its rule, server and tool.
# exceptions:
#   - {rule: injection.override, tool: read_text_file, path: '**/SECURITY.md', reason: quotes attacks}
`;
}
