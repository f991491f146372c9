import { accessSync, constants, lstatSync, mkdirSync, readFileSync, realpathSync } from 'node:fs';
import { dirname } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { lock } from 'proper-lockfile';
import writeFileAtomic from 'write-file-atomic';
import { exceptionText, withExceptions } from './edit-text.ts';
import { causeOf, UserError } from './errors.ts';
import { defaultConfigFile, loadConfig } from './load.ts';
import { parseConfig } from './parse.ts';
import { DEFAULT_PRESET } from './presets.ts';
import type { Exception } from './schema.ts';
import { configTemplate } from './template.ts';

// Long enough to outlast the lock of a process that was killed, which goes stale after ten seconds.
const RETRIES = { retries: 150, minTimeout: 20, maxTimeout: 100, randomize: true };

const scopeOf = ({ rule, server, tool, path, fingerprint }: Exception) =>
  JSON.stringify([rule, server, tool, path, fingerprint]);

/** Whether it is the default config, and the built-in preset still stands in for it. */
export const isYetToBeMade = (file: string) =>
  file === defaultConfigFile() && !lstatSync(file, { throwIfNoEntry: false });

/** Adds those that the file does not have, and returns them. The default config is made if there is none. */
export async function addExceptions(file: string, exceptions: readonly Exception[]): Promise<Exception[]> {
  try {
    const isNew = isYetToBeMade(file);
    if (isNew) mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    const release = await lock(isNew ? file : realpathSync(file), { realpath: false, retries: RETRIES });
    try {
      return await addWhileLocked(file, exceptions);
    } finally {
      await release();
    }
  } catch (error) {
    throw error instanceof UserError ? error : new UserError(`cannot edit the config ${file}: ${causeOf(error)}`);
  }
}

async function addWhileLocked(file: string, exceptions: readonly Exception[]): Promise<Exception[]> {
  const isNew = isYetToBeMade(file);
  const { exceptions: present } = await loadConfig(isNew ? undefined : file);
  const scopes = new Set(present.map(scopeOf));
  const added = exceptions.filter((exception) => !scopes.has(scopeOf(exception)) && scopes.add(scopeOf(exception)));
  if (added.length === 0) return [];
  // A rename would replace a file that its owner has made read-only.
  if (!isNew) accessSync(file, constants.W_OK);
  const before = isNew ? configTemplate(DEFAULT_PRESET) : readFileSync(file, 'utf8');
  const after = withExceptions(before, added);
  if (!differsOnlyBy(added, before, after)) {
    const lines = added.map((exception) => `  - ${exceptionText(exception)}`);
    throw new UserError([`cannot add to ${file} as it is laid out; put this under "exceptions:"`, ...lines].join('\n'));
  }
  await writeFileAtomic(file, after);
  return added;
}

function differsOnlyBy(added: readonly Exception[], before: string, after: string): boolean {
  try {
    const [was, is] = [before, after].map((text) => parseConfig(text.replace(/^\ufeff/, ''), ''));
    const wanted = { ...was, exceptions: [...(was.exceptions ?? []), ...added] };
    return isDeepStrictEqual(JSON.parse(JSON.stringify(is)), JSON.parse(JSON.stringify(wanted)));
  } catch {
    return false;
  }
}
