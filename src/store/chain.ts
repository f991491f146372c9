import { hostname, userInfo } from 'node:os';
import manifest from '../../package.json' with { type: 'json' };
import type { Database } from './database.ts';
import { chainHash, type NewRecord } from './records.ts';

export interface Link {
  readonly id: number;
  readonly hash: string;
}

const NEWEST = 'FROM records ORDER BY id DESC LIMIT 1';
const APPEND = 'INSERT INTO records VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)';
// Writes nothing unless the newest record is the one that the hash was made from.
const APPEND_IF_NEWEST = `INSERT OR IGNORE INTO records
  VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, CASE WHEN (SELECT hash ${NEWEST}) = ?11 THEN ?10 END)`;

/**
 * Appends to the one hash chain that all of a user's processes write. Its head is also kept apart, so that the loss of
 * the newest records shows. A lone record leaves that to the next batch, as a second page would slow every call.
 */
export class Chain {
  private last: Link | undefined;
  private origin: string | undefined;

  constructor(private readonly database: Database) {}

  head(): Link {
    const [kept, newest] = ['FROM head', NEWEST].map((from): Link => {
      const [id, hash] = this.database.row<[number, string]>(`SELECT id, hash ${from}`) ?? [0, ''];
      return { id, hash };
    });
    return newest.id > kept.id ? newest : kept;
  }

  /** Returns the record's id. While no other process writes, it takes one statement. */
  append(record: NewRecord): number {
    const { database } = this;
    const appendIfNewest = () => this.last && this.insert(this.last, record, true);
    const lone = database.isInTransaction ? undefined : appendIfNewest();
    if (lone) return lone.id;
    return database.transaction(() => {
      const { id, hash } = appendIfNewest() ?? (this.insert(this.head(), record, false) as Link);
      database.run('UPDATE head SET id = ?, hash = ?', id, hash);
      return id;
    });
  }

  private insert(previous: Link, record: NewRecord, ifNewest: boolean): Link | undefined {
    this.origin ??= JSON.stringify({ host: hostname(), user: userName(), version: manifest.version }).slice(1);
    const fields = JSON.stringify(record.detail ?? {}).slice(0, -1);
    const row = {
      id: previous.id + 1,
      time: Date.now(),
      kind: record.kind,
      server: storable(record.server),
      tool: storable(record.tool),
      verdict: record.verdict ?? null,
      rule: storable(record.rule),
      count: record.count ?? 1,
      detail: fields + (fields.length > 1 ? ',' : '') + this.origin,
    };
    const link = { id: row.id, hash: chainHash(previous.hash, row) };
    const values = [...Object.values(row), link.hash];
    const written = ifNewest
      ? this.database.run(APPEND_IF_NEWEST, ...values, previous.hash)
      : this.database.run(APPEND, ...values);
    if (written === 0) return undefined;
    this.last = link;
    return link;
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
