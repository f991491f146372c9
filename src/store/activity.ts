import type { Database } from './database.ts';
import type { AuditRecord } from './records.ts';

const VIEWS = {
  all: `kind != 'outcome'`,
  flagged: `kind IN ('finding', 'approval') OR (kind = 'call' AND verdict != 'pass')`,
  stopped: `verdict IN ('block', 'strip', 'refuse', 'denied') OR (kind = 'finding' AND detail ->> '$.would' IN ('block', 'strip'))`,
};

export interface ActivityFilter {
  readonly view: keyof typeof VIEWS;
  /** Looked for in names, verdicts, arguments and excerpts, whatever its case. */
  readonly text: string;
}

const TEXT = `printf('%s/%s %s %s %s', server, tool, verdict, rule,
  json_extract(detail, '$.arguments', '$.paths', '$.title', '$.excerpt.before', '$.excerpt.match', '$.excerpt.after'))`;

/** The newest `count` records that fit the filter, of those with these ids, newest first. */
export function activityBetween(
  database: Database,
  { after, through }: { after: number; through: number },
  { view, text }: ActivityFilter,
  count: number,
): AuditRecord[] {
  const sql = `SELECT * FROM records WHERE id > ?1 AND id <= ?2 AND (${VIEWS[view]})
    AND (?3 = '' OR instr(lower(${TEXT}), lower(?3))) ORDER BY id DESC LIMIT ?4`;
  return database.records(sql, after, through, text, count);
}
