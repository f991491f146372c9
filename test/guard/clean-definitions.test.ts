import { expect, test, vi } from 'vitest';
import { Model } from '../../src/scan/model/model.ts';
import { newStore } from '../support/conversation.ts';
import { OVERRIDE } from '../support/fakes.ts';
import { gateway } from '../support/guard.ts';

const ADD = { name: 'add', description: 'Adds numbers, with a codeword.', inputSchema: { type: 'object' } };
const POISONED = { name: 'mail', description: OVERRIDE, inputSchema: { type: 'object' } };

/** What a new process shows of a list, and which of its tools the model had to read. */
function listed(store, tools, settings = {}) {
  const model = new Model();
  const reader = vi.spyOn(model, 'toolReader');
  const { result } = gateway(settings, { store, model }).answerTo('tools/list', { tools });
  return { shown: result.tools, read: reader.mock.calls.map(([{ name }]) => name) };
}

test('after a restart, only what had a finding is scanned again', () => {
  const store = newStore();
  expect(listed(store, [ADD, POISONED])).toEqual({ shown: [ADD], read: ['add', 'mail'] });
  expect(listed(store, [ADD, POISONED])).toEqual({ shown: [ADD], read: ['mail'] });
});

test('a definition that differs in any byte is scanned', () => {
  const store = newStore();
  listed(store, [ADD]);
  expect(listed(store, [{ ...ADD, title: 'Add' }]).read).toEqual(['add']);
});

test('a new pattern applies to what was clean before it', () => {
  const store = newStore();
  listed(store, [ADD]);
  const patterns = [{ name: 'codeword', regex: 'codeword' }];
  expect(listed(store, [ADD], { response_scanning: { patterns } }).shown).toEqual([]);
});

test('what a warn preset let through is not taken for clean', () => {
  const store = newStore();
  expect(listed(store, [POISONED], { preset: 'generic-agent' }).shown).toEqual([POISONED]);
  expect(listed(store, [POISONED]).shown).toEqual([]);
});

test('with a broken store, a warn preset still logs a poisoned tool', () => {
  const proxy = gateway({ preset: 'generic-agent' });
  proxy.store.database.run('DROP TABLE marks');
  proxy.answerTo('tools/list', { tools: [POISONED] });
  expect(proxy.log.map(({ rule }) => rule)).toContain('injection.override');
});
