// A server that does what each call's arguments say. Text to send comes reversed, so that the call itself is clean.
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';

const send = (message) => process.stdout.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
const unreverse = (text) => [...text].reverse().join('');

const TOOLS = {
  say: ({ reversed }) => unreverse(reversed),
  repeat: ({ text, times }) => text.repeat(times),
  env: ({ name }) => process.env[name] ?? 'unset',
  argv: () => JSON.stringify(process.argv.slice(2)),
  pid: () => String(process.pid),
  never: () => new Promise(() => {}),
  exit: ({ status }) => process.exit(status),
  async later({ milliseconds, times }) {
    await sleep(milliseconds);
    return 'x'.repeat(times);
  },
  progress(_args, { progressToken }) {
    for (const progress of [1, 2, 3]) send({ method: 'notifications/progress', params: { progressToken, progress } });
    return 'done';
  },
};

createInterface({ input: process.stdin }).on('line', async (line) => {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined || method === undefined) return send({ method: 'mock/heard', params: { line } });
  if (method !== 'tools/call') return send({ id, result: {} });
  const text = (await TOOLS[params.name]?.(params.arguments, params._meta)) ?? line;
  return send({ id, result: { content: [{ type: 'text', text }] } });
});
