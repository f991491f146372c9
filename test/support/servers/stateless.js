// The official v2 server, on the 2026-07-28 revision alone.
import { acceptedContent, inputRequired, McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import * as z from 'zod';

const { STATE, QUESTION } = process.env;
const text = (value) => ({ content: [{ type: 'text', text: value }] });

function createServer() {
  const server = new McpServer({ name: 'stateless', version: '1.0.0' });
  server.registerTool('add', { inputSchema: z.object({ a: z.number(), b: z.number() }) }, ({ a, b }) =>
    text(`${a + b}`),
  );
  server.registerTool('greet', { inputSchema: z.object({}) }, (_args, { mcpReq }) => {
    const answer = acceptedContent(mcpReq.inputResponses, 'who');
    if (answer) return text(`Hello, ${answer.name}; state ${mcpReq.requestState() === STATE ? 'kept' : 'lost'}`);
    const who = inputRequired.elicit({ message: QUESTION, requestedSchema: z.object({ name: z.string() }) });
    return inputRequired({ inputRequests: { who }, requestState: STATE });
  });
  server.registerResource('note', 'note://today', {}, (uri) => ({ contents: [{ uri: uri.href, text: 'Buy milk.' }] }));
  return server;
}

serveStdio(createServer, { legacy: 'reject' });
