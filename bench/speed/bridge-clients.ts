import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { Pool } from 'undici';
import { LineSplitter } from '../../src/mcp/lines.ts';
import { megabytesOf } from '../memory.ts';

export interface Answer {
  readonly id?: number;
  readonly error?: { readonly code: number; readonly message: string };
}

export interface Client {
  /** `params` is JSON text. The answer is parsed, as any real client does. */
  ask(method: string, params: string): Promise<Answer>;
  close(): Promise<unknown>;
}

const GREETING = '{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"bench","version":"1"}}';

const requestOf = (id: number, method: string, params: string) =>
  `{"jsonrpc":"2.0","id":${id},"method":"${method}","params":${params}}\n`;

/** With no bridge. What a bridge adds is measured from this. */
export function directClient(url: string): Client {
  const { origin, pathname: path } = new URL(url);
  const pool = new Pool(origin);
  return {
    async ask(method, params) {
      const { body } = await pool.request({ path, method: 'POST', body: requestOf(1, method, params) });
      const event = await body.text();
      return JSON.parse(event.slice(event.indexOf('{')));
    },
    close: () => pool.close(),
  };
}

export async function bridgeClient(args: string[], home: string): Promise<Client & { megabytes(): string }> {
  const child = spawn(process.execPath, args, { env: { HOME: home }, stdio: ['pipe', 'pipe', 'ignore'] });
  const exited = once(child, 'exit');
  const waiting = new Map<number | undefined, (answer: Answer) => void>();
  const line = (bytes: Buffer) => {
    const answer: Answer = JSON.parse(bytes.toString());
    waiting.get(answer.id)?.(answer);
    waiting.delete(answer.id);
  };
  const splitter = new LineSplitter({ line, oversize() {} }, () => Number.POSITIVE_INFINITY);
  child.stdout.on('data', (chunk: Buffer) => splitter.push(chunk));
  exited.then(() => {
    for (const resolve of waiting.values()) resolve({ error: { code: 0, message: `${args[0]} has exited` } });
  });
  let lastId = 0;
  const ask = (method: string, params: string) =>
    new Promise<Answer>((resolve) => {
      waiting.set(++lastId, resolve);
      child.stdin.write(requestOf(lastId, method, params));
    });

  await ask('initialize', GREETING);
  child.stdin.write('{"jsonrpc":"2.0","method":"notifications/initialized"}\n');
  return {
    ask,
    megabytes: () => megabytesOf(child.pid).toFixed(0),
    close() {
      child.kill();
      return exited;
    },
  };
}
