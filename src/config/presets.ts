import type { Config, ConfigFile } from './schema.ts';

export const PRESET_NAMES = [
  'claude-code',
  'cursor',
  'claude-desktop',
  'generic-agent',
  'balanced',
  'strict',
  'audit',
] as const;
export type PresetName = (typeof PRESET_NAMES)[number];
export const DEFAULT_PRESET: PresetName = 'claude-code';

export interface Preset {
  readonly summary: string;
  readonly config: Config;
}

/** The files of presets/, which the build has laid over their bases. */
export function presetNamed(name: PresetName): Preset {
  return require('#built/presets.json')[name];
}

export function overPreset(settings: ConfigFile): Config {
  return overlay(presetNamed(settings.preset ?? DEFAULT_PRESET).config, settings);
}

/** Sections merge key by key. A list replaces the base's list. */
export function overlay(base: Config, { version: _version, ...changes }: ConfigFile): Config {
  return merged(base, changes) as Config;
}

function merged(base: object | undefined, changes: object): object {
  const result: Record<string, unknown> = { ...base };
  for (const [key, value] of Object.entries(changes)) {
    result[key] = typeof value === 'object' && !Array.isArray(value) ? merged(result[key] as object, value) : value;
  }
  return result;
}
