import { readdirSync } from 'node:fs';
import { join } from 'node:path';

/** The regular files under some folders, in a fixed order. Links are not followed. */
export function filesUnder(folders: readonly string[]): string[] {
  return folders.flatMap((folder) =>
    readdirSync(folder, { withFileTypes: true })
      .sort((a, b) => (a.name < b.name ? -1 : 1))
      .flatMap((entry) => {
        const path = join(folder, entry.name);
        return entry.isDirectory() ? filesUnder([path]) : entry.isFile() ? [path] : [];
      }),
  );
}
