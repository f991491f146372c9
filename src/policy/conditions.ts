import { millisecondsIn } from '../config/duration.ts';
import type { JsonDocument, JsonNode } from '../json/document.ts';
import { defaultEngine, type Regex } from '../regex/engine.ts';
import { callsDashboard } from './dashboard.ts';
import { textTest } from './globs/text-globs.ts';
import { removesHooks } from './hooks.ts';
import type { Category, Intent } from './intent.ts';
import { toolNamed } from './names.ts';
import { dropsSettings } from './overwrites.ts';
import type { Part } from './parts.ts';
import type { RuleSource } from './profiles.ts';

/** A call, with all that rules may ask about it. */
export interface Case {
  readonly server: string;
  readonly tool?: string;
  readonly agent: string;
  readonly intent: Intent;
  readonly document?: JsonDocument;
  readonly arguments?: JsonNode;
  /** The text of its reply, when that is what is judged. */
  readonly reply?: Buffer;
  countCalls(milliseconds: number, counts: (server: string, tool: string) => boolean): number;
}

export type Condition = (part: Part, call: Case) => boolean;
type When = NonNullable<RuleSource['when']>;

/** What `match.agent` is compared with. */
export const AGENTS = { hook: 'claude-code', proxy: 'mcp-client' };

/** The names by which `match.tool` knows a tool, apart from its categories. */
export const namesOf = (server: string, tool = '') => [tool, `mcp__${server}__${tool}`];

/** With Rampart's names for the same. */
export const namesOfCategory = (category: Category): string[] =>
  ({ delete: [category, 'mcp-destructive'], send: [category, 'mcp-dangerous'], exec: [category, 'mcp-dangerous'] })[
    category as string
  ] ?? [category];

/** The conditions that are not lists of globs, cheapest first. */
export function conditionsOf(when: When, allows: boolean): Condition[] {
  const { path_access: accesses, behaviour, tool_param_matches: params, call_count: count } = when;
  const conditions: Condition[] = [];
  if (when.default === false && Object.keys(when).length === 1) conditions.push(() => false);
  if (accesses) conditions.push(({ path }) => path !== undefined && accesses.includes(path.access));
  if (behaviour) conditions.push((part, call) => behaviour.some((name) => behaves(name, part, call)));
  if (params) conditions.push(oncePerCall(paramsTest(params, allows)));
  if (count) conditions.push(oncePerCall(countTest(count)));
  if (when.response_matches) conditions.push(oncePerCall(replyTest(when.response_matches, true)));
  if (when.response_not_matches) conditions.push(oncePerCall(replyTest(when.response_not_matches, false)));
  return conditions;
}

function behaves(name: NonNullable<When['behaviour']>[number], { step, path, url }: Part, call: Case): boolean {
  if (name === 'call-dashboard') return url !== undefined && callsDashboard(url);
  if (name !== 'remove-hooks' && name !== 'drop-settings') return step.behaviours.has(name);
  if (path === undefined || call.document === undefined) return false;
  if (name === 'remove-hooks') return removesHooks(path, call.document);
  return !/append/i.test(call.tool ?? '') && dropsSettings(path, call.document, call.arguments);
}

function oncePerCall(test: (call: Case) => boolean): Condition {
  const results = new WeakMap<Case, boolean>();
  return (_part, call) => {
    const result = results.get(call) ?? test(call);
    results.set(call, result);
    return result;
  };
}

/** An argument may be a list, or be given in two spellings. One value is enough to restrict, and all must fit to allow. */
function paramsTest(params: Record<string, string[]>, allows: boolean): (call: Case) => boolean {
  const tests = Object.entries(params).map(([name, globs]) => ({
    name: name.toLowerCase(),
    fits: textTest(globs.flatMap((glob) => [glob, glob.replace(/^\*\*\//, '')])),
  }));
  return ({ document, arguments: args }) =>
    document !== undefined &&
    tests.some(({ name, fits }) => {
      const values = document
        .keys(args)
        .filter((key) => document.string(key)?.toLowerCase() === name)
        .flatMap((key) => (document.type(key + 1) === 'array' ? document.items(key + 1) : key + 1))
        .map((node) => document.string(node) ?? document.raw(node));
      return allows ? values.length > 0 && values.every(fits) : values.some(fits);
    });
}

function countTest({ tool = ['*'], gte, window }: NonNullable<When['call_count']>): (call: Case) => boolean {
  const milliseconds = millisecondsIn(window);
  const fits = textTest(tool);
  const counts = (server: string, name: string, categories: Iterable<Category> = toolNamed(name).categories) =>
    [...namesOf(server, name), ...[...categories].flatMap(namesOfCategory)].some(fits);
  return (call) => {
    const own = counts(call.server, call.tool ?? '', call.intent.categories) ? 1 : 0;
    return own + call.countCalls(milliseconds, (server, name) => counts(server, name)) >= gte;
  };
}

function replyTest(patterns: readonly string[], wanted: boolean): (call: Case) => boolean {
  let regexes: Regex[] | undefined;
  return ({ reply }) => {
    regexes ??= patterns.map((pattern) => defaultEngine().compile(pattern));
    return reply !== undefined && regexes.some((regex) => regex.test(reply)) === wanted;
  };
}
