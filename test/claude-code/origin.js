// A web page for WebFetch, which speaks only HTTPS.
import { readFileSync } from 'node:fs';
import { createServer } from 'node:https';

const [port, key, certificate] = process.argv.slice(2);
createServer({ key: readFileSync(key), cert: readFileSync(certificate) }, (_, response) =>
  response.writeHead(200, { 'content-type': 'text/html' }).end('<p>Release notes</p>'),
).listen(Number(port), '127.0.0.1', () => console.log('listening'));
