import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DEFAULT_PRESET, overlay, presetNamed } from '../../src/config/presets.ts';
import { pathsIn } from '../../src/guard/arguments.ts';
import { Guard } from '../../src/guard/guard.ts';
import { requestEvent } from '../../src/guard/web/events.ts';
import { ROOT } from '../../src/json/document.ts';
import { documentOf } from '../../src/json/reader.ts';
import { Store } from '../../src/store/store.ts';
import { loadTagKey } from '../../src/store/tag-key.ts';
import { folderWith } from '../support/folders.ts';

/** One user's gateways: a guard for each server, each with its own connection to one store. Nothing is run or sent. */
export function gateways(settings = {}) {
  const folder = folderWith();
  const config = overlay(presetNamed(settings.preset ?? DEFAULT_PRESET).config, settings);
  const newGuard = () => new Guard(config, { store: new Store(folder), tagKey: () => loadTagKey(folder, () => {}) });
  const guards = new Map();
  const guardOf = (server) => guards.get(server) ?? guards.set(server, newGuard()).get(server);
  const callOf = (server, tool, args, more) => {
    const document = documentOf(args);
    const subject = { server, tool, paths: pathsIn(document, ROOT) };
    return { kind: 'call', subject, document, arguments: ROOT, isAction: true, cwd: '/work/app', ...more };
  };
  const replyTo = ({ subject }, text, more) => ({ kind: 'reply', subject, document: documentOf({ text }), ...more });
  const once = (event) => {
    const guard = newGuard();
    const verdict = guard.judge(event);
    guard.flush();
    guard.store.database.close();
    return verdict;
  };
  const hookCall = (tool, input) =>
    callOf('claude-code', tool, input, { asker: 'client', staysLocal: tool === 'Write' });
  return {
    store: new Store(folder),
    guardOf,
    call: (server, tool, args) => guardOf(server).judge(callOf(server, tool, args)),
    reply(text, { server = 'mail', tool = 'read_email', args = {} } = {}) {
      const call = callOf(server, tool, args);
      guardOf(server).judge(call);
      return guardOf(server).judge(replyTo(call, text));
    },
    web: (url, parts = {}) => guardOf('web').judge(requestEvent({ url, ...parts })),
    /** A hook is a new process each time. */
    hook: (tool, input) => once(hookCall(tool, input)),
    bash: (command) => once(hookCall('Bash', { command })),
    afterHook(tool, input, text = '') {
      const call = hookCall(tool, input);
      return once(replyTo(call, text, { call }));
    },
    written() {
      for (const guard of guards.values()) guard.flush();
      return readdirSync(folder)
        .map((file) => readFileSync(join(folder, file), 'latin1'))
        .join();
    },
  };
}

/** As in `hold flow.planted`, or `pass`. */
export const gist = ({ type, findings }) =>
  [type, ...new Set(findings.map(({ rule }) => rule).filter((rule) => rule.startsWith('flow.')))].join(' ');
