import { posix, relative, resolve } from 'node:path';
import type picomatch from 'picomatch';
import { expandTilde } from '../config/load.ts';
import type { Exception } from '../config/schema.ts';
import { withContents } from '../policy/globs/wildcards.ts';
import type { Sighting } from '../store/findings.ts';
import type { Subject } from './events.ts';
import { TAG_RULE } from './tags.ts';

export type IsExcepted = (
  rule: string,
  subject: Subject,
  fingerprints?: () => readonly string[],
  cwd?: string,
) => boolean;

type Test = (value: string | undefined) => boolean;

const PLAIN_NAME = /^[\w.-]+$/;

/** Compiled on first use: a hook starts afresh for each call, and most calls have no finding to except. */
function globTest(glob: string, options: picomatch.PicomatchOptions): (value: string) => boolean {
  let matches: picomatch.Matcher | undefined;
  return (value) => {
    matches ??= (require('picomatch') as typeof picomatch)(glob, options);
    return matches(value);
  };
}

/** In a name, `*` stands for anything. */
export function nameTest(glob: string | undefined): Test {
  if (glob === undefined) return () => true;
  if (PLAIN_NAME.test(glob)) return (value) => value?.toLowerCase() === glob.toLowerCase();
  // Otherwise `$$` would match `$`, and `[?]` would match `?/`.
  const exact = { fastpaths: false, strictSlashes: true };
  const matches = globTest(glob, { ...exact, bash: true, dot: true, nocase: true, nonegate: true });
  return (value) => value !== undefined && matches(value);
}

/** Whoever lifts all rules for a server does not mean masks to overwrite their files, so that rule must be named. */
function ruleTest(glob: string): Test {
  const fits = nameTest(glob);
  return (id) => (id === TAG_RULE ? glob.toLowerCase() === id : fits(id));
}

export function compileExceptions(exceptions: readonly Exception[]): IsExcepted {
  const compiled = exceptions.map(({ rule, server, tool, path, fingerprint }) => ({
    fingerprint: fingerprint?.toLowerCase(),
    rule: ruleTest(rule),
    server: nameTest(server),
    tool: nameTest(tool),
    path: path === undefined ? undefined : globTest(withContents(tidyPath(path)), { dot: true, nonegate: true }),
  }));
  // Each rule is held against the whole list once.
  const byRule = new Map<string, typeof compiled>();
  return (id, subject, fingerprintsOf, cwd = '.') => {
    const candidates = byRule.get(id) ?? compiled.filter(({ rule }) => rule(id));
    byRule.set(id, candidates);
    let found: readonly string[] | undefined;
    return candidates.some(({ server, tool, path, fingerprint }) => {
      if (!server(subject.server) || !tool(subject.tool)) return false;
      if (fingerprint !== undefined) found ??= fingerprintsOf?.();
      if (fingerprint !== undefined && !found?.includes(fingerprint)) return false;
      // Every file must fit, or naming an excepted file beside another would except both.
      const { paths = [] } = subject;
      return !path || (paths.length > 0 && paths.every((each) => spellingsOf(each, cwd).some(path)));
    });
  };
}

/** Whether a recorded finding would be excepted now. */
export function lifts(isExcepted: IsExcepted, { rule, server, tool, paths, fingerprint }: Sighting): boolean {
  const subject = { server: server ?? '', tool: tool ?? undefined, paths };
  return isExcepted(rule, subject, () => (fingerprint ? [fingerprint] : []));
}

/** As the call names it, in full, and from the working folder. */
function spellingsOf(path: string, cwd: string): string[] {
  const whole = resolve(cwd, tidyPath(path));
  return [path, whole, relative(cwd, whole)].map(tidyPath);
}

export const plainPath = (path: string) => posix.normalize(path.replace(/^file:\/\//i, '').replaceAll('\\', '/'));

const tidyPath = (path: string) => plainPath(expandTilde(path));
