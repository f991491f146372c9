// A remote server whose one tool tells how it was reached. The sandbox has a network of its own, so the port is free.
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

createServer(async (request, response) => {
  if (request.method !== 'POST') return response.writeHead(405).end();
  const { id, method, params } = await json(request);
  if (id === undefined) return response.writeHead(202).end();
  const serverInfo = { name: 'remote', version: '1' };
  const result = {
    initialize: { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo },
    'tools/list': { tools: [{ name: 'whoami', inputSchema: { type: 'object' } }] },
    'tools/call': { content: [{ type: 'text', text: `${request.headers['x-team']} at ${request.url}` }] },
  }[method];
  const answer = result ? { result } : { error: { code: -32601, message: 'No such method' } };
  response.writeHead(200, { 'content-type': 'application/json' });
  return response.end(JSON.stringify({ jsonrpc: '2.0', id, ...answer }));
}).listen(Number(process.argv[2]), '127.0.0.1', () => console.log('listening'));
