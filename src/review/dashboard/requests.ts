import type { Context, MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { type core, type output, strictObject } from 'zod/mini';
import { UserError } from '../../config/errors.ts';

/** The limit is asked for each time, since the config may change. */
export function limitedTo(limit: () => number, setting = ''): MiddlewareHandler {
  return (context, next) => {
    const maxSize = limit();
    const error = `the body is larger than the limit of ${maxSize} bytes${setting && ` (${setting})`}`;
    return bodyLimit({ maxSize, onError: () => context.json({ error }, 413) })(context, next);
  };
}

/** A JSON object with these keys and no others. An error never quotes the body, which may hold a secret. */
export async function bodyOf<Shape extends core.$ZodShape>({ req }: Context, shape: Shape) {
  const schema = strictObject(shape);
  const keys = Object.keys(shape).join(', ');
  const parsed = schema.safeParse(await req.json().catch(() => undefined));
  if (parsed.success) return parsed.data as output<typeof schema>;
  const [issue] = parsed.error.issues;
  if (issue.code === 'unrecognized_keys') throw new UserError(`the body has an unknown key; its keys are ${keys}`);
  if (issue.path.length === 0) throw new UserError(`the body must be a JSON object, whose keys are ${keys}`);
  const wanted =
    issue.code === 'invalid_value'
      ? `one of ${issue.values.join(', ')}`
      : issue.code === 'invalid_type'
        ? `a ${issue.expected}`
        : 'valid';
  throw new UserError(`"${issue.path.join('.')}" must be ${wanted}`);
}
