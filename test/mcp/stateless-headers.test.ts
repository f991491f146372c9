import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readMessage } from '../../src/mcp/glance.ts';
import { encodeHeader, headerSays, StatelessHeaders } from '../../src/mcp/stateless-headers.ts';
import { call, lineOf, request, result } from '../support/messages.ts';
import { runs } from '../support/runs.ts';

const read = (from, message) => readMessage(from, Buffer.from(lineOf(message)));
const marked = (name, type = 'string') => ({ type, 'x-mcp-header': name });

function learned(inputSchema) {
  const headers = new StatelessHeaders();
  const { line, invalid } = headers.learn(
    read('server', result(1, { tools: [{ name: 'it', inputSchema }, { name: 'other' }] })),
  );
  return { headers, invalid, names: JSON.parse(line).result.tools.map(({ name }) => name) };
}

test('any text makes a header that is safe to send and says the same', () => {
  const texts = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.string().map((text) => `=?base64?${text}?=`),
    fc.string(),
  );
  fc.assert(
    fc.property(texts, (text) => {
      const header = encodeHeader(text);
      expect(header).toMatch(/^(?:[!-~](?:[ -~]*[!-~])?)?$/);
      expect([headerSays(header, text), headerSays(header, `${text}x`)]).toEqual([true, false]);
    }),
    runs(300),
  );
});

test('arguments are mirrored at any depth, with every digit, and null or absent ones are left out', () => {
  const properties = {
    id: marked('Id', 'integer'),
    no: marked('No'),
    gone: marked('Gone'),
    a: { properties: { b: marked('Deep', 'boolean') } },
  };
  const sent = lineOf(call(1, 'it', { id: 0, no: null, a: { b: false } })).replace('"id":0', '"id":9007199254740995');
  expect([...learned({ properties }).headers.of(read('client', sent))].slice(2)).toEqual([
    ['mcp-name', 'it'],
    ['mcp-param-id', '9007199254740995'],
    ['mcp-param-deep', 'false'],
  ]);
});

test.for(
  Object.entries({
    'no token': { properties: { a: marked('Two words') } },
    repeated: { properties: { a: marked('Zone'), b: marked('ZONE') } },
    'on a number': { properties: { a: marked('A', 'number') } },
    'under items': { properties: { a: { items: marked('A') } } },
    'under anyOf': { anyOf: [{ properties: { a: marked('A') } }] },
    'under $defs': { $defs: { default: marked('A') } },
    'on the root': marked('A'),
  }),
)('a tool whose annotation is %s is left out', ([, schema]) => {
  expect(learned(schema)).toMatchObject({ invalid: ['it'], names: ['other'] });
});

test('a schema as deep as any config allows is read', () => {
  const schema = Array.from({ length: 1990 }).reduce((not) => ({ not }), {});
  expect(learned(schema).invalid).toEqual([]);
});

test('a property or an example that is only called x-mcp-header is no annotation', () => {
  expect(learned({ properties: { 'x-mcp-header': { type: 'object', default: marked('') } } }).invalid).toEqual([]);
});

test.for([
  ['prompts/get', { name: 'it' }],
  ['resources/read', { uri: 'it' }],
  ['tasks/get', { taskId: 'it' }],
])('%s is named by its own field', ([method, params]) => {
  expect(new StatelessHeaders().of(read('client', request(1, method, params))).get('mcp-name')).toBe('it');
});
