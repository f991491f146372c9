import { readdirSync, readFileSync } from 'node:fs';
import Libsql from 'libsql';
import { expect, test, vi } from 'vitest';
import { verifyChain } from '../../src/store/verify.ts';
import { newStore } from '../support/conversation.ts';
import { gateway } from '../support/guard.ts';
import { inProject } from '../support/sluice.ts';

const FOLDER = inProject('test/store/released');

test.each(readdirSync(FOLDER))('the released store %s opens whole, and can be written on', (name) => {
  const store = newStore();
  new Libsql(store.database.file).exec(readFileSync(`${FOLDER}/${name}`, 'utf8'));
  const records = store.audit.after(0, 100);
  using _then = vi.spyOn(Date, 'now').mockReturnValue(records.at(-1).time);

  expect(verifyChain(store)).toMatchObject({ records: 11, problem: undefined });
  expect(records.find(({ kind }) => kind === 'call')).toMatchObject({ tool: 'add', arguments: { a: 1 } });
  expect(store.approvals.pending()).toMatchObject([{ rule: 'custom.codeword' }]);
  expect(store.marks.stateOf('planted')[0]).toBeGreaterThan(0);

  const changed = { name: 'add', description: 'Sums.', inputSchema: { type: 'object' } };
  const { result } = gateway({}, { store }).answerTo('tools/list', { tools: [changed] });
  expect(result.tools[0].description).toBe('Adds numbers.');
  expect(verifyChain(store).problem).toBeUndefined();
});
