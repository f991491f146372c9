import { defaultConfigFile, findConfigFile } from '../config/load.ts';
import type { PresetName } from '../config/presets.ts';
import type { Config } from '../config/schema.ts';
import { configTemplate } from '../config/template.ts';
import { emit } from './generate.ts';
import { complain, print } from './terminal.ts';

export function init({
  preset,
  profile,
  force,
}: {
  preset: PresetName;
  profile: Config['profile'];
  force?: boolean;
}): void {
  const output = defaultConfigFile();
  emit(configTemplate(preset, profile), { output, force });
  if (profile === 'allowlist') print('Every call is denied until a policy in that file allows it.');
  if (findConfigFile(undefined) !== output) complain('note: SLUICE_CONFIG names another file, which is used instead');
}
