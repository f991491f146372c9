// The client that the suite tests: an agent on stdio that knows nothing of HTTP, so all of that is Sluice's work.
import { spawn } from 'node:child_process';
import { mkdtempSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

const { MCP_CONFORMANCE_SCENARIO: scenario, MCP_CONFORMANCE_PROTOCOL_VERSION: version = '2025-11-25' } = process.env;
const context = JSON.parse(process.env.MCP_CONFORMANCE_CONTEXT ?? '{}');
const isStateless = version >= '2026-07-28';
const about = { protocolVersion: version, clientInfo: { name: 'agent', version: '1.0.0' } };
const capabilities = { elicitation: { form: {} }, roots: {}, sampling: {} };
const _meta = Object.fromEntries(
  Object.entries({ ...about, clientCapabilities: capabilities }).map(([key, value]) => [
    `io.modelcontextprotocol/${key}`,
    value,
  ]),
);

const flags = context.client_id ? ['--client-id', context.client_id, '--client-secret', context.client_secret] : [];
if (scenario === 'auth/basic-cimd') flags.push('--client-id', 'https://conformance-test.local/client-metadata.json');
const sluice = spawn(
  process.execPath,
  [
    fileURLToPath(new URL('../../dist/sluice.js', import.meta.url)),
    'mcp',
    'proxy',
    '--upstream',
    process.argv[2],
    ...flags,
  ],
  { env: { ...process.env, SLUICE_HOME: mkdtempSync(join(homedir(), 'sluice-')) }, stdio: ['pipe', 'pipe', 'inherit'] },
);

const SAMPLES = { string: 'x', number: 2, integer: 2, boolean: true };
const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object ?? {}).map(([key, value]) => [key, change(value)]));
const valuesFor = (schema) => mapValues(schema?.properties, (property) => property.default ?? SAMPLES[property.type]);
const answerTo = ({ params }) => ({ action: 'accept', content: valuesFor(params?.requestedSchema) });
const say = (message) => sluice.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);

const waiting = [];
createInterface({ input: sluice.stdout }).on('line', (line) => {
  const message = JSON.parse(line);
  if (!message.method) waiting[message.id](message);
  else if ('id' in message) say({ id: message.id, result: answerTo(message) });
});

function exchange(method, params) {
  return new Promise((resolve) =>
    say({ id: waiting.push(resolve) - 1, method, params: isStateless ? { ...params, _meta } : params }),
  );
}

async function ask(method, params = {}) {
  let answer = await exchange(method, params);
  // The server has named the revisions that it takes, and this one is among them.
  if (answer.error?.code === -32022) answer = await exchange(method, params);
  const { result = {}, error } = answer;
  if (error) console.error(`${method}: ${error.message}`);
  if (result.resultType !== 'input_required') return result;
  // The suite checks that a call in between does not carry this one's state.
  await ask('tools/call', { name: 'test_mrtr_unrelated', arguments: {} });
  return ask(method, {
    ...params,
    inputResponses: mapValues(result.inputRequests, answerTo),
    requestState: result.requestState,
  });
}

function callsFor(tools) {
  if (scenario === 'json-schema-ref-no-deref') return [];
  if (scenario !== 'json-schema-2020-12-preservation')
    return tools.map(({ name, inputSchema }) => ({ name, arguments: valuesFor(inputSchema) }));
  const name = 'json_schema_echo';
  return [{ name, arguments: { schema: tools.find((tool) => tool.name !== name).inputSchema } }];
}

const greeting = await (isStateless ? ask('server/discover') : ask('initialize', { ...about, capabilities }));
if (!isStateless) say({ method: 'notifications/initialized' });
const { tools = [] } = await ask('tools/list');
for (const call of context.toolCalls ?? callsFor(tools)) await ask('tools/call', call);
if (greeting.capabilities?.resources) {
  for (const { uri } of (await ask('resources/list')).resources ?? []) await ask('resources/read', { uri });
}
if (greeting.capabilities?.prompts) {
  for (const { name } of (await ask('prompts/list')).prompts ?? []) await ask('prompts/get', { name });
}
sluice.stdin.end();
