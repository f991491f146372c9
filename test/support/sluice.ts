import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished } from 'vitest';
import { lineOf } from './messages.ts';

export const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const SLUICE = inProject('dist/sluice.js');
export const MOCK = [process.execPath, inProject('test/support/servers/mock.js')];

/** A server of a few lines, written in the test. */
export const script = (source) => [process.execPath, '-e', source];

/** None of the developer's variables, whose values Sluice would take for secrets. */
export const environment = (extra = {}) => ({
  PATH: process.env.PATH,
  NODE_PATH: process.env.NODE_PATH ?? '',
  HOME: homedir(),
  TMPDIR: homedir(),
  ...extra,
});

/** A process that is killed when its test ends. `unread` names the outputs that nobody reads until `read` is called. */
export function start([command, ...args], { env = {}, cwd = homedir(), unread = [] } = {}) {
  const child = spawn(command, args, { env: environment(env), cwd });
  const output = { stdout: '', stderr: '' };
  const read = (name) =>
    child[name].setEncoding('utf8').on('data', (text) => {
      output[name] += text;
    });
  for (const name of ['stdout', 'stderr']) if (!unread.includes(name)) read(name);
  child.stdin.on('error', () => {});
  onTestFinished(() => {
    child.kill('SIGKILL');
  });

  const closed = once(child, 'close');
  const messages = () => jsonLines(output.stdout);
  const send = (...sent) => child.stdin.write(sent.map(lineOf).join(''));
  const answerTo = async (id) => {
    const find = () => messages().find((message) => message.id === id && !message.method);
    await expect.poll(find).toBeDefined();
    return find();
  };
  const ended = async () => ({ status: (await closed)[0], ...output });
  return {
    child,
    output,
    read,
    messages,
    send,
    answerTo,
    ended,
    ask(message) {
      send(message);
      return answerTo(message.id);
    },
    finish(input = '') {
      child.stdin.end(input);
      return ended();
    },
  };
}

export const sluice = (args, { input = '', ...options } = {}) =>
  start([process.execPath, SLUICE, ...args], options).finish(input);

export const proxied = (server, flags = []) => [process.execPath, SLUICE, 'mcp', 'proxy', ...flags, '--', ...server];

export const startProxy = (server, { flags = [], ...options } = {}) => start(proxied(server, flags), options);

export const jsonLines = (text) =>
  text
    .split('\n')
    .slice(0, -1)
    .map((line) => JSON.parse(line));

/** Sluice's own lines, from among the server's. */
export const logIn = (stderr) => jsonLines((stderr.match(/^\{"level":\d+,.*\n/gm) ?? []).join(''));

export function isRunning(pid) {
  try {
    // Where nothing reaps orphans, as in many containers, a dead one stays as a zombie.
    if (process.platform === 'linux') return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
