import fc from 'fast-check';
import { expect, test } from 'vitest';
import { glancesAt } from '../../src/mcp/glance.ts';
import { asLine } from '../../src/mcp/lines.ts';
import { runs } from '../support/runs.ts';

test('a long message, known by its ends, has the kind and id that reading it whole gives', () => {
  const bodies = fc.record({
    id: fc.nat(),
    inner: fc.jsonValue({ maxDepth: 2 }),
    pad: fc.constant('x'.repeat(9000)),
    method: fc.string(),
  });
  const messages = fc.tuple(fc.oneof(fc.integer(), fc.string()), bodies, fc.boolean()).chain(([id, body, asks]) => {
    const members = Object.entries({
      jsonrpc: '2.0',
      id,
      ...(asks ? { method: 'm', params: body } : { result: body }),
    });
    return fc.shuffledSubarray(members, { minLength: members.length });
  });
  fc.assert(
    fc.property(messages, (members) => {
      const line = Buffer.from(`${JSON.stringify(Object.fromEntries(members))}\n`);
      const [[quick], [whole]] = [glancesAt('server', line), glancesAt('server', line, true)];
      expect([quick.kind, quick.id, quick.message]).toEqual([whole.kind, whole.id, undefined]);
    }),
    runs(200),
  );
});

test('a body that is folded and cut anywhere becomes one line of the same value', () => {
  fc.assert(
    fc.property(fc.jsonValue(), fc.constantFrom('\n', '\r\n', '\r'), fc.nat(40), (value, lineEnd, cut) => {
      const body = Buffer.from(`\uFEFF${JSON.stringify(value, null, 1)}\n`.replaceAll('\n', lineEnd));
      const line = asLine([body.subarray(0, cut), body.subarray(cut)]).toString();
      expect(line).toMatch(/^[^\r\n]+\n$/);
      expect(JSON.stringify(JSON.parse(line))).toBe(JSON.stringify(value));
    }),
    runs(200),
  );
});

test('a line break inside a string stays invalid', () => {
  expect(() => JSON.parse(asLine([Buffer.from('"a\nb"')]))).toThrow();
});
