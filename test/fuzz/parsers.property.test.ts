import { createParser } from 'eventsource-parser';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { UserError } from '../../src/config/errors.ts';
import { parseConfig } from '../../src/config/parse.ts';
import { linksIn, prefixesOf, recipientsIn } from '../../src/flows/addresses.ts';
import { Pieces } from '../../src/flows/pieces.ts';
import { MaskedText } from '../../src/guard/masked-text.ts';
import { ROOT } from '../../src/json/document.ts';
import { documentOf } from '../../src/json/reader.ts';
import { membersOf } from '../../src/mcp/batch.ts';
import { LineSplitter } from '../../src/mcp/lines.ts';
import { salvageEnvelope } from '../../src/mcp/salvage.ts';
import { canonical } from '../../src/pins/canonical.ts';
import { argumentsFit, shownInstead } from '../../src/pins/fit.ts';
import { expandBraces } from '../../src/policy/globs/braces.ts';
import { reservedHost } from '../../src/scan/url/addresses.ts';
import { hostOf } from '../../src/scan/url/hosts.ts';
import { eventsIn, separatorFor } from '../../src/web/event-stream.ts';
import { readPage } from '../../src/web/page.ts';
import { lineOf } from '../support/messages.ts';
import { PATIENT, runs } from '../support/runs.ts';

const holds = (name, ...parts) => test(name, PATIENT, () => fc.assert(fc.asyncProperty(...parts), runs(300)));
const textOf = (...units) => fc.string({ unit: fc.constantFrom(...units), maxLength: 40, size: 'max' });
const json = fc.jsonValue({ maxDepth: 3, stringUnit: fc.constantFrom(...'a"\\,[]{}: \né🚲') });
const cuts = fc.array(fc.nat(120));

function chunksOf(text, at) {
  const bytes = Buffer.from(text);
  const edges = [0, ...at.toSorted((a, b) => a - b), bytes.length];
  return edges.slice(1).map((end, index) => bytes.subarray(edges[index], end));
}

holds('lines are the same under any chunking', textOf(...'ab é🚲\u2028\n'), cuts, async (text, at) => {
  const lines = [];
  const splitter = new LineSplitter({ line: (bytes) => lines.push(bytes.toString()) }, () => 1024);
  for (const chunk of chunksOf(text, at)) splitter.push(chunk);
  splitter.end();
  expect(lines).toEqual(text.split('\n').flatMap((line) => (/[^ ]/.test(line) ? lineOf(line) : [])));
});

holds("a batch's members are those that JSON.parse finds", fc.array(json), fc.nat(2), async (values, indent) => {
  const text = JSON.stringify([{ jsonrpc: '2.0' }, ...values], null, indent);
  expect(membersOf(Buffer.from(text), 100).map((member) => JSON.parse(member))).toEqual(JSON.parse(text));
});

holds(
  'the id of an unreadable message is its own, wherever it stands',
  fc.oneof(fc.integer(), fc.string({ unit: 'grapheme' })),
  json,
  fc.shuffledSubarray(['jsonrpc', 'id', 'method', 'params'], { minLength: 4 }),
  async (id, value, order) => {
    const members = { jsonrpc: '2.0', id, method: 'ping', params: { id: 'inner', value } };
    const line = Buffer.from(lineOf(Object.fromEntries(order.map((key) => [key, members[key]]))));
    expect(salvageEnvelope('client', line, line)).toEqual({ kind: 'request', id: JSON.stringify(id) });
  },
);

const word = fc.stringMatching(/^[a-c/.]{0,3}$/);
holds(
  'braces stand for every choice',
  fc.array(fc.array(word, { minLength: 1, maxLength: 3 }), { maxLength: 5 }),
  async (groups) => {
    const text = groups.map((group) => (group.length > 1 ? `{${group}}` : group[0])).join('');
    const words = groups.reduce((heads, group) => heads.flatMap((head) => group.map((tail) => head + tail)), ['']);
    expect(new Set(expandBraces(text))).toEqual(new Set(words));
  },
);

holds(
  'a stream is cut only between events, and loses no byte',
  textOf('data: a', 'data: é', ': note', '\n', '\n', '\r\n', '\r'),
  cuts,
  async (text, at) => {
    const dataIn = (stream) => {
      const found = [];
      createParser({ onEvent: ({ data }) => found.push(data) }).feed(`${stream}\n\n`);
      return found;
    };
    const events = [];
    for await (const event of eventsIn(chunksOf(text, at), separatorFor('text/event-stream'), 1024))
      events.push(`${event}`);
    expect(events.join('')).toBe(text);
    expect(events.flatMap(dataIn)).toEqual(dataIn(text));
  },
);

