import { closest } from 'fastest-levenshtein';
import * as z from 'zod/mini';

// The building blocks of the schema. Each forgives letter case, and says in its error what would have been right.

const isMapping = (value: unknown): value is object =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** A key with nothing after it counts as left out, which is what commenting out a section's last line leaves. */
function tidyKeys(value: unknown): unknown {
  if (!isMapping(value)) return value;
  return Object.fromEntries(
    Object.entries(value).flatMap(([key, entry]) => (entry === null ? [] : [[key.toLowerCase(), entry]])),
  );
}

export function section<Shape extends z.core.$ZodLooseShape>(shape: Shape) {
  const known = Object.keys(shape);
  const keys = z.strictObject(shape, {
    error: (issue) =>
      issue.code === 'unrecognized_keys'
        ? `is not a known key; the nearest is "${closest(issue.keys[0], known)}"`
        : `must hold keys and values (${known.join(', ')})`,
  });
  return z.pipe(z.transform(tidyKeys), keys);
}

export function oneOf<const Word extends string>(...words: Word[]) {
  const lowerCase = z.transform((value: unknown) => (typeof value === 'string' ? value.trim().toLowerCase() : value));
  return z.pipe(lowerCase, z.enum(words, { error: `must be one of: ${words.join(', ')}` }));
}

export const flag = z.union([z.boolean(), z.stringbool()], { error: 'must be true or false' });

export const text = z.pipe(
  z.transform((value: unknown) => (typeof value === 'number' ? String(value) : value)),
  z
    .string({ error: (issue) => (issue.input === undefined ? 'is missing' : 'must be text; put it in single quotes') })
    .check(z.minLength(1, 'must not be empty')),
);

export function amount(least: number, most: number) {
  const error = `must be a number from ${least} to ${most}`;
  const unquoted = z.transform((value: unknown) =>
    typeof value === 'string' && /^\d+$/.test(value) ? Number(value) : value,
  );
  return z.pipe(unquoted, z.number({ error }).check(z.gte(least, error), z.lte(most, error)));
}

export function listOf<Item extends z.ZodMiniType>(item: Item) {
  return z.array(item, { error: 'must be a list, with "- " before each entry' });
}
