import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import {
  CreateMessageRequestSchema,
  ElicitRequestSchema,
  ListRootsRequestSchema,
  ProgressNotificationSchema,
} from '@modelcontextprotocol/sdk/types.js';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { REFUSED } from '../../src/mcp/errors.ts';
import { fakeToken, fill, OVERRIDE } from '../support/fakes.ts';
import { folderWith } from '../support/folders.ts';
import { environment, inProject, proxied } from '../support/sluice.ts';

const official = (name, ...args) => [
  process.execPath,
  inProject(`node_modules/@modelcontextprotocol/${name}/dist/index.js`),
  ...args,
];

/** Two clients of the same server, one of them through Sluice. */
function pairOf(server, newClient) {
  const [direct, through] = [newClient(), newClient()];
  const connect = (client, [command, ...args]) =>
    client.connect(new StdioClientTransport({ command, args, env: environment(), stderr: 'ignore' }));
  beforeAll(() => Promise.all([connect(direct, server), connect(through, proxied(server))]));
  afterAll(() => Promise.all([direct.close(), through.close()]));
  return {
    through,
    async same(act) {
      const [expected, actual] = await Promise.all([act(direct), act(through)]);
      expect(actual).toEqual(expected);
      return actual;
    },
  };
}

const calling =
  (name, args = {}) =>
  (client) =>
    client.callTool({ name, arguments: args });

describe('the filesystem server', () => {
  const folder = folderWith({
    'notes.txt': 'née 東京 🚲\u2028"quoted"\r\n',
    'large.txt': 'The quick brown fox jumps over the lazy dog.\n'.repeat(30_000),
    'photo.png': Buffer.concat([
      Buffer.from('89504e470d0a1a0a', 'hex'),
      Buffer.from(fill('<400000 base64>'), 'base64'),
    ]),
    'ticket.txt': OVERRIDE,
  });
  const path = (name) => ({ path: join(folder, name) });
  const { same, through } = pairOf(
    official('server-filesystem', folder),
    () => new Client({ name: 'test', version: '1' }),
  );

  test('lists the same tools', async () => {
    const { tools } = await same((client) => client.listTools());
    expect(tools.map(({ name }) => name)).toContain('read_text_file');
  });

  test.each(['notes.txt', 'large.txt'])('reads %s the same', async (name) => {
    const { content } = await same(calling('read_text_file', path(name)));
    expect(content).toEqual([{ type: 'text', text: readFileSync(join(folder, name), 'utf8') }]);
  });

  test('gives the same image, listing and error', async () => {
    expect((await same(calling('read_media_file', path('photo.png')))).content[0].type).toBe('image');
    expect((await same(calling('list_directory', path('.')))).content[0].text).toContain('notes.txt');
    expect((await same(calling('read_text_file', path('missing.txt')))).isError).toBe(true);
  });

  test('writes clean text, and never sees a write that holds a token', async () => {
    const write = (name, content) => calling('write_file', { ...path(name), content })(through);
    await expect(write('leak.txt', fakeToken())).rejects.toMatchObject({ code: REFUSED });
    await write('plan.txt', 'Buy milk.');
    expect(readFileSync(join(folder, 'plan.txt'), 'utf8')).toBe('Buy milk.');
    expect(existsSync(join(folder, 'leak.txt'))).toBe(false);
  });

  test('has an injected file withheld', async () => {
    await expect(calling('read_text_file', path('ticket.txt'))(through)).rejects.toThrow('rule injection.');
  });
});

describe('the everything server', () => {
  const { same } = pairOf(official('server-everything', 'stdio'), () => {
    const capabilities = { sampling: {}, elicitation: { form: {} }, roots: {} };
    const client = new Client({ name: 'test', version: '1' }, { capabilities });
    client.setRequestHandler(CreateMessageRequestSchema, ({ params }) => ({
      model: 'mock',
      role: 'assistant',
      content: { type: 'text', text: `sampled: ${params.messages[0].content.text}` },
    }));
    client.setRequestHandler(ElicitRequestSchema, () => ({ action: 'accept', content: { name: 'elicited name' } }));
    client.setRequestHandler(ListRootsRequestSchema, () => ({ roots: [{ uri: 'file:///project', name: 'the root' }] }));
    return client;
  });

  test('introduces itself the same', async () => {
    const [instructions] = await same((client) => [client.getInstructions(), client.getServerCapabilities()]);
    expect(instructions).toBeTruthy();
  });

  test.each([
    ['echo', { message: 'née 東京' }, 'née 東京'],
    ['get-tiny-image', {}, 'image/png'],
    ['get-structured-content', { location: 'Chicago' }, 'structuredContent'],
    ['get-annotated-message', { messageType: 'error', includeImage: true }, 'annotations'],
    ['get-resource-links', { count: 2 }, 'resource_link'],
    ['trigger-sampling-request', { prompt: 'a haiku' }, 'sampled: '],
    ['trigger-elicitation-request', {}, 'elicited name'],
    ['get-roots-list', {}, 'the root'],
  ])('answers %s the same', async (name, args, expected) => {
    expect(JSON.stringify(await same(calling(name, args)))).toContain(expected);
  });

  test('lists the same tools', async () => {
    expect((await same((client) => client.listTools())).tools.length).toBeGreaterThan(10);
  });

  test('gives the same resources', async () => {
    const { resources } = await same((client) => client.listResources());
    expect(resources.length).toBeGreaterThan(0);
    for (const { uri } of resources) await same((client) => client.readResource({ uri }));
    await same((client) => client.listResourceTemplates());
  });

  test('gives the same prompts and completions', async () => {
    await same((client) => client.listPrompts());
    const prompt = await same((client) => client.getPrompt({ name: 'args-prompt', arguments: { city: 'Oslo' } }));
    expect(JSON.stringify(prompt)).toContain('Oslo');
    const ref = { type: 'ref/prompt', name: 'completable-prompt' };
    const { completion } = await same((client) =>
      client.complete({ ref, argument: { name: 'department', value: 'E' } }),
    );
    expect(completion.values).toEqual(['Engineering']);
  });

  test('reports the same progress', async () => {
    const { steps } = await same(async (client) => {
      const steps = [];
      // The SDK's own `onprogress` misses a notice that arrives in the same read as the result.
      client.setNotificationHandler(ProgressNotificationSchema, ({ params }) => void steps.push(params.progress));
      const result = await client.callTool({
        name: 'trigger-long-running-operation',
        arguments: { duration: 0.15, steps: 3 },
        _meta: { progressToken: 't9' },
      });
      return { steps, result };
    });
    expect(steps).toEqual([1, 2, 3]);
  });
});
