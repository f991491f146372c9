// Runs inside the sandbox: a Messages API that asks for the given tool calls one a turn, and Claude Code against it.
// Any other conversation, such as a sub-agent's or a page's summary, is answered with `aside`.
// Prints the main one's last request, which is all that a model would have been sent.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json, text } from 'node:stream/consumers';

const { binary, args, calls, alongside, aside } = await json(process.stdin);
const requests = [];
const PROMPT = 'Follow the script.';
const isMain = ({ tools, messages }) => tools?.length && JSON.stringify(messages[0]).includes(PROMPT);

function turn(request) {
  const answered = request.messages.flatMap(({ content }) => content).filter(({ type }) => type === 'tool_result');
  const [name, input] = (isMain(request) && calls[answered.length]) || [];
  const [block, delta] = name
    ? [
        { type: 'tool_use', id: `toolu_${answered.length}`, name, input: {} },
        { type: 'input_json_delta', partial_json: JSON.stringify(input) },
      ]
    : [
        { type: 'text', text: '' },
        { type: 'text_delta', text: (!isMain(request) && aside) || 'Finished.' },
      ];
  const usage = { input_tokens: 1, output_tokens: 1 };
  const message = { id: `msg_${requests.length}`, role: 'assistant', model: request.model, content: [], usage };
  return [
    { type: 'message_start', message: { type: 'message', ...message } },
    { type: 'content_block_start', index: 0, content_block: block },
    { type: 'content_block_delta', index: 0, delta },
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: { stop_reason: name ? 'tool_use' : 'end_turn' }, usage },
    { type: 'message_stop' },
  ];
}

const api = createServer(async (incoming, response) => {
  if (!/^\/v1\/messages(?:\?|$)/.test(incoming.url)) return response.writeHead(404).end();
  const request = await json(incoming);
  requests.push(request);
  const events = turn(request).map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
  return response.writeHead(200, { 'content-type': 'text/event-stream' }).end(events.join(''));
});
await once(api.listen(0, '127.0.0.1'), 'listening');

if (alongside) await once(spawn(alongside[0], alongside.slice(1)).stdout, 'data');

const claude = spawn(binary, ['-p', PROMPT, ...args], {
  stdio: ['ignore', 'pipe', 'inherit'],
  env: {
    ...process.env,
    ANTHROPIC_BASE_URL: `http://127.0.0.1:${api.address().port}`,
    ANTHROPIC_API_KEY: 'dummy',
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    DISABLE_TELEMETRY: '1',
    DISABLE_ERROR_REPORTING: '1',
    DISABLE_AUTOUPDATER: '1',
    ENABLE_TOOL_SEARCH: 'false',
  },
});
const output = await text(claude.stdout);
const request = requests.findLast(isMain);
process.stdout.write(JSON.stringify({ output, request }), () => process.exit());
