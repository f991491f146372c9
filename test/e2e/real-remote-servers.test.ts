import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, onTestFinished, test } from 'vitest';
import { call } from '../support/messages.ts';
import {
  bridged,
  EVERYTHING,
  OFFICIAL,
  startBridge,
  startHttpServer,
  startListener,
  stateless,
} from '../support/servers/http.ts';
import { environment } from '../support/sluice.ts';

const overHttp = (url) => new StreamableHTTPClientTransport(new URL(url));
const overStdio = ([command, ...args]) =>
  new StdioClientTransport({ command, args, env: environment(), stderr: 'ignore' });
const listening = async (...flags) => overHttp((await startListener(flags)).url);

// It tries the stateless revision first, and falls back to the handshake.
async function connect(transport) {
  const client = new Client(
    { name: 'test', version: '1.0.0' },
    { capabilities: { elicitation: { form: {} }, sampling: {} }, versionNegotiation: { mode: 'auto' } },
  );
  client.setRequestHandler('elicitation/create', () => ({ action: 'accept', content: { name: 'Ada' } }));
  client.setRequestHandler('sampling/createMessage', () => ({
    role: 'assistant',
    model: 'm',
    content: { type: 'text', text: 'A haiku.' },
  }));
  onTestFinished(() => client.close());
  await client.connect(transport);
  return client;
}

async function tourOfEverything(client) {
  const steps = [];
  const slow = { name: 'trigger-long-running-operation', arguments: { duration: 0.3, steps: 3 } };
  return {
    sum: await client.callTool({ name: 'get-sum', arguments: { a: 1, b: 2 } }),
    slow: await client.callTool(slow, { onprogress: ({ progress }) => steps.push(progress) }),
    // The client itself may drop a notice that comes in one read with the answer.
    firstStep: steps[0],
    sampled: await client.callTool({ name: 'trigger-sampling-request', arguments: { prompt: 'Write a haiku.' } }),
    tools: await client.listTools(),
    prompts: await client.listPrompts(),
  };
}

test.for(
  Object.entries({
    'the bridge': async (url) => overStdio(bridged(url)),
    'the bridge, on HTTP+SSE': async () => overStdio(bridged(`${await startHttpServer([EVERYTHING, 'sse'])}/sse`)),
    'the listener and a URL': (url) => listening('--upstream', url),
    'the listener and a command': () => listening('--', process.execPath, EVERYTHING),
  }),
)('server-everything gives the same through %s', async ([, transportTo]) => {
  const url = `${await startHttpServer([EVERYTHING, 'streamableHttp'])}/mcp`;
  const [direct, through] = await Promise.all(
    [overHttp(url), await transportTo(url)].map(async (transport) => tourOfEverything(await connect(transport))),
  );
  expect(through).toEqual(direct);
  expect(JSON.stringify(through.sampled)).toContain('A haiku.');
});

test.for(
  Object.entries({
    'the bridge': async (url) => overStdio(bridged(url)),
    'the listener': (url) => listening('--upstream', url),
  }),
)('the official stateless server works through %s', async ([, transportTo]) => {
  const client = await connect(await transportTo(`${await startHttpServer([OFFICIAL])}/mcp`));
  const textOf = async (name, args = {}) => (await client.callTool({ name, arguments: args })).content[0].text;
  expect(client.getNegotiatedProtocolVersion()).toBe('2026-07-28');
  await client.listTools();
  expect(await textOf('where', { region: ' Île-de-France' })).toBe(' Île-de-France');
  expect(await textOf('test_input_required_result_elicitation')).toBe('Hello, Ada!');

  const changed = new Promise((resolve) => client.setNotificationHandler('notifications/tools/list_changed', resolve));
  await client.listen({ toolsListChanged: true });
  await textOf('test_trigger_tool_change');
  await changed;
});

test('a call from a list that the bridge never saw still gets its mirrored header', async () => {
  const bridge = startBridge(`${await startHttpServer([OFFICIAL])}/mcp`);
  await bridge.ask(stateless(call(1, 'where', { region: 'north' })));
  expect(bridge.messages()).toMatchObject([{ id: 1, result: { content: [{ text: 'north' }] } }]);
});
