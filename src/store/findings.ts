import type { Database } from './database.ts';
import type { AuditRecord } from './records.ts';

/** As much of a finding's record as sorting it takes. */
export type Sighting = Pick<
  AuditRecord,
  | 'id'
  | 'time'
  | 'server'
  | 'tool'
  | 'verdict'
  | 'count'
  | 'config'
  | 'fingerprint'
  | 'would'
  | 'call'
  | 'paths'
  | 'place'
  | 'unrecorded'
> & {
  readonly rule: string;
  /** For one that was only logged: whether its rule matched the call itself, and not just the reply. */
  readonly isInCall?: boolean;
};

export type FindingRecord = AuditRecord & { readonly rule: string };

const PAGE = 5000;
// A reply that comes this many records after its call is not looked for.
const REPLY_REACH = 100_000;
const MOST_OF_A_MESSAGE = 500;
export const ONE_MESSAGE_MILLISECONDS = 1000;

// One JSON text a page crosses from SQLite several times faster than its rows would.
const SIGHTINGS = `SELECT json_group_array(json_array(id, time, server, tool, rule, verdict, count,
    json_extract(detail, '$.config', '$.fingerprint', '$.would', '$.call', '$.paths', '$.place', '$.unrecorded'),
    iif(detail ->> '$.would' IN ('block', 'ask'),
      (SELECT instr(detail -> '$.rules', json_quote(found.rule)) FROM records WHERE id = found.detail ->> '$.call'), 0)))
  FROM (SELECT * FROM records WHERE kind = 'finding' AND id > ? AND rule = coalesce(?, rule) ORDER BY id LIMIT ${PAGE}) AS found`;

/** Reads the findings in the record, through their index. */
export class Findings {
  constructor(private readonly database: Database) {}

  /** Oldest first, a page at a time. */
  *sightings(after: number, onlyRule?: string): Generator<Sighting[]> {
    for (let last = after; ; ) {
      const rows = JSON.parse(this.database.row<[string]>(SIGHTINGS, last, onlyRule ?? null)?.[0] ?? '[]');
      if (rows.length === 0) return;
      const page: Sighting[] = [];
      for (const [id, time, server, tool, rule, verdict, count, detail, inCall] of rows) {
        const [config, fingerprint, would, call, paths, place, unrecorded] = detail.map(
          (value: unknown) => value ?? undefined,
        );
        const isInCall = inCall > 0;
        page.push({
          id,
          time,
          server,
          tool,
          rule,
          verdict,
          count,
          config,
          fingerprint,
          would,
          call,
          paths,
          place,
          unrecorded,
          isInCall,
        });
        last = id;
      }
      yield page;
    }
  }

  /** In a call and its reply. */
  ofCall(call: number): FindingRecord[] {
    return this.select(`id > ?1 AND id <= ?1 + ${REPLY_REACH} AND detail ->> '$.call' = ?1 ORDER BY id`, call);
  }

  /** Those recorded with a finding, itself included. Of a tool list, they are those of the same tool. */
  beside({ id, call, time, server, tool }: AuditRecord): FindingRecord[] {
    const found =
      call === undefined
        ? this.select(
            `id BETWEEN ?1 - ${MOST_OF_A_MESSAGE} AND ?1 + ${MOST_OF_A_MESSAGE} AND server IS ?2 AND tool IS ?3
             AND abs(time - ?4) < ${ONE_MESSAGE_MILLISECONDS} AND detail ->> '$.call' IS NULL ORDER BY id`,
            id,
            server,
            tool,
            time,
          )
        : this.ofCall(call);
    return found.some((each) => each.id === id) ? found : found.concat(this.select('id = ?', id));
  }

  /** The finding that a question was asked about. */
  askedIn({ id, rule, server, tool, findings }: AuditRecord): FindingRecord | undefined {
    return this.select(
      `id < ?1 AND id > ?1 - ${REPLY_REACH} AND rule = ?2 AND server IS ?3 AND tool IS ?4
       AND detail ->> '$.fingerprint' IS ?5 ORDER BY id DESC`,
      id,
      rule,
      server,
      tool,
      findings?.[0]?.fingerprint ?? null,
    )[0];
  }

  private select(clauses: string, ...values: (string | number | null)[]): FindingRecord[] {
    const sql = `SELECT * FROM records WHERE kind = 'finding' AND ${clauses} LIMIT ${MOST_OF_A_MESSAGE}`;
    return this.database.records(sql, ...values) as FindingRecord[];
  }
}
