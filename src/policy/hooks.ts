import { readFileSync, statSync } from 'node:fs';
import type { PathUse } from './intent.ts';
import { nativePath } from './places.ts';

/** Whether a change to a client's settings, made with these arguments, switches Sluice's hooks off or takes them out. */
export function removesHooks({ path, access }: PathUse, args: string): boolean {
  if (/disableAllHooks(?!\W{1,8}false)/i.test(args)) return true;
  if (!holdsSluice(nativePath(path))) return false;
  if (access === 'delete') return true;
  const replacesAll = /"content"\s*:/.test(args);
  return replacesAll ? !/sluice/i.test(args) : /sluice|\.hooks\b/i.test(args);
}

function holdsSluice(file: string): boolean {
  try {
    return statSync(file).isFile() && /sluice/i.test(readFileSync(file, 'utf8'));
  } catch {
    return false;
  }
}
