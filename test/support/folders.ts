import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';

/** A new folder that holds these files. It lies in the test's temporary home, and goes with it. */
export function folderWith(files = {}) {
  const folder = mkdtempSync(join(homedir(), 'files-'));
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), contents);
  }
  return folder;
}

export const fileWith = (contents, name = 'sluice.yaml') => join(folderWith({ [name]: contents }), name);
