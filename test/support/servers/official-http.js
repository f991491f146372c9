// The official v2 server over HTTP, on the 2026-07-28 revision alone. The conformance suite knows the `test_` names.
import { serve } from '@hono/node-server';
import {
  acceptedContent,
  createMcpHandler,
  fromJsonSchema,
  inputRequired,
  McpServer,
} from '@modelcontextprotocol/server';
import * as z from 'zod';

const text = (value) => ({ content: [{ type: 'text', text: value }] });
const REGIONAL = {
  type: 'object',
  properties: { region: { type: 'string', 'x-mcp-header': 'Region' } },
  required: ['region'],
};

function createServer() {
  const server = new McpServer({ name: 'official', version: '1.0.0' });
  const tool = (name, run, inputSchema = z.object({})) =>
    server.registerTool(name, { description: name, inputSchema }, run);
  tool('test_simple_text', () => text('This is a simple text response for testing.'));
  tool('test_error_handling', () => ({ ...text('It failed.'), isError: true }));
  tool('where', ({ region }) => text(region), fromJsonSchema(REGIONAL));
  tool('test_tool_with_progress', async (_args, { mcpReq }) => {
    const { progressToken } = mcpReq._meta;
    for (const progress of [0, 50, 100]) {
      await mcpReq.notify({ method: 'notifications/progress', params: { progressToken, progress, total: 100 } });
      await new Promise((resolve) => setTimeout(resolve, 20));
    }
    return text('done');
  });
  tool('test_input_required_result_elicitation', (_args, { mcpReq }) => {
    const answer = acceptedContent(mcpReq.inputResponses, 'user_name');
    if (answer) return text(`Hello, ${answer.name}!`);
    const question = inputRequired.elicit({
      message: 'What is your name?',
      requestedSchema: z.object({ name: z.string() }),
    });
    return inputRequired({ inputRequests: { user_name: question } });
  });
  tool('test_trigger_tool_change', () => {
    handler.notify.toolsChanged();
    return text('changed');
  });
  server.registerResource('note', 'test://static-text', { description: 'A note' }, (uri) => ({
    contents: [{ uri: uri.href, mimeType: 'text/plain', text: 'Buy milk.' }],
  }));
  server.registerPrompt('test_simple_prompt', { description: 'A prompt' }, () => ({
    messages: [{ role: 'user', content: { type: 'text', text: 'Say hello.' } }],
  }));
  return server;
}

const handler = createMcpHandler(createServer, { legacy: 'reject' });
serve({ fetch: (request) => handler.fetch(request), port: Number(process.env.PORT), hostname: '127.0.0.1' });
