import { hash, randomBytes } from 'node:crypto';
import { createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { listening, startProxy } from './support.ts';

test('a tunnel delivers every byte to a client that reads in fits and starts', async () => {
  const sent = Buffer.concat([Buffer.of(0), randomBytes(48 << 20)]);
  const port = await listening(createServer((socket) => socket.once('data', () => socket.end(sent))));
  const { socket } = await (await startProxy({ port })).tunnel('files.example:443');
  socket.write(Buffer.of(0));
  const chunks = [];
  for await (const chunk of socket) if (chunks.push(chunk) % 100 === 1) await sleep(20);
  expect(hash('sha256', Buffer.concat(chunks))).toBe(hash('sha256', sent));
});
