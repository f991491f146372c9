import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { newStore } from '../../support/conversation.ts';
import { SLUICE, start } from '../../support/sluice.ts';

export const MARKUP = '<img src=x onerror="document.title=1">\'"</pre>\u202e\x1b[2J';
export const MARKUP_AS_SHOWN = '<img src=x onerror="document.title=1">\'"</pre>\\u202e\\u001b[2J';

export const linkIn = (output) => /http:\S+#code=\S+/.exec(output)[0];

/** The built command, on a free port. */
export async function serving({ store = newStore(), flags = [], env: extra = {} } = {}) {
  const env = { SLUICE_HOME: store.folder.path, ...extra };
  const server = start([process.execPath, SLUICE, 'serve', '--listen', '0', ...flags], { env });
  await expect.poll(() => server.output.stdout).toContain('To stop it');
  const link = linkIn(server.output.stdout);
  const url = new URL(link).origin;
  const token = extra.SLUICE_TOKEN ?? readFileSync(join(store.folder.path, 'dashboard.token'), 'utf8').trim();
  const send = (path, body, headers = { authorization: `Bearer ${token}` }) =>
    fetch(url + path, {
      method: body === undefined ? 'GET' : 'POST',
      body: typeof body === 'object' ? JSON.stringify(body) : body,
      headers,
    });
  return { server, store, env, link, url, token, send };
}

export const addFinding = (store, columns = {}, detail = {}) =>
  store.chain.append({
    kind: 'finding',
    server: 'mail',
    tool: 'send',
    rule: 'injection.override',
    verdict: 'block',
    ...columns,
    detail: { title: 'instruction override', place: 'text', confidence: 'certain', ...detail },
  });

export const addFlow = (store) =>
  addFinding(store, { rule: 'flow.private' }, { source: { server: 'files', tool: 'read', time: 0, record: 7 } });

/** A finding with markup in every field that someone else can write. */
export const addMarkup = (store) =>
  addFinding(
    store,
    { server: MARKUP, tool: MARKUP, rule: MARKUP },
    {
      title: MARKUP,
      fingerprint: 'ab',
      excerpt: { before: MARKUP, match: MARKUP, after: MARKUP },
      source: { server: MARKUP, tool: MARKUP, time: 0 },
    },
  );
