import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { percentile, printTable } from '../table.ts';
import { RELAY, SLUICE } from './round-trip.ts';

const STARTS = 21;
const CALL = {
  id: 1,
  method: 'tools/call',
  params: { name: 'write_file', arguments: { path: 'notes.md', text: 'ok' } },
};
const GREETING = { protocolVersion: '2025-11-25', capabilities: {}, clientInfo: { name: 'benchmark', version: '1' } };
const OPENING = [
  { id: 1, method: 'initialize', params: GREETING },
  { method: 'notifications/initialized' },
  { id: 2, method: 'tools/list' },
];

/** From launch to the last answer: of a call to a server that starts at once, and of a real server's list of tools. */
export async function startUps(): Promise<void> {
  const home = mkdtempSync(join(tmpdir(), 'sluice-bench-'));
  writeFileSync(join(home, 'replies'), '{"jsonrpc":"2.0","id":1,"result":{"content":[{"type":"text","text":"ok"}]}}\n');
  writeFileSync(join(home, 'named.yaml'), 'preset: claude-code\n');
  const servers = [
    { args: ['bench/speed/instant-server.js', join(home, 'replies')], messages: [CALL] },
    { args: ['node_modules/@modelcontextprotocol/server-filesystem/dist/index.js', home], messages: OPENING },
  ];
  const gateways = Object.entries({
    'The server alone': [],
    'Parsing relay': RELAY,
    Sluice: SLUICE,
    'Sluice with a config file': SLUICE.toSpliced(3, 0, '--config', join(home, 'named.yaml')),
  }).map(([name, command]) => ({ name, command, times: servers.map((): number[] => []) }));
  try {
    for (let round = 0; round < STARTS; round++)
      for (const { command, times } of gateways)
        for (const [index, { args, messages }] of servers.entries())
          times[index].push(await timeToAnswer([...command, ...args], messages, home));
  } finally {
    rmSync(home, { recursive: true });
  }
  const rows = gateways.map(({ name, times }) => [name, ...times.map((each) => percentile(each, 0.5).toFixed(0))]);
  printTable('From launch, in ms', ['', 'to an instant answer', "to server-filesystem's tools"], rows);
}

async function timeToAnswer(args: string[], messages: object[], home: string): Promise<number> {
  const start = performance.now();
  const env = { PATH: process.env.PATH, SLUICE_HOME: home };
  const child = spawn(process.execPath, args, { env, stdio: ['pipe', 'pipe', 'ignore'] });
  const lines = createInterface({ input: child.stdout });
  for (const message of messages) {
    child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
    if (!('id' in message)) continue;
    const [answer] = await once(lines, 'line');
    if (!JSON.parse(answer).result) throw new Error(answer);
  }
  const time = performance.now() - start;
  child.stdin.end();
  await once(child, 'exit');
  return time;
}
