import { type ChildProcessByStdio, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Readable, Writable } from 'node:stream';
import { percentile, printTable } from '../table.ts';
import type { Texts } from './texts.ts';

const SIZES = [
  { label: '200 B', bytes: 200, rounds: 10_000 },
  { label: '10 KB', bytes: 10_000, rounds: 3000 },
  { label: '100 KB', bytes: 100_000, rounds: 600 },
  { label: '1 MB', bytes: 1_000_000, rounds: 150 },
];
const POOL_BYTES = 16_000_000;
const WARM_UP_SHARE = 0.2;
const STARTS = 15;

const SERVER = 'bench/speed/instant-server.js';
const RELAY = ['bench/speed/parsing-relay.js', process.execPath];
const SLUICE = ['dist/sluice.js', 'mcp', 'proxy', '--', process.execPath];

// An id is free again once its request is answered, so one serves for all.
const line = (message: object) => `${JSON.stringify({ jsonrpc: '2.0', id: 1, ...message })}\n`;
const call = (text: string) =>
  line({ method: 'tools/call', params: { name: 'note', arguments: { path: 'notes.md', text } } });
const reply = (text: string) => line({ result: { content: [{ type: 'text', text }] } });

/** A client with one request in flight. */
class Connection {
  refusals = 0;
  private readonly child: ChildProcessByStdio<Writable, Readable, null>;
  private answered = () => {};

  constructor(gateway: string[], home: string) {
    const env = { ...process.env, SLUICE_HOME: home, SLUICE_CONFIG: '' };
    this.child = spawn(process.execPath, [...gateway, SERVER, join(home, 'replies')], {
      env,
      stdio: ['pipe', 'pipe', 'ignore'],
    });
    this.child.stdout.on('data', (chunk: Buffer) => {
      if (chunk.at(-1) !== 0x0a) return;
      if (chunk.length < 1000 && chunk.includes('"code":-31403')) this.refusals++;
      this.answered();
    });
  }

  async time(request: Buffer): Promise<number> {
    const start = performance.now();
    await new Promise<void>((resolve) => {
      this.answered = resolve;
      this.child.stdin.write(request);
    });
    return performance.now() - start;
  }

  peakMegabytes(): string {
    const status = `/proc/${this.child.pid}/status`;
    return existsSync(status)
      ? (Number(/VmHWM:\s*(\d+)/.exec(readFileSync(status, 'utf8'))?.[1]) / 1024).toFixed(0)
      : 'n/a';
  }

  async close(): Promise<void> {
    this.child.stdin.end();
    await once(this.child, 'exit');
  }
}

export async function roundTrips(texts: Texts): Promise<void> {
  const home = mkdtempSync(join(tmpdir(), 'sluice-bench-'));
  const pools = [texts.prose(POOL_BYTES / 2), texts.code(POOL_BYTES / 2)];
  const rows: string[][] = [];
  try {
    for (const { label, bytes, rounds } of SIZES) {
      const count = Math.min(rounds, POOL_BYTES / bytes);
      const samples = Array.from({ length: count }, (_, index) => {
        const pool = pools[index % 2];
        const start = Math.floor(((pool.length - bytes) * index) / count);
        return pool.slice(start, start + bytes);
      });
      rows.push([label, 'call', ...(await compare(home, samples.map(call), [reply('ok')], rounds))]);
      rows.push([label, 'reply', ...(await compare(home, [call('ok')], samples.map(reply), rounds))]);
    }
    const header = [
      'size',
      'text in',
      'relay p50',
      'Sluice p50',
      'ratio',
      'relay p99',
      'Sluice p99',
      'ratio',
      'relay MB',
      'Sluice MB',
      'refused',
    ];
    printTable('Round trips in ms, and peak resident memory', header, rows);
    await startUp(home);
  } finally {
    rmSync(home, { recursive: true });
  }
}

async function compare(home: string, calls: string[], replies: string[], rounds: number): Promise<string[]> {
  writeFileSync(join(home, 'replies'), replies.join(''));
  const requests = calls.map((text) => Buffer.from(text));
  const [relay, sluice] = [RELAY, SLUICE].map((gateway) => ({
    connection: new Connection(gateway, home),
    times: [] as number[],
  }));
  for (let round = 0; round < rounds; round++) {
    // Interleaved, and taking turns to go first, so that both meet the same machine.
    for (const { connection, times } of round % 4 < 2 ? [relay, sluice] : [sluice, relay]) {
      const time = await connection.time(requests[round % requests.length]);
      if (round >= rounds * WARM_UP_SHARE) times.push(time);
    }
  }
  const cells = [0.5, 0.99].flatMap((fraction) => {
    const [base, ours] = [percentile(relay.times, fraction), percentile(sluice.times, fraction)];
    return [base.toFixed(3), ours.toFixed(3), (ours / base).toFixed(2)];
  });
  cells.push(
    relay.connection.peakMegabytes(),
    sluice.connection.peakMegabytes(),
    `${sluice.connection.refusals}/${rounds}`,
  );
  await Promise.all([relay.connection.close(), sluice.connection.close()]);
  return cells;
}

async function startUp(home: string): Promise<void> {
  writeFileSync(join(home, 'replies'), reply('ok'));
  writeFileSync(join(home, 'named.yaml'), 'preset: claude-code\n');
  const gateways = {
    'The server alone': [],
    'Parsing relay': RELAY,
    Sluice: SLUICE,
    'Sluice with a config file': SLUICE.toSpliced(3, 0, '--config', join(home, 'named.yaml')),
  };
  const rows: string[][] = [];
  for (const [name, gateway] of Object.entries(gateways)) {
    const times: number[] = [];
    for (let round = 0; round < STARTS; round++) {
      const start = performance.now();
      const connection = new Connection(gateway, home);
      await connection.time(Buffer.from(call('ok')));
      times.push(performance.now() - start);
      await connection.close();
    }
    rows.push([name, percentile(times, 0.5).toFixed(0)]);
  }
  printTable('From launch to the first answer, in ms', ['', 'p50'], rows);
}
