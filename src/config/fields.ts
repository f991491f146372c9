import { closest } from 'fastest-levenshtein';
import * as z from 'zod/mini';
import { defaultEngine } from '../regex/engine.ts';

// The building blocks of the schema. Each forgives letter case, and says in its error what would have been right.

const isMapping = (value: unknown): value is object =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const lowerCaseKeys = (value: unknown): unknown =>
  isMapping(value) ? Object.fromEntries(Object.entries(value).map(([key, held]) => [key.toLowerCase(), held])) : value;

function knownKeys<Shape extends z.core.$ZodLooseShape>(shape: Shape) {
  const known = Object.keys(shape);
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === 'unrecognized_keys'
        ? issue.keys.map((key) => unknownKeyProblem(key, known)).join('\n')
        : notAMappingProblem(issue.input, known),
  });
}

function notAMappingProblem(value: unknown, known: string[]): string {
  const key = typeof value === 'string' && /^\w+(?=\s*[:=])/.exec(value)?.[0].toLowerCase();
  return key && known.includes(key)
    ? `must be written as "${key}: VALUE", with a colon and a space`
    : `must hold keys and values (${known.join(', ')})`;
}

function unknownKeyProblem(key: string, known: string[]): string {
  const [, start, mark] = /^(\w+)([:.])/.exec(key) ?? [];
  if (!known.includes(start)) return `is not a known key; the nearest is "${closest(key, known)}"`;
  return mark === ':' ? 'needs a space after its colon' : `has a dot in it; put the rest on an indented line below`;
}

/** A known key with nothing after it counts as left out, which is what commenting out a section's last line leaves. */
export function section<Shape extends z.core.$ZodLooseShape>(shape: Shape) {
  const tidy = (written: unknown): unknown => {
    const value = lowerCaseKeys(written);
    if (!isMapping(value)) return value;
    return Object.fromEntries(
      Object.entries(value).filter(([key, held]) => held !== null || !Object.hasOwn(shape, key)),
    );
  };
  return z.pipe(z.transform(tidy), knownKeys(shape));
}

/** One item of a list. Here an empty key is a mistake: left out, it would make an exception wider than was meant. */
export function entry<Shape extends z.core.$ZodLooseShape>(shape: Shape) {
  return z.pipe(z.transform(lowerCaseKeys), knownKeys(shape));
}

export function oneOf<const Word extends string>(...words: Word[]) {
  const lowerCase = z.transform((value: unknown) => (typeof value === 'string' ? value.trim().toLowerCase() : value));
  return z.pipe(lowerCase, z.enum(words, { error: `must be one of: ${words.join(', ')}` }));
}

export const flag = z.union([z.boolean(), z.stringbool()], { error: 'must be true or false' });

function textProblem({ input }: { input?: unknown }): string {
  if (input === undefined) return 'is missing';
  if (Array.isArray(input)) return 'takes one text, not a list; put one that starts with [ in single quotes';
  return input === null
    ? 'has no value; put one that starts with # or ~ in single quotes'
    : 'must be text; put it in single quotes';
}

export const text = z.string({ error: textProblem }).check(z.minLength(1, 'must not be empty'));

export function amount(least: number, most: number) {
  const error = `must be a number from ${least} to ${most}`;
  const asNumber = z.transform((value: unknown) => (typeof value === 'string' && value.trim() ? Number(value) : value));
  return z.pipe(asNumber, z.number({ error }).check(z.gte(least, error), z.lte(most, error)));
}

export function listOf<Item extends z.ZodMiniType>(item: Item) {
  return z.array(item, { error: 'must be a list, with "- " before each entry' });
}

/** A list, or its only entry by itself. An empty one is a mistake: its rule would never match. */
export function oneOrMore<Item extends z.ZodMiniType>(item: Item) {
  const asList = z.transform((value: unknown) => (Array.isArray(value) ? value : [value]));
  return z.pipe(asList, z.array(item).check(z.minLength(1, 'must not be empty')));
}

/** A key of another program's format that would change a rule's meaning if it were passed over. */
export const unsupported = (advice: string) => z.optional(z.never({ error: `is not supported: ${advice}` }));

export const regex = text.check((context) => {
  const problem = regexProblem(context.value);
  if (problem) context.issues.push({ code: 'custom', message: problem, input: context.value });
});

function regexProblem(pattern: string): string | undefined {
  try {
    return defaultEngine().compile(pattern).test(Buffer.alloc(0))
      ? 'matches empty text, so it would match everything'
      : undefined;
  } catch {
    // The engine's own message quotes the pattern, which may be a secret written out.
    return /\(\?<?[=!]|\\[1-9]/.test(pattern)
      ? 'is not a valid RE2 pattern: RE2 has no lookaround and no backreferences'
      : 'is not a valid RE2 pattern: check its brackets, escapes and repeat counts (at most 1000)';
  }
}
