import { resolve } from 'node:path';
import { Hono } from 'hono';
import { enum as oneOf, optional, string } from 'zod/mini';
import { UserError } from '../../config/errors.ts';
import type { Guard } from '../../guard/guard.ts';
import { JsonError } from '../../json/reader.ts';
import { examine } from '../examine.ts';
import { sampleEvent } from '../samples.ts';
import { bodyOf, limitedTo } from './requests.ts';

const REQUEST = {
  text: string(),
  as: optional(oneOf(['response', 'arguments', 'tool', 'command', 'url'])),
  server: optional(string()),
  tool: optional(string()),
  path: optional(string()),
};

/** What `sluice scan --json` says, for other programs. */
export function scanApi(guard: Guard): Hono {
  const limit = limitedTo(() => guard.config.limits.max_message_bytes, 'limits.max_message_bytes');
  return new Hono()
    .post('/', limit, async (context) => {
      const { text, as = 'response', server = 'scan', tool, path } = await bodyOf(context, REQUEST);
      const subject = { server, tool, paths: path ? [resolve(path)] : [] };
      try {
        // A program that read the text from a file may have kept its byte order mark.
        return context.json(examine(guard, sampleEvent(as, text.replace(/^\ufeff/, ''), subject)));
      } catch (error) {
        if (!(error instanceof JsonError || error instanceof UserError)) throw error;
        return context.json({ error: guard.redactor.maskString(`the text cannot be judged: ${error.message}`) }, 422);
      }
    })
    .all('/', (context) => context.json({ error: 'it takes POST' }, 405, { allow: 'POST' }));
}
