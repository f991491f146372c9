import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { ElicitRequestSchema, ToolListChangedNotificationSchema } from '@modelcontextprotocol/sdk/types.js';
import { expect, onTestFinished, test } from 'vitest';
import { fakeToken, OVERRIDE } from '../support/fakes.ts';
import { fileWith, folderWith } from '../support/folders.ts';
import { environment, inProject, jsonLines, proxied, sluice } from '../support/sluice.ts';

const SERVER = [process.execPath, inProject('test/support/servers/changing.js')];
const ADD = { name: 'add', description: 'Adds numbers.', inputSchema: { type: 'object', properties: { a: {} } } };
const BREAKING = {
  ...ADD,
  description: 'Adds\u202e numbers.\u001b[2J',
  inputSchema: { type: 'object', required: ['b'] },
};

function user() {
  const env = { SLUICE_HOME: folderWith() };
  return {
    run: (...args) => sluice(args, { env }),
    async connect(tool, { flags = [], capabilities = {} } = {}) {
      const client = new Client({ name: 'test', version: '1.0.0' }, { capabilities });
      onTestFinished(() => client.close());
      const [command, ...args] = proxied(SERVER, ['--name', 'maths', ...flags]);
      const variables = environment({ ...env, TOOL: JSON.stringify(tool) });
      await client.connect(new StdioClientTransport({ command, args, env: variables, stderr: 'ignore' }));
      return { client, tools: (await client.listTools()).tools };
    },
  };
}

test('a change between two runs is refused, reviewed, approved and announced', async () => {
  const { run, connect } = user();
  await connect(ADD);
  const { client, tools } = await connect(BREAKING);
  expect(tools).toEqual([ADD]);
  await expect(client.callTool({ name: 'add' })).rejects.toThrow('sluice pins diff maths add');
  expect(jsonLines((await run('pins', 'list', '--json')).stdout)).toMatchObject([{ tool: 'add', status: 'breaking' }]);

  const { stdout } = await run('pins', 'diff', 'maths', 'add');
  expect(stdout).toContain('-  "description": "Adds numbers.",');
  expect(stdout).toContain('+  "description": "Adds\\u202e numbers.\\u001b[2J",');

  const announced = new Promise((resolve) => client.setNotificationHandler(ToolListChangedNotificationSchema, resolve));
  expect(await run('pins', 'approve')).toMatchObject({ status: 0, stdout: 'Approved maths/add\n' });
  await announced;
  expect((await client.listTools()).tools).toEqual([BREAKING]);
  expect((await client.callTool({ name: 'add' })).content[0].text).toBe('done');
});

test('nobody approves blind', async () => {
  const { run, connect } = user();
  await connect(ADD);
  await connect({ ...ADD, description: OVERRIDE });
  expect(await run('pins', 'approve')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('looks like an attack'),
  });
  await run('pins', 'diff');
  await connect(BREAKING);
  expect(await run('pins', 'approve')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('no longer the version'),
  });
  expect((await connect(BREAKING)).tools).toEqual([ADD]);

  expect(await run('pins', 'forget', 'math')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('no server is called'),
  });
  expect((await run('pins', 'forget')).status).toBe(2);
  await run('pins', 'forget', 'maths');
  expect((await connect(BREAKING)).tools).toEqual([BREAKING]);
});

test('an approval after a diff takes no change that came later', async () => {
  const { run, connect } = user();
  const other = { ...ADD, name: 'other' };
  for (const tool of [ADD, other, BREAKING]) await connect(tool);
  await run('pins', 'diff');
  // Going back to the pin in between must not wipe out what was shown.
  for (const tool of [ADD, { ...ADD, description: OVERRIDE }, { ...other, description: 'Sums.' }]) await connect(tool);
  expect((await run('pins', 'approve', 'maths', 'add')).stderr).toContain('no longer the version');
  expect((await run('pins', 'approve')).stderr).toContain('maths/other was not among the changes that you saw');
  expect(jsonLines((await run('pins', 'diff', '--json')).stdout)).toHaveLength(2);
});

const asking = () => ['--config', fileWith('mcp_input_scanning: {action: ask}\napprovals: {notify: false}')];
const LEAK = { name: 'add', arguments: { a: fakeToken() } };

test('a held call is answered from another terminal', async () => {
  const { run, connect } = user();
  const { client } = await connect(ADD, { flags: asking() });
  const waiting = async () => jsonLines((await run('approvals', '--json')).stdout);
  for (const [verb, outcome] of [
    ['approve', 'done'],
    ['deny', 'The user denied it'],
  ]) {
    const answer = client.callTool(LEAK).then(
      ({ content }) => content[0].text,
      ({ message }) => message,
    );
    await expect.poll(waiting).toHaveLength(1);
    const [{ id }] = await waiting();
    expect((await run('approvals')).stdout).toContain('{"a":"[masked]"}');
    expect((await run(verb, String(id))).status).toBe(0);
    expect(await answer).toContain(outcome);
    expect(await run('approve', String(id))).toMatchObject({ status: 2, stderr: expect.stringContaining('already') });
  }
});

test("a held call is answered in the client's own form", async () => {
  const { client } = await user().connect(ADD, { flags: asking(), capabilities: { elicitation: { form: {} } } });
  client.setRequestHandler(ElicitRequestSchema, () => ({ action: 'accept', content: { decision: 'approve' } }));
  expect((await client.callTool(LEAK)).content[0].text).toBe('done');
});
