import { statsOf } from '../policy/disk.ts';
import { absolute } from '../policy/places.ts';
import type { Message } from './envelope.ts';

// A file server starts relative paths at a folder that it serves, and not at its working folder.

const MOST_FOLDERS = 16;

/** The folders that a server's command ends with. */
export function foldersEnding(command: readonly string[]): string[] {
  const folders: string[] = [];
  for (const word of command.slice(1).reverse()) {
    const folder = absolute(word, absolute(process.cwd(), '/'));
    if (isFolder(folder)) folders.unshift(folder);
    // A server passes over a folder that is gone.
    else if (!/^[~/]/.test(word) || statsOf(folder)) break;
  }
  return folders.slice(0, MOST_FOLDERS);
}

/** The folders in a client's answer to `roots/list`, if it has any. */
export function rootsIn({ document, result }: Message): string[] | undefined {
  const roots = document
    .items(document.member(result, 'roots'))
    .flatMap((root) => document.string(document.member(root, 'uri')) ?? [])
    .slice(0, MOST_FOLDERS)
    .map((uri) => absolute(uri, '/'))
    .filter(isFolder);
  return roots.length > 0 ? roots : undefined;
}

const isFolder = (path: string) => statsOf(path)?.isDirectory() ?? false;
