import type { Config } from '../config/schema.ts';
import type { Store } from './store.ts';

const DAY = 86_400_000;
const HOUR = 3_600_000;
const STEP = 4000;
// Pins may fill a small limit by themselves, and a refusal's record must last long enough to be looked up.
const FEWEST_KEPT = 1000;
const USED_BYTES =
  'SELECT (page_count - freelist_count) * page_size FROM pragma_page_count, pragma_freelist_count, pragma_page_size';

/**
 * Removes one step's worth of the oldest records, if any are due, and returns whether it did. The record that it adds
 * holds the last hash that it removed, from which the rest of the chain verifies.
 */
export function prune(store: Store, limits: Config['audit'], now = Date.now()): boolean {
  const { database, chain } = store;
  if (lastDue(store, limits, now) === undefined) return false;
  return database.transaction(() => {
    const due = lastDue(store, limits, now) ?? 0;
    const last = database.row<[number, string]>('SELECT id, hash FROM records WHERE id <= ? ORDER BY id DESC', due);
    if (!last) return false;
    const [id, hash] = last;
    const [count] = database.row<[number]>('SELECT count(*) FROM records WHERE id <= ?', id) ?? [];
    // Added first, since it follows the newest record, which may be among those that go.
    chain.append({ kind: 'prune', count, detail: { through: { id, hash } } });
    database.run('DELETE FROM records WHERE id <= ?', id);
    return true;
  });
}

function lastDue({ database, chain }: Store, limits: Config['audit'], now: number): number | undefined {
  const oldest = database.row<[number, number]>('SELECT id, time FROM records ORDER BY id LIMIT 1');
  if (!oldest) return undefined;
  const [first, time] = oldest;
  const stepEnd = first + STEP - 1;
  const [bytes] = database.row<[number]>(USED_BYTES) ?? [0];
  const spare = chain.head().id - FEWEST_KEPT;
  if (bytes > limits.max_megabytes * 2 ** 20 && spare > first + FEWEST_KEPT / 10) return Math.min(stepEnd, spare);

  const age = limits.max_days * DAY;
  // With some slack, records go in batches and not one by one as they come of age.
  if (time >= now - age - Math.min(HOUR, age / 10)) return undefined;
  const young = database.row<[number]>(
    'SELECT id FROM records WHERE id <= ? AND time >= ? LIMIT 1',
    stepEnd,
    now - age,
  );
  return young ? young[0] - 1 : stepEnd;
}
