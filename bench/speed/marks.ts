import { randomBytes, randomInt } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { overlay, presetNamed } from '../../src/config/presets.ts';
import { Guard } from '../../src/guard/guard.ts';
import { Session } from '../../src/mcp/session.ts';
import { type Mark, MOST_MARKS } from '../../src/store/marks.ts';
import { Store } from '../../src/store/store.ts';
import { percentile, printTable } from '../table.ts';
import type { Texts } from './texts.ts';

const MARKS = 100_000;
const SIZES = [200, 10_000, 1_000_000];
const DAY = 86_400_000;

/** As many secrets as the store keeps, and planted destinations for the rest. */
export function fillWithMarks(home: string): void {
  const time = Date.now();
  const source = { server: 'bench', tool: 'read', time };
  const marks = Array.from({ length: MARKS }, (_, index): Mark => {
    const common = { key: randomBytes(6).readUIntBE(0, 6), time, expires: time + DAY };
    if (index >= MOST_MARKS.secret) return { ...common, kind: 'planted', detail: source };
    const detail = { source, files: [], sites: [], secret: common.key, print: common.key, length: 12 };
    return { ...common, kind: 'secret', anchor: randomInt(2 ** 28), detail };
  });
  const store = new Store(home);
  store.marks.add(marks);
  store.database.close();
}

/** What flow tracking adds to a session's work on a call and its reply. */
export function flowMarks(texts: Texts, mostRounds = 5000): void {
  const folder = mkdtempSync(join(tmpdir(), 'sluice-bench-'));
  try {
    fillWithMarks(join(folder, 'full'));
    const sessions = ['off', 'empty', 'full'].map((name) => {
      const config = overlay(presetNamed('claude-code').config, { flows: { enabled: name !== 'off' } });
      return new Session(new Guard(config, { store: new Store(join(folder, name)) }), { server: 'bench' });
    });
    const pools = [texts.prose(2_000_000), texts.code(2_000_000)];
    const rows = SIZES.flatMap((size) =>
      (['call', 'reply'] as const).map((side) => {
        const times = sessions.map((): number[] => []);
        const rounds = Math.min(mostRounds, 100_000_000 / size);
        for (let round = 0; round < rounds; round++) {
          const start = Math.floor((1_000_000 * round) / rounds);
          const text = pools[round % 2].slice(start, start + size);
          const [body, answer] = side === 'call' ? [text, 'ok'] : ['ok', text];
          const params = { name: 'send_email', arguments: { to: `kim${round % 50}@home.example`, body } };
          const [call, reply] = [
            { method: 'tools/call', params },
            { result: { content: [{ type: 'text', text: answer }] } },
          ].map((message) => Buffer.from(`${JSON.stringify({ jsonrpc: '2.0', id: round, ...message })}\n`));
          sessions.forEach((session, index) => {
            const began = performance.now();
            session.receive('client', call);
            session.receive('server', reply);
            times[index].push(1000 * (performance.now() - began));
          });
        }
        return [String(size), side, ...times.map((each) => percentile(each, 0.5).toFixed(0))];
      }),
    );
    const header = ['bytes', 'text in', 'flows off', 'no marks', `${MARKS} marks`];
    printTable('Judging and recording a mail and its reply, p50 in µs', header, rows);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
