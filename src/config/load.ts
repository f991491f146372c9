import { existsSync, readFileSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { causeOf, UserError } from './errors.ts';
import { settingsIn } from './parsed.ts';
import { DEFAULT_PRESET, overPreset, presetNamed } from './presets.ts';
import type { Config } from './schema.ts';

const POLL_MILLISECONDS = 500;

// Clients start their servers with no shell to expand the tilde.
export const expandTilde = (path: string) => path.replace(/^~(?=[\\/]|$)/, homedir);

export function sluiceFolder(): string {
  return resolve(expandTilde(process.env.SLUICE_HOME || '~/.sluice'));
}

export function defaultConfigFile(): string {
  return resolve(sluiceFolder(), 'sluice.yaml');
}

/** Never a file in the working folder unasked: a cloned repository must not be able to switch protection off. */
export function findConfigFile(named: string | undefined): string | undefined {
  const chosen = named ?? (process.env.SLUICE_CONFIG || undefined);
  if (chosen !== undefined) return resolve(expandTilde(chosen));
  return existsSync(defaultConfigFile()) ? defaultConfigFile() : undefined;
}

export async function loadConfig(file: string | undefined): Promise<Config> {
  if (file === undefined) return presetNamed(DEFAULT_PRESET).config;
  return { ...overPreset(await settingsIn(readConfigText(file), file)), file };
}

/** The keys of a file that keep findings from being acted on, whatever its preset. */
export async function keysThatOnlyLog(file: string): Promise<string[]> {
  const settings = await settingsIn(readConfigText(file), file);
  const values = {
    mode: settings.mode,
    'mcp_input_scanning.action': settings.mcp_input_scanning?.action,
    'mcp_tool_scanning.action': settings.mcp_tool_scanning?.action,
    'response_scanning.action': settings.response_scanning?.action,
    'dlp.in_responses': settings.dlp?.in_responses,
  };
  return Object.entries(values).flatMap(([key, value]) =>
    value === 'warn' || value === 'monitor' ? `${key}: ${value}` : [],
  );
}

export function readConfigText(file: string): string {
  try {
    return textOf(readFileSync(file), file);
  } catch (error) {
    throw error instanceof UserError ? error : new UserError(`cannot read the config ${file}: ${causeOf(error)}`);
  }
}

/** Strict, because Sluice writes these files back, and must not spoil what it could not read. */
export function textOf(bytes: Buffer | undefined, file: string): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new UserError(`${file}: the file is not UTF-8 text; save it as UTF-8`);
  }
}

/** Polls, because editors replace a file in ways that change events miss. Returns a function that stops it. */
export function watchConfig(
  file: string,
  changed: (config: Config) => void,
  rejected: (problem: string) => void,
): () => void {
  let seen = stampOf(file);
  const timer = setInterval(() => {
    const stamp = stampOf(file);
    if (stamp === seen) return;
    seen = stamp;
    loadConfig(file)
      .then(changed)
      .catch((error) => rejected(causeOf(error)));
  }, POLL_MILLISECONDS).unref();
  return () => clearInterval(timer);
}

function stampOf(file: string): string | undefined {
  try {
    const { ino, size, ctimeMs } = statSync(file);
    return `${ino} ${size} ${ctimeMs}`;
  } catch {
    return undefined;
  }
}
