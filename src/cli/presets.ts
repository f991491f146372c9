import { PRESET_NAMES, presetNamed } from '../config/presets.ts';
import { print } from './terminal.ts';

export function presets({ json }: { json?: boolean }): void {
  for (const name of PRESET_NAMES) {
    const { summary, config } = presetNamed(name);
    print(json ? JSON.stringify({ name, summary, config }) : `${name.padEnd(16)}${summary}`);
  }
}
