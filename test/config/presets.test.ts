import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { PRESET_NAMES, presetNamed } from '../../src/config/presets.ts';
import { fileSchema } from '../../src/config/schema.ts';

test('every file in presets/ has a name that can be chosen', () => {
  expect(
    readdirSync('presets')
      .filter((name) => name !== 'profiles')
      .sort(),
  ).toEqual(PRESET_NAMES.map((name) => `${name}.yaml`).sort());
});

test.each([
  ['claude-code', 'enforce', 'block', 'block', 'block', 'mark'],
  ['cursor', 'enforce', 'block', 'block', 'block', 'mark'],
  ['claude-desktop', 'enforce', 'block', 'block', 'strip', 'mark'],
  ['generic-agent', 'enforce', 'warn', 'warn', 'warn', 'mark'],
  ['balanced', 'enforce', 'warn', 'warn', 'warn', 'mark'],
  ['strict', 'enforce', 'block', 'block', 'block', 'block'],
  ['audit', 'monitor', 'block', 'block', 'block', 'mark'],
])('%s: %s, calls %s, tools %s, replies %s, suspicious ones %s', (preset, mode, calls, tools, replies, suspicious) => {
  const { config } = presetNamed(preset);
  expect(config).toMatchObject({
    preset,
    mode,
    mcp_input_scanning: { action: calls },
    mcp_tool_scanning: { action: tools },
    response_scanning: { action: replies, suspicious },
  });
  expect(fileSchema.parse(config)).toEqual(config);
});
