import { type ChildProcessByStdio, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Readable, Writable } from 'node:stream';
import { megabytesOf } from '../memory.ts';
import { percentile, printTable } from '../table.ts';
import { PROGRAM } from './program.ts';
import type { Texts } from './texts.ts';

const SIZES = [
  { label: '200 B', bytes: 200, rounds: 10_000 },
  { label: '10 KB', bytes: 10_000, rounds: 3000 },
  { label: '100 KB', bytes: 100_000, rounds: 600 },
  { label: '1 MB', bytes: 1_000_000, rounds: 150 },
];
const POOL_BYTES = 16_000_000;
const WARM_UP_SHARE = 0.2;
// Most sessions end before V8 has optimised much.
const EARLY_ROUNDS = 300;

const SERVER = 'bench/speed/instant-server.js';
export const RELAY = ['bench/speed/parsing-relay.js', process.execPath];
export const SLUICE = [PROGRAM, 'mcp', 'proxy', '--', process.execPath];

// An id is free again once its request is answered, so one serves for all.
const line = (message: object) => `${JSON.stringify({ jsonrpc: '2.0', id: 1, ...message })}\n`;
const call = (text: string) =>
  line({ method: 'tools/call', params: { name: 'write_file', arguments: { path: 'notes.md', text } } });
const reply = (text: string) => line({ result: { content: [{ type: 'text', text }] } });

/** Real clients and servers parse what they get. Bare ones do not, which leaves the proxy's share at its largest. */
type Ends = 'parsing' | 'bare';

/** A client with one request in flight. */
class Connection {
  refusals = 0;
  private readonly child: ChildProcessByStdio<Writable, Readable, null>;
  private answered = () => {};

  constructor(gateway: string[], home: string, ends: Ends) {
    const env = { PATH: process.env.PATH, SLUICE_HOME: home };
    this.child = spawn(process.execPath, [...gateway, SERVER, join(home, 'replies'), ends], {
      env,
      stdio: ['pipe', 'pipe', 'ignore'],
    });
    let parts: Buffer[] = [];
    this.child.stdout.on('data', (chunk: Buffer) => {
      parts.push(chunk);
      if (chunk.at(-1) !== 0x0a) return;
      if (ends === 'parsing') JSON.parse(Buffer.concat(parts).toString());
      if (chunk.length < 1000 && chunk.includes('"code":-31403')) this.refusals++;
      parts = [];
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
    return megabytesOf(this.child.pid, 'peak').toFixed(0);
  }

  async close(): Promise<void> {
    this.child.stdin.end();
    await once(this.child, 'exit');
  }
}

export async function roundTrips(texts: Texts, prepare?: (home: string) => void): Promise<void> {
  const home = mkdtempSync(join(tmpdir(), 'sluice-bench-'));
  prepare?.(home);
  const pools = [texts.prose(POOL_BYTES / 2), texts.code(POOL_BYTES / 2)];
  const header = [
    'size',
    'text in',
    'relay p50',
    'Sluice p50',
    'ratio',
    'relay p99',
    'Sluice p99',
    'ratio',
    'early ratio',
    'early MB',
    'relay MB',
    'Sluice MB',
    'refused',
  ];
  try {
    for (const ends of ['parsing', 'bare'] as const) {
      const rows: string[][] = [];
      for (const { label, bytes, rounds } of SIZES) {
        const samples = samplesOf(pools, bytes, rounds);
        rows.push([label, 'call', ...(await compare(home, ends, samples.map(call), [reply('ok')], rounds))]);
        rows.push([label, 'reply', ...(await compare(home, ends, [call('ok')], samples.map(reply), rounds))]);
      }
      printTable(`Round trips in ms and peak resident memory, with a ${ends} client and server`, header, rows);
    }
  } finally {
    rmSync(home, { recursive: true });
  }
}

function samplesOf(pools: string[], length: number, count: number): string[] {
  return Array.from({ length: count }, (_, index) => {
    const pool = pools[index % pools.length];
    const start = Math.floor(((pool.length - length) * index) / count);
    return pool.slice(start, start + length);
  });
}

async function compare(
  home: string,
  ends: Ends,
  calls: string[],
  replies: string[],
  rounds: number,
): Promise<string[]> {
  writeFileSync(join(home, 'replies'), replies.join(''));
  const requests = calls.map((text) => Buffer.from(text));
  const [relay, sluice] = [RELAY, SLUICE].map((gateway) => ({
    connection: new Connection(gateway, home, ends),
    times: [] as number[],
    early: [] as number[],
  }));
  let earlyMegabytes = '';
  for (let round = 0; round < rounds; round++) {
    if (round === Math.min(EARLY_ROUNDS, rounds - 1)) earlyMegabytes = sluice.connection.peakMegabytes();
    // Interleaved, and taking turns to go first, so that both meet the same machine.
    for (const { connection, times, early } of round % 4 < 2 ? [relay, sluice] : [sluice, relay]) {
      const { refusals } = connection;
      const time = await connection.time(requests[round % requests.length]);
      // A refused call never makes the trip, so its time would flatter Sluice.
      if (connection.refusals > refusals) continue;
      if (round < EARLY_ROUNDS) early.push(time);
      if (round >= rounds * WARM_UP_SHARE) times.push(time);
    }
  }
  const cells = [0.5, 0.99].flatMap((fraction) => {
    const [base, ours] = [percentile(relay.times, fraction), percentile(sluice.times, fraction)];
    return [base.toFixed(3), ours.toFixed(3), (ours / base).toFixed(2)];
  });
  cells.push(
    (percentile(sluice.early, 0.5) / percentile(relay.early, 0.5)).toFixed(2),
    earlyMegabytes,
    relay.connection.peakMegabytes(),
    sluice.connection.peakMegabytes(),
    `${sluice.connection.refusals}/${rounds}`,
  );
  await Promise.all([relay.connection.close(), sluice.connection.close()]);
  return cells;
}
