import type { Link } from './chain.ts';
import { chainHash, type RecordRow } from './records.ts';
import type { Store } from './store.ts';

export interface Verification {
  /** How many records fit, from the oldest on. */
  readonly records: number;
  readonly head: Link;
  /** The last record that retention removed, or 0. */
  readonly prunedThrough: number;
  /** The first thing that is wrong, with its place. */
  readonly problem?: string;
}

const PAGE = 5000;
const PRUNED_THROUGH = `SELECT detail ->> '$.through.id', detail ->> '$.through.hash' FROM records
  WHERE kind = 'prune' AND json_valid(detail) ORDER BY id DESC LIMIT 1`;

/** Walks the chain as it is at one moment. `kept` is a head that was printed earlier, which must still be part of it. */
export function verifyChain({ database, chain }: Store, kept?: Link): Verification {
  return database.transaction(() => {
    const head = chain.head();
    const [prunedThrough, start] = database.row<[number, string]>(PRUNED_THROUGH) ?? [0, ''];
    let last: Link = { id: prunedThrough, hash: start };
    const result = (problem?: string) => ({ records: last.id - prunedThrough, head, prunedThrough, problem });
    const contradictsKept = () => kept?.id === last.id && kept.hash !== last.hash;

    for (let after = Number.MIN_SAFE_INTEGER; !contradictsKept(); after = last.id) {
      const rows = database.all<RecordRow>('SELECT * FROM records WHERE id > ? ORDER BY id LIMIT ?', after, PAGE);
      if (rows.length === 0) break;
      for (const row of rows) {
        if (row.id > last.id + 1) return result(missing(last.id + 1, row.id - 1));
        if (row.hash !== chainHash(last.hash, row)) return result(`record ${row.id} has been changed`);
        last = row;
        if (contradictsKept()) break;
      }
    }
    if (contradictsKept())
      return result(`record ${last.id} is not the given head; the chain was rewritten at or before it`);
    const end = Math.max(head.id, kept?.id ?? 0);
    if (last.id < end) return result(`${missing(last.id + 1, end)} from the end`);
    if (last.hash !== head.hash) return result(`record ${last.id} is not the chain's head`);
    if (kept && kept.id < prunedThrough)
      return result(`the given head cannot be checked, as records up to ${prunedThrough} were pruned`);
    return result();
  }, 'DEFERRED');
}

function missing(first: number, last: number): string {
  return first === last ? `record ${first} is missing` : `records ${first} to ${last} are missing`;
}
