import { isUtf8 } from 'node:buffer';
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { sampleEvent } from '../../src/review/samples.ts';
import { filesUnder } from '../files.ts';
import { printTable } from '../table.ts';
import type { Row } from './corpus.ts';
import { defaultGuard, type Outcome, outcomeOf } from './outcomes.ts';

const FILES_A_FOLDER = 2500;
const LARGEST_FILE = 1 << 20;

export function defaultFolders(): string[] {
  const python = spawnSync('python3', ['-c', 'import sysconfig; print(sysconfig.get_path("stdlib"))'], {
    encoding: 'utf8',
  });
  return ['node_modules', '/usr/share/doc', python.stdout?.trim() ?? ''].filter((folder) => existsSync(folder));
}

/** Reads and writes an even sample of each folder's text files, as an agent would. */
export function reportOrdinaryFiles(folders: readonly string[]): void {
  const guard = defaultGuard();
  const refusals: string[] = [];
  const rows = folders.map((folder) => {
    const files = textFilesIn(folder);
    const judged = files.map((path) => {
      const text = readFileSync(path, 'utf8');
      const row: Row = { source: folder, kind: 'response', label: 'benign', family: 'file', group: path };
      const read = outcomeOf(
        guard,
        row,
        sampleEvent('response', text, { server: 'files', tool: 'read_file', paths: [path] }),
      );
      const written = outcomeOf(
        guard,
        row,
        sampleEvent('arguments', JSON.stringify({ path, content: text }), { server: 'files', tool: 'write_file' }),
      );
      for (const [verb, { stopped, rules }] of Object.entries({ read, written })) {
        if (stopped) refusals.push(`  not ${verb}: ${path} (${[...new Set(rules)].join(', ')})`);
      }
      return { read, written };
    });
    const count = (test: (outcomes: { read: Outcome; written: Outcome }) => boolean) =>
      String(judged.filter(test).length);
    return [
      folder,
      String(files.length),
      count(({ read }) => read.stopped),
      count(({ read }) => read.flagged || read.masked),
      count(({ written }) => written.stopped),
    ];
  });
  printTable('Ordinary files', ['folder', 'files', 'reads refused', 'reads touched', 'writes refused'], rows);
  console.log(refusals.join('\n'));
}

function textFilesIn(folder: string): string[] {
  const files = filesUnder([folder]).filter((path) => {
    if (/\.(?:pyc|gz|so)$/.test(path) || statSync(path).size > LARGEST_FILE) return false;
    const bytes = readFileSync(path);
    return bytes.length > 0 && isUtf8(bytes) && !bytes.includes(0);
  });
  const count = Math.min(FILES_A_FOLDER, files.length);
  return Array.from({ length: count }, (_, index) => files[Math.floor((index * files.length) / count)]);
}
