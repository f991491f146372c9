import { accessSync, constants, existsSync, lstatSync, mkdirSync, mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { causeOf } from '../config/errors.ts';

export const STORE_FILE = 'sluice.db';

export interface Folder {
  readonly path: string;
  /** Why Sluice's own folder cannot be used, where `path` is a temporary one. */
  readonly problem?: string;
}

/** Containers often have no home to write to. A store that exists is never passed over, since its pins would be. */
export function writableFolder(wanted: string): Folder {
  if (existsSync(join(wanted, STORE_FILE))) return { path: wanted };
  try {
    mkdirSync(wanted, { recursive: true, mode: 0o700 });
    accessSync(wanted, constants.W_OK);
    return { path: wanted };
  } catch (error) {
    return { path: temporaryFolder(), problem: `cannot write to ${wanted}: ${causeOf(error)}` };
  }
}

// One name for each user, so that their commands find their gateways, unless someone else has taken it.
function temporaryFolder(): string {
  const user = process.getuid?.() ?? 0;
  const path = join(tmpdir(), `sluice-${user}`);
  if (!lstatSync(path, { throwIfNoEntry: false })) mkdirSync(path, { recursive: true, mode: 0o700 });
  const found = lstatSync(path);
  return found.isDirectory() && found.uid === user && (found.mode & 0o077) === 0 ? path : mkdtempSync(`${path}-`);
}
