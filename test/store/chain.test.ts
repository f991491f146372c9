import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { prune } from '../../src/store/retention.ts';
import { Store } from '../../src/store/store.ts';
import { verifyChain } from '../../src/store/verify.ts';
import { newStore } from '../support/conversation.ts';
import { runs } from '../support/runs.ts';

const DAY = 86_400_000;
const LIMITS = { max_days: 90, max_megabytes: 1024 };

function append(store, count, detail = {}) {
  store.database.transaction(() => {
    for (let index = 0; index < count; index++)
      store.chain.append({ kind: 'call', server: 'notes', tool: 'search', verdict: 'pass', detail });
  });
  return store;
}

const tampered = (sql) => {
  const store = append(newStore(), 10);
  store.database.open().exec(sql);
  return store;
};

describe('verifying', () => {
  test.each([
    ['DELETE FROM records WHERE id > 7', 'records 8 to 10 are missing from the end'],
    ['DELETE FROM records', 'records 1 to 10 are missing from the end'],
    ['DELETE FROM records WHERE id = 5', 'record 5 is missing'],
    ['DELETE FROM records WHERE id < 3', 'records 1 to 2 are missing'],
    ["UPDATE records SET detail = 'not JSON' WHERE id = 4", 'record 4 has been changed'],
    ...['time', 'kind', 'server', 'tool', 'verdict', 'rule', 'count', 'hash'].map((column) => [
      `UPDATE records SET ${column} = 7 WHERE id = 4`,
      'record 4 has been changed',
    ]),
    ["UPDATE head SET hash = ''", "record 10 is not the chain's head"],
  ])('names the place after %s', (sql, problem) => {
    expect(verifyChain(tampered(sql)).problem).toBe(problem);
  });

  test('still finds a lost end after more has been written', () => {
    expect(verifyChain(append(tampered('DELETE FROM records WHERE id > 7'), 5)).problem).toBe(
      'records 8 to 10 are missing',
    );
  });

  test('finds an end that was cut off neatly only by a head kept elsewhere', () => {
    const store = append(newStore(), 10);
    const kept = store.chain.head();
    expect(verifyChain(append(store, 1), kept).problem).toBeUndefined();
    store.database
      .open()
      .exec(
        'DELETE FROM records WHERE id > 7; UPDATE head SET (id, hash) = (SELECT id, hash FROM records WHERE id = 7)',
      );
    expect(verifyChain(store).problem).toBeUndefined();
    expect(verifyChain(store, kept).problem).toContain('8 to 10 are missing');
    expect(verifyChain(append(store, 5, { forged: true }), kept).problem).toContain('record 10 is not the given head');
  });
});

describe('retention', () => {
  test('removes what is old, a step at a time, and nothing else', () => {
    const store = newStore();
    const past = vi.spyOn(Date, 'now').mockReturnValue(Date.now() - 91 * DAY);
    append(store, 5000);
    past.mockRestore();
    append(store, 3);
    expect([1, 2, 3].map(() => prune(store, LIMITS))).toEqual([true, true, false]);
    expect(verifyChain(store)).toMatchObject({ records: 5, prunedThrough: 5000, problem: undefined });
    store.database.run('DELETE FROM records WHERE id = 5001');
    expect(verifyChain(store).problem).toBe('record 5001 is missing');
  });

  test('keeps the store to its size', () => {
    const store = append(newStore(), 12_000, { text: 'x'.repeat(200) });
    while (prune(store, { ...LIMITS, max_megabytes: 2 }));
    expect(verifyChain(store)).toMatchObject({ prunedThrough: 8000, problem: undefined });
  });
});

test('the chain verifies under any order of writers, failed writes and pruning', () => {
  const step = fc.tuple(fc.nat(2), fc.constantFrom('append', 'append', 'fail', 'prune'));
  const property = (steps) => {
    const { folder } = newStore();
    const writers = [0, 1, 2].map(() => new Store(folder.path));
    let written = 0;
    for (const [index, action] of steps) {
      const store = writers[index];
      const failing = () => store.database.transaction(() => append(store, 1).missing());
      if (action === 'fail') expect(failing).toThrow();
      else if (action === 'prune') written += Number(prune(store, LIMITS, Date.now() + 100 * DAY));
      else expect(store.chain.append({ kind: 'lock' })).toBe(++written);
    }
    expect(verifyChain(writers[0])).toMatchObject({ head: { id: written }, problem: undefined });
  };
  fc.assert(fc.property(fc.array(step, { maxLength: 25, size: 'max' }), property), runs(20));
});
