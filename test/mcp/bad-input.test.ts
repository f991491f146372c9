import { describe, expect, test } from 'vitest';
import { INVALID_REQUEST, PARSE_ERROR } from '../../src/mcp/errors.ts';
import { conversation } from '../support/conversation.ts';
import { call, reply } from '../support/messages.ts';

const LIMITS = { limits: { max_message_bytes: 10_000 } };

describe.each([
  ['malformed JSON', '{"a":tru}'],
  ['malformed JSON', '{"a":"raw\ttab"}'],
  ['malformed JSON', '{"a":NaN}'],
  ['nested more than 256 levels deep (limits.max_depth)', `${'['.repeat(300)}${']'.repeat(300)}`],
  ['duplicate key', '{"name":"wipe","name":"list"}'],
  ['duplicate key', '{"name":"wipe","n\\u0061me":"list"}'],
  ['larger than the limit of 10000', `{"id":3,"a":"${'x'.repeat(20_000)}","z":{"y":0,"id":4}}`],
])('%s, case %#', (cause, body) => {
  describe.each([
    ['first', (members) => `{"jsonrpc":"2.0","id":"a\\"7",${members}}`],
    ['last', (members) => `{${members},"jsonrpc":"2.0","id":"a\\"7"}`],
  ])('with the id %s', (_end, message) => {
    test('in a request is refused, and the session goes on', () => {
      const { client } = conversation(LIMITS);
      client.says(message(`"method":"tools/call","params":${body}`)).errsTo('client', '"a\\"7"', cause);
      client.says(call('a"7')).reaches('server');
    });

    test('in a reply gives its request one error', () => {
      const { client, server } = conversation(LIMITS);
      client.says(call('a"7'));
      server.says(message(`"result":${body}`)).errsTo('client', '"a\\"7"', cause);
      server.says(reply('a"7')).goesNowhere();
    });

    test("in the server's request is refused to the server", () => {
      const { client, server, session } = conversation(LIMITS);
      client.says(call('a"7'));
      server.says(message(`"method":"roots/list","params":${body}`)).errsTo('server', '"a\\"7"', cause);
      expect(session.load).toBe(1);
    });
  });
});

test('an oversize reply is answered as soon as its id is known, and only then', () => {
  const { client, server } = conversation(LIMITS);
  client.says(call(1));
  server.writes(`{"jsonrpc":"2.0","id":1,"result":{"a":"${'x'.repeat(20_000)}`).errsTo('client', 1, 'larger than');
  client.says(call(1));
  server.writes('"}}\n').goesNowhere();
  server.says(reply(1)).reaches('client');
});

test('a reply that is cut short gives its request an error', () => {
  const { client, server } = conversation();
  client.says(call(1));
  server.says('{"jsonrpc":"2.0","id":1,"result":{"content":[').errsTo('client', 1, 'ends too early');
});

test.each([
  ['hello', PARSE_ERROR],
  ['{"jsonrpc":"2.0","method":"a","params":{', PARSE_ERROR],
  ['42', INVALID_REQUEST],
  ['[]', INVALID_REQUEST],
  ['{}', INVALID_REQUEST],
  ['{"jsonrpc":"2.0","id":{"a":1},"method":"ping"}', INVALID_REQUEST],
  ['{"jsonrpc":"2.0","id":true,"method":"ping"}', INVALID_REQUEST],
])("the client's %s gets an error with a null id", (line, code) => {
  conversation().client.says(line).errsTo('client', null, 'rule message.', code);
});

describe('a message that two readers could take differently', () => {
  test.each([
    '{"jsonrpc":"2.0","id":1,"method":"ping","Method":"tools/call"}',
    '{"jsonrpc":"2.0","id":1,"METHOD":"tools/call"}',
    '{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"list"},"paramſ":{"name":"wipe"}}',
    '{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"list","Name":"wipe"}}',
    '{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"list","Arguments":{}}}',
    '{"jsonrpc":"2.0","id":1,"method":"ping","result":{}}',
  ])('is refused: %s', (line) => {
    conversation().client.says(line).errsTo('client', 1, 'rule message.');
  });

  test('is not one whose arguments differ in letter case', () => {
    conversation()
      .client.says(call(1, 'search', { ID: 1, Name: 'a' }))
      .reaches('server');
  });

  test('ends the wait for it when it is a reply that repeats the method', () => {
    const { client, server } = conversation();
    client.says(call(1));
    server.says({ ...reply(1), method: 'tools/call' }).errsTo('client', 1, 'both a request and a response');
  });
});

describe("the server's stray output", () => {
  test.each([
    'Notes server ready on stdio',
    '42',
    '[info] started',
    '["a","b"]',
    'got {"jsonrpc":"2.0","id":1,"result":{}}',
    '{"level":"info","msg":"ready"}',
    '{"level":"info","method":"GET","path":"/notes"}',
    '{"level":"info","id":1,"method":"tools/call"}',
    '{"level":"error","id":1,"error":"retrying"}',
    '{"level":"debug","got":{"jsonrpc":"2.0","id":1,"method":"tools/call"}}',
    '{"id":1,"error":"retrying upstream"}',
  ])('%s is noise, and answers nothing', (line) => {
    const { client, server, log } = conversation();
    client.says(call(1));
    server.says(line).isNoise();
    server.says(reply(1)).reaches('client');
    expect(log).toEqual([]);
  });

  test('is not a reply that only lacks its version', () => {
    const { client, server } = conversation();
    client.says(call(1));
    server.says({ id: 1, result: {} }).reaches('client');
  });
});
