import { firstIndex } from '../json/text.ts';
import type { Database } from './database.ts';
import type { AuditRecord, RecordKind } from './records.ts';

/** How many calls or findings had these columns. */
export interface Total {
  readonly kind: Extract<RecordKind, 'call' | 'finding'>;
  readonly server: string;
  readonly tool: string | null;
  readonly verdict: string;
  readonly rule: string | null;
  /** When the period that they fell in began. */
  readonly period: number;
  readonly count: number;
}

interface TotalsQuery {
  readonly since?: number;
  /** With `through`, the ids to count, so that a reader can add to the totals that it has. */
  readonly after?: number;
  readonly through?: number;
  readonly periodMilliseconds?: number;
}

const NO_END = Number.MAX_SAFE_INTEGER;
// GROUP BY would sort the rows, which takes twice as long as counting equal lines here.
const COUNTED = `SELECT group_concat(json_array(kind, server, tool, verdict, rule, time - time % ?, count), char(10)), max(id)
  FROM (SELECT id, time, kind, server, tool, verdict, rule, count FROM records
    WHERE id > ? AND id <= ? AND time >= ? AND kind IN ('call', 'finding') ORDER BY id LIMIT 20000)`;

/** Reads the record. */
export class Audit {
  constructor(private readonly database: Database) {}

  get(id: number): AuditRecord | undefined {
    return this.select('WHERE id = ?', id)[0];
  }

  after(id: number, count: number): AuditRecord[] {
    return this.select('WHERE id > ? ORDER BY id LIMIT ?', id, count);
  }

  /** The same columns may come more than once, with counts to be added up. */
  totals({ since = 0, after = 0, through = NO_END, periodMilliseconds = NO_END }: TotalsQuery = {}): Total[] {
    const copies = new Map<string, number>();
    for (let last = after; ; ) {
      const [lines, id] =
        this.database.row<[string | null, number]>(COUNTED, periodMilliseconds, last, through, since) ?? [];
      if (!lines || id === undefined) break;
      for (const line of lines.split('\n')) copies.set(line, (copies.get(line) ?? 0) + 1);
      last = id;
    }
    return Array.from(copies, ([line, times]) => {
      const [kind, server, tool, verdict, rule, period, count] = JSON.parse(line);
      return { kind, server, tool, verdict, rule, period, count: count * times };
    });
  }

  /** The calls that reached a server. */
  forwardedAfter(id: number): { id: number; time: number; server: string; tool: string | null }[] {
    return this.database.all(
      `SELECT id, time, server, tool FROM records WHERE id > ? AND kind = 'call' AND verdict IN ('pass', 'edit')`,
      id,
    );
  }

  /** The files named by calls whose replies were masked or stripped. */
  editedPaths(since: number): string[] {
    const sql = `SELECT DISTINCT path.value FROM records, json_each(detail, '$.paths') AS path
      WHERE kind = 'finding' AND records.id > ? AND verdict IN ('mask', 'strip')`;
    return this.database.all<{ value: string }>(sql, this.lastIdBefore(since)).map(({ value }) => value);
  }

  /** The last id before a time, as far as the clock has only gone forward. */
  lastIdBefore(time: number): number {
    const [last] = this.database.row<[number]>('SELECT id FROM records ORDER BY id DESC LIMIT 1') ?? [0];
    const timeAfter = (id: number) =>
      this.database.row<[number]>('SELECT time FROM records WHERE id > ? LIMIT 1', id)?.[0] ?? NO_END;
    return firstIndex(last, (id) => timeAfter(id) >= time);
  }

  private select(clauses: string, ...values: number[]): AuditRecord[] {
    return this.database.records(`SELECT * FROM records ${clauses}`, ...values);
  }
}
