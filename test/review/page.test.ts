import fc from 'fast-check';
import { Parser } from 'htmlparser2';
import { afterEach, expect, test, vi } from 'vitest';
import { visible } from '../../src/guard/visible.ts';
import { html } from '../../src/review/page/html.ts';
import { DAY, HOUR, Tally } from '../../src/review/page/tally.ts';
import { newStore } from '../support/conversation.ts';
import { runs } from '../support/runs.ts';

afterEach(() => vi.restoreAllMocks());

function addCall(store, time, count = 1) {
  vi.spyOn(Date, 'now').mockReturnValue(time);
  store.chain.append({ kind: 'call', server: 'notes', verdict: 'pass', count });
}

test('any text reads back as that text, in an element and in an attribute', () => {
  const unit = fc.oneof(fc.constantFrom(...'<>&"\'/=\u202e\0\n'), fc.string({ unit: 'binary', maxLength: 1 }));
  fc.assert(
    fc.property(fc.string({ unit }), (text) => {
      const seen = { tags: [], text: '' };
      new Parser({
        onopentag: (name, attributes) => seen.tags.push([name, attributes]),
        ontext: (part) => {
          seen.text += part;
        },
      }).end(String(html`<p title="${text}">${[[text]]}</p>`));
      expect(seen).toEqual({ tags: [['p', { title: visible(text) }]], text: visible(text) });
    }),
    runs(100),
  );
});

test.each([
  ['Asia/Kathmandu', '2027-01-20'],
  ['America/New_York', '2027-03-20'],
])("a day's column is the local day, in %s", async (zone, day) => {
  vi.stubEnv('TZ', zone);
  const store = newStore();
  const midnight = new Date(`${day}T00:00`).getTime();
  addCall(store, midnight - 1, 2);
  addCall(store, midnight, 3);
  const { columns, series } = await new Tally(store, 30 * DAY).timeline(midnight - 30 * DAY, midnight + HOUR);
  expect(columns.at(-1)).toBe(midnight);
  expect(series('server')[0].counts.slice(-2)).toEqual([2, 3]);
});

test('each record is read and counted once, whoever asks meanwhile, and drops out with age', async () => {
  const store = newStore();
  const start = new Date('2027-01-20T12:00').getTime();
  vi.spyOn(Date, 'now').mockReturnValue(start);
  store.database.transaction(() => {
    for (let count = 0; count < 10_500; count++) store.chain.append({ kind: 'call', server: 'notes', verdict: 'pass' });
  });
  const tally = new Tally(store, HOUR);
  const totalAt = async (now) => (await tally.timeline(now - HOUR, now)).series('verdict')[0].total;
  expect(await Promise.all([totalAt(start), totalAt(start)])).toEqual([10_500, 10_500]);
  const totals = vi.spyOn(store.audit, 'totals');
  addCall(store, start + HOUR / 2);
  expect(await totalAt(start + HOUR / 2)).toBe(10_501);
  expect(await totalAt(start + 1.25 * HOUR)).toBe(1);
  expect(totals.mock.calls).toMatchObject([[{ after: 10_500, through: 10_501 }]]);
});
