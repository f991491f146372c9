import fc from 'fast-check';
import { expect, test } from 'vitest';
import { conversation } from '../support/conversation.ts';
import { fakeToken, OVERRIDE } from '../support/fakes.ts';
import { call, lineOf, reply } from '../support/messages.ts';
import { runs } from '../support/runs.ts';

const TOKEN = fakeToken();
const FORBIDDEN = 'must-not-pass';

const spoiled = (message, value) => JSON.stringify(message).replace('"SLOT"', value);
const FAULTS = {
  malformed: `"${FORBIDDEN}"x`,
  duplicate: `{"a":"${FORBIDDEN}","a":1}`,
  oversize: `"${FORBIDDEN} ${'x'.repeat(1500)}"`,
};
const CALLS = { clean: '"née 東京 🚲"', leak: `"${FORBIDDEN} ${TOKEN}"`, ...FAULTS };
const REPLIES = { clean: '"née 東京 🚲"', injected: `"${FORBIDDEN}. ${OVERRIDE}"`, ...FAULTS };

const exchange = fc.record({
  asked: fc.constantFrom('clean', 'clean', 'clean', ...Object.keys(CALLS)),
  answers: fc.array(fc.constantFrom('clean', ...Object.keys(REPLIES)), { maxLength: 2 }),
  hasStringId: fc.boolean(),
  rank: fc.nat(9),
});
const turns = fc.array(fc.tuple(fc.constantFrom('client', 'server'), fc.integer({ min: 1, max: 400 })), {
  maxLength: 60,
  size: 'max',
});

test('under any chunking and order, each request gets one answer and nothing refused is forwarded', () => {
  const property = (exchanges, schedule, action) => {
    const talk = conversation({
      mcp_input_scanning: { action },
      response_scanning: { action },
      limits: { max_message_bytes: 1024 },
    });
    const ids = exchanges.map(({ hasStringId }, index) => (hasStringId ? `r${index}` : index));
    const calls = exchanges.map(({ asked }, index) => spoiled(call(ids[index], 'search', { q: 'SLOT' }), CALLS[asked]));
    const unsent = { client: Buffer.from(calls.map(lineOf).join('')), server: Buffer.alloc(0) };
    const heard = { client: [], server: [] };
    let due = [];

    const note = (outcome) => {
      heard.client.push(...outcome.linesTo('client'));
      heard.server.push(...outcome.linesTo('server'));
      due.push(...outcome.linesTo('server').map((line) => ids.indexOf(JSON.parse(line).id)));
    };
    const speak = (side, size) => {
      if (side === 'server') {
        const lines = due
          .sort((a, b) => exchanges[a].rank - exchanges[b].rank)
          .flatMap((index) =>
            exchanges[index].answers.map((kind) => spoiled(reply(ids[index], 'SLOT'), REPLIES[kind])),
          );
        unsent.server = Buffer.concat([unsent.server, Buffer.from(lines.map(lineOf).join(''))]);
        due = [];
      }
      note(talk[side].writes(unsent[side].subarray(0, size)));
      unsent[side] = unsent[side].subarray(size);
    };
    for (const [side, size] of [...schedule, ['client', Infinity], ['server', Infinity]]) speak(side, size);
    note(talk.serverEnds('it exited'));

    const answers = heard.client.map((line) => JSON.parse(line));
    const idsWhere = (holds) => ids.filter((_id, index) => holds(exchanges[index])).sort();
    expect(answers.map(({ id }) => id).sort()).toEqual(ids.toSorted());
    expect(heard.server).toEqual(calls.filter((_call, index) => exchanges[index].asked === 'clean').map(lineOf));
    expect(answers.flatMap(({ id, result }) => (result ? [id] : [])).sort()).toEqual(
      idsWhere(({ asked, answers }) => asked === 'clean' && answers[0] === 'clean'),
    );
    expect(heard.client.join('')).not.toContain(FORBIDDEN);
  };
  fc.assert(
    fc.property(fc.array(exchange, { maxLength: 10 }), turns, fc.constantFrom('block', 'ask'), property),
    runs(100),
  );
});
