import { describe, expect, test } from 'vitest';
import { loadConfig } from '../../src/config/load.ts';
import { PRESET_NAMES, presetNamed } from '../../src/config/presets.ts';
import { configTemplate } from '../../src/config/template.ts';
import { rulesOf } from '../../src/guard/rules.ts';
import { unusedExceptions } from '../../src/guard/unused-exceptions.ts';
import { fileWith } from '../support/folders.ts';

// A commented key, with the indented lines under it.
const SETTING = /^#[a-z_]+:.*\n(?:# {2}.*\n)*/gm;
const uncomment = (lines) => lines.replace(/^#/gm, '');

describe.each(PRESET_NAMES)('the generated file for %s', (name) => {
  const template = configTemplate(name);
  const { config } = presetNamed(name);

  test('loads as the preset', async () => {
    expect(await loadConfig(fileWith(template))).toEqual({ ...config, file: expect.any(String) });
  });

  test("shows the preset's own values, and examples that change it", async () => {
    const settings = template.match(SETTING);
    expect(settings.length).toBeGreaterThanOrEqual(6);
    for (const setting of settings) {
      const loaded = await loadConfig(fileWith(template.replace(setting, uncomment)));
      if (setting.includes(' - ')) expect(loaded).not.toEqual({ ...config, file: expect.any(String) });
      else expect(loaded).toEqual({ ...config, file: expect.any(String) });
    }
  });

  test('loads with everything uncommented, and its exception names a real rule', async () => {
    const loaded = await loadConfig(fileWith(template.replace(SETTING, uncomment)));
    expect(loaded.exceptions).toHaveLength(1);
    expect(unusedExceptions(loaded.exceptions, rulesOf(loaded))).toEqual([]);
  });
});
