import { homedir } from 'node:os';
import { posix, resolve } from 'node:path';
import { closest } from 'fastest-levenshtein';
import picomatch from 'picomatch';
import type { Exception } from '../config/schema.ts';
import type { Rule } from '../scan/rules.ts';
import type { Subject } from './events.ts';

export type IsExcepted = (rule: string, subject: Subject) => boolean;

type Test = (value: string | undefined) => boolean;

/** In a name, `*` stands for anything. */
function nameTest(glob: string | undefined): Test {
  if (glob === undefined) return () => true;
  const matches = picomatch(glob, { bash: true, dot: true, nocase: true, nonegate: true });
  return (value) => value !== undefined && matches(value);
}

export function compileExceptions(exceptions: readonly Exception[]): IsExcepted {
  const compiled = exceptions.map(({ rule, server, tool, path }) => ({
    rule: nameTest(rule),
    server: nameTest(server),
    tool: nameTest(tool),
    path: path === undefined ? undefined : picomatch(tidyPath(path), { dot: true, nonegate: true }),
  }));
  return (id, subject) =>
    compiled.some(({ rule, server, tool, path }) => {
      if (!rule(id) || !server(subject.server) || !tool(subject.tool)) return false;
      // Every file must fit, or naming an excepted file beside another would except both.
      const { paths = [] } = subject;
      return (
        !path ||
        (paths.length > 0 && paths.every((each) => path(tidyPath(each)) || path(tidyPath(resolve(tidyPath(each))))))
      );
    });
}

/** The exceptions that can never apply, which are most often misspelt. */
export function unusedExceptions(
  exceptions: readonly Exception[],
  rules: readonly Rule[],
): { rule: string; nearest: string }[] {
  const ids = [...rules.map(({ id }) => id), 'secret.environment'];
  return exceptions
    .filter(({ rule }) => !rule.startsWith('message.') && !ids.some(nameTest(rule)))
    .map(({ rule }) => ({ rule, nearest: closest(rule, ids) }));
}

function tidyPath(path: string): string {
  return posix.normalize(
    path
      .replace(/^file:\/\//i, '')
      .replace(/^~(?=[\\/])/, homedir)
      .replaceAll('\\', '/'),
  );
}
