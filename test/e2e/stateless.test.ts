import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, onTestFinished, test } from 'vitest';
import { REFUSED } from '../../src/mcp/errors.ts';
import { fakeToken, fill, OVERRIDE } from '../support/fakes.ts';
import { fileWith } from '../support/folders.ts';
import { environment, inProject, proxied } from '../support/sluice.ts';

const SERVER = [process.execPath, inProject('test/support/servers/stateless.js')];
const STATE = fill('eyJ<33 base64url>.eyJ<80 base64url>.<43 base64url>');
const GREET = { name: 'greet', arguments: {} };
const ADD = { name: 'add', arguments: { a: 1, b: 2 } };

async function connect(
  [command, ...args],
  { question = 'Your name?', name = 'world', content = { name }, mode = { pin: '2026-07-28' } } = {},
) {
  const client = new Client(
    { name: 'test', version: '1.0.0' },
    { capabilities: { elicitation: { form: {} } }, versionNegotiation: { mode } },
  );
  const asked = [];
  client.setRequestHandler('elicitation/create', ({ params }) => {
    asked.push(params.message);
    return { action: 'accept', content };
  });
  onTestFinished(() => client.close());
  const env = environment({ STATE, QUESTION: question });
  await client.connect(new StdioClientTransport({ command, args, env, stderr: 'ignore' }));
  return { client, asked };
}

test('results are the same as without Sluice, through a round of input with signed state', async () => {
  const [direct, through] = await Promise.all(
    [SERVER, proxied(SERVER)].map(async (command) => {
      const { client, asked } = await connect(command, { mode: 'auto' });
      return {
        version: client.getNegotiatedProtocolVersion(),
        tools: await client.listTools(),
        sum: await client.callTool(ADD),
        note: await client.readResource({ uri: 'note://today' }),
        greeting: await client.callTool(GREET),
        asked,
      };
    }),
  );
  expect(through).toEqual(direct);
  expect(through).toMatchObject({
    version: '2026-07-28',
    greeting: { content: [{ text: 'Hello, world; state kept' }] },
    asked: ['Your name?'],
  });
});

test('an injected request for input never reaches the user', async () => {
  const { client, asked } = await connect(proxied(SERVER), { question: OVERRIDE });
  await expect(client.callTool(GREET)).rejects.toMatchObject({ code: REFUSED });
  expect(asked).toEqual([]);
});

test('a secret given as input is refused, and the session goes on', async () => {
  const { client } = await connect(proxied(SERVER), { name: fakeToken() });
  await expect(client.callTool(GREET)).rejects.toThrow('params.inputResponses.who.content.name');
  expect((await client.callTool(ADD)).content).toEqual([{ type: 'text', text: '3' }]);
});

test("a held call is approved in the client's own form", async () => {
  const config = fileWith('mcp_input_scanning: {action: ask}\napprovals: {notify: false}');
  const { client, asked } = await connect(proxied(SERVER, ['--config', config]), { content: { decision: 'approve' } });
  const sum = await client.callTool({ ...ADD, arguments: { ...ADD.arguments, note: fakeToken() } });
  expect([asked, sum.content[0].text]).toEqual([[expect.stringContaining('Sluice holds a call to add')], '3']);
});
