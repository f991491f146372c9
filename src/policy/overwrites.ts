import type { JsonDocument, JsonNode } from '../json/document.ts';
import { textOf } from './disk.ts';
import type { PathUse } from './intent.ts';
import { isGuardedEnvFile } from './profiles.ts';

const NAME_WITH_A_VALUE = /^\s{0,80}(?:export )?([A-Za-z_][\w.-]{0,127}) ?= ?\S/gm;
const LONGEST_FILE = 1 << 18;

const namesIn = (text: string) => Array.from(text.matchAll(NAME_WITH_A_VALUE), ([, name]) => name);

/** An agent that may not read an environment file cannot know what writing the whole of it would lose. */
export function dropsSettings({ path, access }: PathUse, call: JsonDocument, args: JsonNode | undefined): boolean {
  const content = call.member(args, 'content');
  if (access !== 'write' || content === undefined || !isGuardedEnvFile(path)) return false;
  if (call.string(call.member(args, 'mode')) === 'append') return false;
  const kept = new Set(namesIn(call.string(content) ?? ''));
  return namesIn(textOf(path, LONGEST_FILE) ?? '').some((name) => !kept.has(name));
}