holds('a definition has one canonical form, whatever the order of its keys', json, async (value) => {
  const reversed = (_key, held) =>
    held?.constructor === Object ? Object.fromEntries(Object.entries(held).reverse()) : held;
  const form = canonical(JSON.stringify(value));
  expect(canonical(JSON.stringify(value, reversed, 1))).toBe(form);
  expect(JSON.parse(form)).toEqual(JSON.parse(JSON.stringify(value)));
});

const { schema } = fc.letrec((tie) => ({
  schema: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(null, true, 'string', 'integer', ['a'], {}),
    fc.array(tie('schema'), { maxLength: 2 }),
    fc.dictionary(
      fc.constantFrom('type', 'enum', 'required', 'properties', 'items', 'anyOf', 'oneOf', 'a'),
      tie('schema'),
      { maxKeys: 3 },
    ),
  ),
}));
holds('any schema, however odd, fits itself', schema, async (value) => {
  const definition = JSON.stringify({ inputSchema: value, outputSchema: value });
  expect(argumentsFit(definition, definition)).toBe(true);
  expect(shownInstead(definition, definition)).toBe(definition);
});

holds(
  'no cut or summary of a masked text shows any of the secret',
  json,
  json,
  fc.nat(60),
  fc.nat(60),
  async (before, after, from, size) => {
    const secret = 'Z'.repeat(12);
    const document = documentOf([before, `é${secret}"`, after]);
    const start = document.text.indexOf(secret);
    const masked = new MaskedText(document, [{ start, end: start + secret.length }]);
    expect(masked.json(ROOT)).toBe(JSON.stringify([before, 'é[masked]"', after]));
    expect(masked.slice(from, from + size)).not.toContain('Z');
    expect(JSON.stringify(masked.summary(ROOT, { string: size, whole: from * 4 }))).not.toContain('Z');
  },
);

holds(
  'a private address is reserved however it is spelled',
  fc.constantFrom(10, 127),
  fc.nat(2 ** 24 - 1),
  async (first, rest) => {
    const number = first * 2 ** 24 + rest;
    const dotted = new URL(`http://${number}`).hostname;
    const octal = dotted.replace(/\d+/g, (part) => `0${Number(part).toString(8)}`);
    for (const host of [number, `0x${number.toString(16)}`, octal, `${dotted}.`, `[::ffff:${dotted}]`])
      expect(reservedHost(hostOf(new URL(`http://${host}/`)), [])).toBeDefined();
  },
);

const noise = textOf(...'aB1 .@/:+-\n', 'http://', '.com');
holds('an address and a link are found in any text round them', noise, noise, async (before, after) => {
  const text = `${before} Ann@Mail.example and https://www.drop.example/a/b ${after}`;
  expect(recipientsIn(text).map(({ term }) => term)).toContain('ann@mail.example');
  expect(linksIn(text).flatMap(({ term }) => prefixesOf(term))).toContain('drop.example/a');
});

holds('the joins of pieces stay small after any calls', fc.array(fc.array(noise)), noise, async (calls, next) => {
  expect(Pieces.after(calls).joinsOf(next).length).toBeLessThan(4096);
});

const markup = textOf(
  '<p>',
  '</p>',
  '<div hidden>',
  '</div>',
  '<td>',
  '<pre>',
  '<br>',
  '<b>',
  '</b>',
  '<!--x-->',
  'a',
  ' ',
  '&amp;',
);
holds(
  "a page's words are shown or listed as hidden, in no more room than the page",
  markup,
  markup,
  async (before, after) => {
    const html = `${before}WORD${after}`;
    const { text, hidden = '' } = readPage(html);
    expect(text + hidden).toContain('WORD');
    expect(text.length + hidden.length).toBeLessThanOrEqual(html.length);
  },
);

holds(
  'any config is read or refused with its name',
  textOf(
    'mode',
    'dlp',
    'exceptions',
    'rule',
    '__proto__',
    ': ',
    ': ',
    '\n',
    '\n  ',
    '- ',
    '&a ',
    '*a',
    '!!',
    '? ',
    '<<',
    '```',
    ...'[]{},"#|\t\u00a01',
  ),
  async (text) => {
    try {
      parseConfig(text, 'a.yaml');
    } catch (error) {
      expect(error).toBeInstanceOf(UserError);
      expect(error.message).toMatch(/^a\.yaml:/);
    }
  },
);
