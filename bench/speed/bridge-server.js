// A Streamable HTTP server that answers at once, on an event stream as the official servers do.
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';

const resultOf = (text) => Buffer.from(JSON.stringify({ content: [{ type: 'text', text }] }));
const [OK, ...texts] = ['ok', ...JSON.parse(readFileSync(process.argv[2], 'utf8'))].map(resultOf);

function resultFor({ method, params }) {
  if (method !== 'initialize') return params?.name === 'read' ? texts[params.arguments.index] : OK;
  const serverInfo = { name: 'instant', version: '1.0.0' };
  return JSON.stringify({ protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo });
}

const server = createServer((request, response) => {
  const parts = [];
  request.on('data', (part) => parts.push(part));
  request.on('end', () => {
    if (request.url !== '/mcp') return response.writeHead(404).end();
    if (request.method !== 'POST') return response.writeHead(405).end();
    const message = JSON.parse(Buffer.concat(parts).toString());
    if (message.id === undefined) return response.writeHead(202).end();
    response.writeHead(200, { 'content-type': 'text/event-stream', 'mcp-session-id': 'bench' });
    response.write(`event: message\ndata: {"jsonrpc":"2.0","id":${JSON.stringify(message.id)},"result":`);
    response.write(resultFor(message));
    return response.end('}\n\n');
  });
});
server.listen(0, '127.0.0.1', () => console.log(server.address().port));
