import type { Database } from './database.ts';

/** How many marks of each kind are kept. Each has its own bound, so that a flood of one cannot push out another. */
export const MOST_MARKS = {
  planted: 100_000,
  'in-use': 50_000,
  secret: 20_000,
  file: 10_000,
  'hand-back': 10_000,
  clean: 20_000,
};

export type MarkKind = keyof typeof MOST_MARKS;

export interface Mark<Detail = unknown> {
  /** A keyed fingerprint. */
  readonly key: number;
  readonly kind: MarkKind;
  readonly time: number;
  readonly expires: number;
  /** What a secret is looked up by. */
  readonly anchor?: number;
  readonly detail?: Detail;
}

const NEXT_SERIALS = `INSERT INTO mark_kinds VALUES (?1, ?2, ?3)
  ON CONFLICT DO UPDATE SET serial = serial + ?2, expires = max(expires, ?3)`;
const ADD = `INSERT INTO marks VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING`;
const RENEW = 'UPDATE marks SET expires = max(expires, ?) WHERE key = ? AND kind = ?';
const REMOVE_LATER = 'DELETE FROM marks WHERE key = ? AND time > ?';
// One row, since a list of rows costs several times as much to fetch.
const selectBy = (column: string) => `SELECT json_group_array(json_object('key', marks.key, 'kind', kind, 'time', time,
  'expires', expires, 'anchor', anchor, 'detail', json(detail)))
  FROM json_each(?) AS wanted CROSS JOIN marks ON marks.${column} = wanted.value WHERE kind = ? AND expires > ?`;
const [BY_KEY, BY_ANCHOR] = ['key', 'anchor'].map(selectBy);
const LATEST_ARGUMENTS = `SELECT json_group_array(detail -> 'arguments') FROM (SELECT detail FROM records
  WHERE id > (SELECT max(id) FROM records) - 8 * ?1 AND kind = 'call' AND verdict IN ('pass', 'edit') ORDER BY id DESC LIMIT ?1)`;

/** What flow tracking remembers, for all of a user's gateways. No mark holds the text that it stands for. */
export class Marks {
  private secretWrites = 0;

  constructor(private readonly database: Database) {}

  /** Where a key is marked already, the earlier mark stands, and lasts longer if it is of the same kind. */
  add(marks: readonly Mark[]): void {
    if (marks.length === 0) return;
    const { database } = this;
    database.transaction(() => {
      this.removeExpired();
      for (const kind of new Set(marks.map((mark) => mark.kind))) {
        const [last] = this.stateOf(kind);
        let [serial, latest] = [last, 0];
        for (const { key, time, expires, anchor, detail } of marks.filter((mark) => mark.kind === kind)) {
          const json = detail === undefined ? null : JSON.stringify(detail);
          const insert = () => database.run(ADD, key, kind, serial + 1, time, expires, anchor ?? null, json);
          if (insert() || (database.run(REMOVE_LATER, key, time) && insert())) serial++;
          else database.run(RENEW, expires, key, kind);
          latest = Math.max(latest, expires);
        }
        database.run(NEXT_SERIALS, kind, serial - last, latest);
        database.run('DELETE FROM marks WHERE kind = ? AND serial <= ?', kind, serial - MOST_MARKS[kind]);
        if (kind === 'secret') this.secretWrites++;
      }
    });
  }

  remove(keys: readonly number[]): void {
    for (const key of keys) this.database.run('DELETE FROM marks WHERE key = ?', key);
  }

  find<Detail>(kind: MarkKind, keys: readonly number[]): Mark<Detail>[] {
    return keys.length > 0 ? this.list(BY_KEY, JSON.stringify(keys), kind, Date.now()) : [];
  }

  secretsAt<Detail>(anchors: readonly number[]): Mark<Detail>[] {
    return anchors.length > 0 ? this.list(BY_ANCHOR, JSON.stringify(anchors), 'secret', Date.now()) : [];
  }

  anchorsAfter(serial: number): number[] {
    return this.list(`SELECT json_group_array(anchor) FROM marks WHERE kind = 'secret' AND serial > ?`, serial);
  }

  /** How many marks of a kind there have ever been, and when the last one expires. */
  stateOf(kind: MarkKind): [serial: number, expires: number] {
    return this.database.row<[number, number]>('SELECT serial, expires FROM mark_kinds WHERE kind = ?', kind) ?? [0, 0];
  }

  /** Changes when another process has written anything, or this one a secret. It is the cheapest statement there is. */
  revision(): number {
    return (this.database.row<[number]>('PRAGMA data_version')?.[0] ?? 0) + this.secretWrites;
  }

  /** The recorded arguments of the latest calls that were forwarded, oldest first. */
  latestArguments(count: number): unknown[] {
    return this.list(LATEST_ARGUMENTS, count).reverse();
  }

  removeExpired(): void {
    const now = Date.now();
    if (this.database.row('SELECT 1 FROM marks WHERE expires <= ? LIMIT 1', now))
      this.database.run('DELETE FROM marks WHERE expires <= ?', now);
  }

  private list<Item>(sql: string, ...values: (string | number)[]): Item[] {
    return JSON.parse(this.database.row<[string]>(sql, ...values)?.[0] ?? '[]');
  }
}
