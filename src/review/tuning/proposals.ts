import { posix } from 'node:path';
import { UserError } from '../../config/errors.ts';
import type { Exception } from '../../config/schema.ts';
import { compileExceptions, lifts, plainPath } from '../../guard/exceptions.ts';
import { HIDDEN } from '../../guard/redactor.ts';
import { visible } from '../../guard/visible.ts';
import type { FindingRecord } from '../../store/findings.ts';
import { timeOf } from '../record-text.ts';

/** How much an exception lifts its rule for: one passage, any text in the same files, a whole tool or a whole server. */
export const SCOPES = ['passage', 'path', 'tool', 'server'] as const;
export type Scope = (typeof SCOPES)[number];

export interface Choice {
  readonly scope?: Scope;
  readonly reason?: string;
}

// The record has no name where the real one held a secret, or could not be stored.
const isName = (name: string | null): name is string => !!name && name !== HIDDEN && !name.includes('\ufffd');

// In brackets, since a backslash in a path is taken for a folder separator. `./` would be dropped, and `..` is a range.
const literal = (name: string) =>
  name.replace(/[*?[\](){}|+,"\\]|^\.(?=\/)|(?<=\.)\./g, (character) =>
    character === '\\' ? '[\\\\]' : `[${character}]`,
  );

function pathGlob({ paths = [] }: FindingRecord): string | undefined {
  if (paths.length === 0 || !paths.every(isName)) return undefined;
  const globs = [...new Set(paths)].map((path) => literal(plainPath(path)));
  return globs.length === 1 ? globs[0] : `{${globs.join(',')}}`;
}

/** `undefined` where the record lacks what that scope is bound to. */
function exceptionFor(finding: FindingRecord, scope: Scope): Exception | undefined {
  const { fingerprint } = finding;
  const [server, tool] = [finding.server, finding.tool].map((name) => (isName(name) ? literal(name) : undefined));
  const path = pathGlob(finding);
  const bounds = {
    passage: fingerprint ? { tool, fingerprint } : tool && { tool, path },
    path: tool && path && { tool, path },
    tool: tool && { tool },
    server: server && {},
  }[scope];
  const exception = bounds ? { rule: literal(finding.rule), server, ...bounds } : undefined;
  return exception && lifts(compileExceptions([exception]), finding) ? exception : undefined;
}

/** The scopes that all of these findings can be excepted in, narrowest first. */
export function scopesFor(findings: readonly FindingRecord[]): Scope[] {
  return SCOPES.filter((scope) => findings.every((finding) => exceptionFor(finding, scope)));
}

/** The exceptions that lift these findings. Names match only themselves. */
export function proposalsFor(
  findings: readonly FindingRecord[],
  { scope = 'passage', reason }: Choice = {},
): Exception[] {
  const proposals = new Map<string, Exception>();
  for (const finding of findings) {
    const exception = exceptionFor(finding, scope);
    if (!exception) {
      const others = scopesFor([finding]).map((other) => (other === 'passage' ? 'no --widen' : `--widen ${other}`));
      const advice = others.length > 0 ? `; use ${others.join(' or ')}` : '';
      throw new UserError(`finding ${finding.id} names no ${scope} that an exception can be bound to${advice}`);
    }
    const key = JSON.stringify(exception);
    const why = reason?.trim() || usualReason(finding, exception);
    if (!proposals.has(key)) proposals.set(key, { ...exception, reason: why });
  }
  return [...proposals.values()];
}

/** A fingerprint tells whoever reads the config nothing, and the record that it came from does not last. */
function usualReason({ id, time, paths = [] }: FindingRecord, { fingerprint }: Exception): string {
  const file = fingerprint && paths.length === 1 && isName(paths[0]) ? `, in ${visible(posix.basename(paths[0]))}` : '';
  return `finding ${id} of ${timeOf(time).slice(0, 10)}${file}`;
}

/** As `proposalsFor`, with none where the findings cannot be excepted in that scope. */
export function offerFor(findings: readonly FindingRecord[], choice: Choice = {}): Exception[] {
  return findings.every((finding) => exceptionFor(finding, choice.scope ?? 'passage'))
    ? proposalsFor(findings, choice)
    : [];
}
