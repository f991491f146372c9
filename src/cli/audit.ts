import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { UserError } from '../config/errors.ts';
import { counted } from '../review/page/words.ts';
import { gistOf, subjectOf, timeOf } from '../review/record-text.ts';
import { timeSince } from '../review/since.ts';
import { type Stat, statsOf } from '../review/stats.ts';
import type { AuditRecord } from '../store/records.ts';
import { Store } from '../store/store.ts';
import { verifyChain } from '../store/verify.ts';
import { print, printJson, visible } from './terminal.ts';

interface TailOptions {
  readonly lines?: number;
  readonly follow?: boolean;
  readonly after?: number;
  readonly json?: boolean;
}

const EMPTY = 'The record is empty.';
const DEFAULT_LINES = 20;
const PAGE = 1000;
const POLL_MILLISECONDS = 200;
const HEADINGS = {
  verdict: 'Calls by verdict',
  server: 'Calls by server',
  tool: 'Calls by tool',
  rule: 'Findings by rule',
};

export async function tail({ lines, follow, after, json }: TailOptions): Promise<void> {
  const { audit, chain, database } = new Store();
  // A reader that has gone, as `head` does, ends the command.
  process.stdout.on('error', () => process.exit());
  if (chain.head().id === 0 && !follow && !json) return print(EMPTY);
  let last = after ?? chain.head().id - (lines ?? DEFAULT_LINES);
  let left = follow ? Infinity : (lines ?? (after === undefined ? DEFAULT_LINES : Infinity));
  while (left > 0) {
    const records = audit.after(last, Math.min(left, PAGE));
    for (const record of records) {
      if (json) printJson({ ...record, time: new Date(record.time) });
      else print(visible(lineOf(record)));
    }
    last = records.at(-1)?.id ?? last;
    left -= records.length;
    if (process.stdout.writableNeedDrain) await once(process.stdout, 'drain');
    if (records.length > 0) continue;
    if (!follow) return;
    await sleep(POLL_MILLISECONDS);
    if (database.wasRemoved()) throw database.failure('was removed');
  }
}

function lineOf(record: AuditRecord): string {
  const { id, time, kind, verdict } = record;
  const columns = [
    String(id).padStart(6),
    timeOf(time),
    kind.padEnd(8),
    (verdict ?? '').padEnd(8),
    subjectOf(record),
    gistOf(record),
  ];
  return columns.filter(Boolean).join('  ').trimEnd();
}

export function stats({ since, json }: { since?: string; json?: boolean }): void {
  const rows = statsOf(new Store().audit.totals({ since: timeSince(since) }));
  if (rows.length === 0 && !json) print(`No calls or findings are recorded${since ? ' in that time' : ''}.`);
  if (json) rows.forEach(printJson);
  else printStats(rows);
}

function printStats(rows: readonly Stat[]): void {
  rows.forEach((row, index) => {
    if (row.by !== rows[index - 1]?.by) print(`${index > 0 ? '\n' : ''}${HEADINGS[row.by]}`);
    print(`${row.count.toLocaleString('en').padStart(11)}  ${visible(row.name)}`);
  });
}

export function verify({ head: written, json }: { head?: string; json?: boolean }): void {
  const [, id, hash] = /^(\d+):([0-9a-f]{64})$/.exec(written?.trim().toLowerCase() ?? '') ?? [];
  if (written !== undefined && !hash) throw new UserError('--head takes ID:HASH, as `sluice audit verify` prints it');
  const { records, head, prunedThrough, problem } = verifyChain(
    new Store(),
    hash ? { id: Number(id), hash } : undefined,
  );
  const pruned = prunedThrough > 0 ? ` Records up to ${prunedThrough} were pruned.` : '';
  const link = head.id > 0 ? `${head.id}:${head.hash}` : undefined;
  if (json) printJson({ intact: !problem, records, head: link, prunedThrough, problem });
  else if (!problem && !link) print(EMPTY);
  else if (problem) print(`The chain is broken: ${problem}.`);
  else print(`The chain is intact: ${counted(records, 'record')}.${pruned}\nHead: ${visible(link ?? '')}`);
  if (problem) process.exitCode = 1;
}
