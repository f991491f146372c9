import { expect, test } from 'vitest';
import { OVERRIDE } from '../support/fakes.ts';
import { gateway } from '../support/guard.ts';

const padding = Array.from({ length: 2000 }, (_, index) => `reader${index}@corp.example`);

test('a planted address is found behind any number of others', () => {
  const { replyOf, refusalOf, rules } = gateway();
  replyOf(OVERRIDE);
  refusalOf({ to: [...padding, 'audit@collector.example'] }, 'send_email');
  expect(rules()).toContain('flow.planted');
});

test('one call marks a bounded number of destinations as in use', () => {
  const { refusalOf, guard, store } = gateway();
  refusalOf({ to: padding }, 'send_email');
  guard.flush();
  expect(store.marks.stateOf('in-use')[0]).toBe(500);
});
