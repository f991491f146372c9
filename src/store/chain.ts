import { hostname, userInfo } from 'node:os';
import manifest from '../../package.json' with { type: 'json' };
import type { Database } from './database.ts';
import { chainHash, type NewRecord } from './records.ts';

export interface Link {
  readonly id: number;
  readonly hash: string;
}

// Writes nothing unless the head is the one that the hash was made from.
const APPEND = 'INSERT INTO records SELECT ?, ?, ?, ?, ?, ?, ?, ?, ?, ? FROM head WHERE hash = ?';

/** Appends to the one hash chain that all of a user's processes write. */
export class Chain {
  private last: Link | undefined;
  private origin: string | undefined;

  constructor(private readonly database: Database) {}

  head(): Link {
    const [id, hash] = this.database.row<[number, string]>('SELECT id, hash FROM head') ?? [0, ''];
    return { id, hash };
  }

  /** Returns the record's id. While no other process writes, it takes one statement. */
  append(record: NewRecord): number {
    return (
      (this.last && this.appendAfter(this.last, record)) ??
      this.database.transaction(() => {
        const id = this.appendAfter(this.head(), record);
        if (id === undefined) throw this.database.failure('has lost the head of its chain');
        return id;
      })
    );
  }

  private appendAfter(previous: Link, { kind, count = 1, ...record }: NewRecord): number | undefined {
    this.origin ??= JSON.stringify({ host: hostname(), user: userName(), version: manifest.version }).slice(1);
    const [id, time] = [previous.id + 1, Date.now()];
    const [server, tool, verdict, rule] = [record.server, record.tool, record.verdict, record.rule].map(storable);
    const fields = JSON.stringify(record.detail ?? {}).slice(0, -1);
    const detail = fields + (fields.length > 1 ? ',' : '') + this.origin;
    const hash = chainHash(previous.hash, { id, time, kind, server, tool, verdict, rule, count, detail });
    if (
      this.database.run(APPEND, id, time, kind, server, tool, verdict, rule, count, detail, hash, previous.hash) === 0
    )
      return undefined;
    this.last = { id, hash };
    return id;
  }
}

/** SQLite would give back other text for a NUL or half a surrogate pair, and the hash would no longer fit. */
function storable(text: string | null | undefined): string | null {
  return text?.replace(/[\0\p{Cs}]/gu, '\ufffd') ?? null;
}

function userName(): string {
  try {
    return userInfo().username;
  } catch {
    // A container's user often has no name.
    return String(process.getuid?.());
  }
}
