// The web benchmark's other processes: an HTTP origin, a source of bytes, and a forward proxy that only relays.

import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { Agent, createServer, request } from 'node:http';
import { connect, createServer as createTcpServer } from 'node:net';
import { Readable } from 'node:stream';

function origin(file) {
  const pages = JSON.parse(readFileSync(file, 'utf8')).map((page) => Buffer.from(page));
  const megabyte = randomBytes(1 << 20);
  let waiting = [];
  return createServer(({ url }, response) => {
    const [, kind, number] = url.split('/');
    const count = Number(number);
    if (kind === 'page') {
      response.setHeader('content-type', 'text/html; charset=utf-8').end(pages[count % pages.length]);
    } else if (kind === 'file') {
      response.writeHead(200, {
        'content-type': 'application/octet-stream',
        'content-length': count * megabyte.length,
      });
      Readable.from(Array(count).fill(megabyte)).pipe(response);
    } else if (waiting.push(response) === count) {
      // Nobody is answered until all are connected.
      for (const each of waiting) each.end('together');
      waiting = [];
    }
  });
}

function bare() {
  const agent = new Agent({ keepAlive: true });
  return createServer((asked, response) => {
    const { 'proxy-connection': _hop, ...headers } = asked.headers;
    const sent = request(asked.url, { method: asked.method, headers, agent }, (answer) => {
      answer.pipe(response.writeHead(answer.statusCode, answer.headers));
    });
    asked.pipe(sent.on('error', () => response.destroy()));
  }).on('connect', ({ url }, client) => {
    const [host, port] = url.split(':');
    const server = connect(port, host, () => client.write('HTTP/1.1 200 OK\r\n\r\n'));
    client.on('error', () => server.destroy()).pipe(server);
    server.on('error', () => client.destroy()).pipe(client);
  });
}

// In a tunnel: any bytes that are not HTTP, as TLS would be. The first line gives the megabytes wanted.
function source() {
  const megabyte = randomBytes(1 << 20);
  return createTcpServer((socket) =>
    socket.once('data', (count) => Readable.from(Array(Number(count)).fill(megabyte)).pipe(socket)),
  );
}

const server = { origin, bare, source }[process.argv[2]](process.argv[3]);
server.listen({ host: '127.0.0.1', port: 0, backlog: 4096 }, () =>
  console.error(`listening on http://127.0.0.1:${server.address().port}`),
);
