import { readFileSync, type Stats, statSync } from 'node:fs';
import { nativePath } from './places.ts';

// A call may name anything, so what cannot be looked at counts as absent.

function orAbsent<Result>(look: () => Result): Result | undefined {
  try {
    return look();
  } catch {
    return undefined;
  }
}

export const statsOf = (path: string): Stats | undefined =>
  orAbsent(() => statSync(nativePath(path), { throwIfNoEntry: false }));

/** Only a plain file is read, since a pipe would never end. */
export function textOf(path: string, mostBytes = Infinity): string | undefined {
  const stats = statsOf(path);
  return stats?.isFile() && stats.size <= mostBytes
    ? orAbsent(() => readFileSync(nativePath(path), 'utf8'))
    : undefined;
}
