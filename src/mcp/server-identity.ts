import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Redactor } from '../guard/redactor.ts';
import { UNSTEADY_NAME } from '../scan/secret-names.ts';

const SECRET_NAME = `[\\w-]*(?:${UNSTEADY_NAME})`;
const SECRET_FLAG = new RegExp(`^--?(?!-?no-)${SECRET_NAME}$`, 'i');
const NAMED_SECRET = new RegExp(`(?<![\\w-])(${SECRET_NAME}"?\\s*[=:])[^&,}]*`, 'gi');
const URL_PASSWORD = /(?<=:\/\/[^\s:/@]*):[^\s/]*@/g;
const MASK = /\[masked [^\]]*\]/g;
// Mixed letters and digits with no dash, or a UUID: a package's name is neither.
const RANDOM_WORD = /(?<!\w)(?:(?=[a-z_]*\d)\w{20,}|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})(?!\w)/gi;
const VERSION =
  /(?<=\w)(?:@|[=~>]=|:)(?:latest|next|beta|stable|sha256:.*|[~^v]?\d+\.[\w.*+-]+)$|(?<=\w)@[~^v]?\d+$|(?<![\d.])[-@v]*\d+\.\d+(?:\.\d+)?(?![\d.]*\d)/g;
const RUNS_THIS_PROJECT = /^(?:npm|pnpm|yarn|bun|uv|poetry|cargo|go|dotnet) (?:run|start)\b/;

/** What a server's pins are kept under: its command or its URL, less what changes while it stays the same server. */
export function serverIdentity(words: readonly string[], redactor: Redactor): string {
  const steady = words.map((word, index) => {
    if (SECRET_FLAG.test(words[index - 1] ?? '')) return '*';
    // `node server.js` is another server in each project.
    const located = index > 0 && /[./\\]/.test(word) && existsSync(word) ? resolve(word) : undefined;
    if (located) return located.replace(VERSION, '');
    const masked = redactor.maskString(word).replace(MASK, '*');
    return masked
      .replace(URL_PASSWORD, '@')
      .replace(NAMED_SECRET, '$1*')
      .replace(VERSION, '')
      .replace(RANDOM_WORD, '*');
  });
  const command = steady.join(' ');
  return RUNS_THIS_PROJECT.test(command) ? `${command} (in ${process.cwd()})` : command;
}
