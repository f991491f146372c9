import fc from 'fast-check';
import { expect, test } from 'vitest';
import { conversation } from '../support/conversation.ts';
import { fakeToken, OVERRIDE } from '../support/fakes.ts';
import { call, cancel, reply, request, result } from '../support/messages.ts';
import { PATIENT, runs } from '../support/runs.ts';

const TOKEN = fakeToken();
const OTHER = { client: 'server', server: 'client' };
const HARM = { client: TOKEN, server: OVERRIDE };
const ASKS = {
  client: (id, text) => call(id, 'search', { text }),
  server: (id, text) =>
    request(id, 'sampling/createMessage', { messages: [{ role: 'user', content: { type: 'text', text } }] }),
};
const ANSWERS = {
  client: (id, text) => result(id, { role: 'assistant', content: { type: 'text', text } }),
  server: reply,
};

const side = fc.constantFrom('client', 'server');
const message = fc.record({
  does: fc.constantFrom('ask', 'ask', 'answer', 'answer', 'cancel'),
  isHarmful: fc.boolean(),
  which: fc.nat(3),
});
const step = fc.oneof(
  { weight: 8, arbitrary: fc.record({ from: side, says: fc.array(message, { minLength: 1, maxLength: 3 }) }) },
  { weight: 2, arbitrary: fc.record({ person: fc.constantFrom('approved', 'denied') }) },
  fc.record({ seconds: fc.constantFrom(0, 60) }),
  fc.record({ storeWorks: fc.boolean() }),
);

function check(steps, action) {
  const talk = conversation({ mcp_input_scanning: { action }, response_scanning: { action } });
  const asked = { client: [], server: [] };
  const received = { client: [], server: [] };
  const answered = { client: [], server: [] };
  const cancelled = new Set();
  let [count, approvals, storeWorks] = [0, 0, true];

  const hear = (outcome) => {
    for (const to of ['client', 'server']) {
      for (const heard of outcome.linesTo(to).flatMap((line) => JSON.parse(line))) {
        // Each approval lets one harmful message through.
        if (JSON.stringify(heard).includes(HARM[OTHER[to]])) expect(approvals--).toBeGreaterThan(0);
        if (heard.id === undefined) continue;
        expect(heard.method && cancelled.has(heard.id)).toBeFalsy();
        (heard.method ? received : answered)[to].push(heard.id);
      }
    }
  };
  const compose = (from, { does, isHarmful, which }, earlier) => {
    const text = `Note ${++count}. ${isHarmful ? HARM[from] : ''}`;
    // Picking from all there have been gives second answers and late cancellations too.
    const id = (does === 'answer' ? received[from] : earlier).at(-1 - which);
    if (does === 'ask' || id === undefined) {
      asked[from].push(count);
      return ASKS[from](count, text);
    }
    if (does === 'answer') return ANSWERS[from](id, text);
    cancelled.add(id);
    return cancel(id);
  };

  for (const { from, says, person, seconds, ...change } of steps) {
    if (says) {
      const earlier = [...asked[from]];
      const batch = says.map((one) => compose(from, one, earlier));
      hear(talk[from].says(batch.length > 1 ? batch : batch[0]));
    } else if (person && storeWorks && talk.store.approvals.pending().length > 0) {
      talk.answer(person);
      if (person === 'approved') approvals++;
      hear(talk.tick());
    } else if ('storeWorks' in change) {
      ({ storeWorks } = change);
      talk.store.database.run(`PRAGMA query_only = ${Number(!storeWorks)}`);
    } else hear(talk.tick(seconds));
  }
  hear(talk.serverEnds('it exited'));

  for (const who of ['client', 'server']) {
    expect(answered[who]).toEqual([...new Set(answered[who])]);
    expect(received[who]).toEqual([...new Set(received[who])]);
    expect(asked[who]).toEqual(expect.arrayContaining(answered[who]));
  }
  expect(answered.client).toEqual(expect.arrayContaining(asked.client.filter((id) => !cancelled.has(id))));
  expect(talk.session.load).toBe(0);
}

test(
  'through holds, cancellations, batches, server requests and failures, each request gets one answer and no harm passes',
  PATIENT,
  () => {
    const steps = fc.array(step, { maxLength: 25, size: 'max' });
    fc.assert(fc.property(steps, fc.constantFrom('block', 'ask', 'ask'), check), runs(60));
  },
);
