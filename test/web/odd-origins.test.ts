import { connect, createServer } from 'node:net';
import { text } from 'node:stream/consumers';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { documentWith } from '../../src/guard/web/content.ts';
import { ROOT } from '../../src/json/document.ts';
import { Store } from '../../src/store/store.ts';
import { OVERRIDE } from '../support/fakes.ts';
import { folderWith } from '../support/folders.ts';
import { runs } from '../support/runs.ts';
import { listening, serving, startOrigin, startProxy } from './support.ts';

const PAGE = 'http://docs.example/page';

/** A proxy before an origin that writes its own bytes. `reply` is told how many requests the connection has had. */
async function before(reply) {
  const origin = createServer((socket) => {
    let count = 0;
    socket.on('data', () => reply(socket, ++count));
  });
  return startProxy({ port: await listening(origin) });
}
const saying = (response) => before((socket) => socket.write(response));

test.each(['utf8', 'latin1'])('a status text in %s does not cost the response', async (encoding) => {
  const { send } = await saying(Buffer.from('HTTP/1.1 404 Non trouvé – 404\r\nContent-Length: 2\r\n\r\nno', encoding));
  expect(await send(PAGE)).toMatchObject({ status: 404, text: 'no' });
});

test.each([
  ['text', 'text/plain', 'ok'],
  ['nothing', 'text/plain', ''],
  ['a download', 'application/zip', '\0'.repeat(300_000)],
  ['an event stream', 'text/event-stream', 'data: 1\n\n'],
])('a file name beyond ASCII keeps its bytes, with %s', async (_, type, body) => {
  const name = 'attachment; filename="résumé 日本"';
  const head = `Content-Type: ${type}\r\nContent-Length: ${body.length}\r\nContent-Disposition: ${name}`;
  const { headers } = await (await saying(`HTTP/1.1 200 OK\r\n${head}\r\n\r\n${body}`)).send(PAGE);
  expect(Buffer.from(headers['content-disposition'] ?? '', 'latin1').toString()).toBe(name);
});

test('status 204 is delivered though it gives a length', async () => {
  const { send } = await saying('HTTP/1.1 204 No Content\r\nContent-Length: 5\r\n\r\n');
  expect((await send(PAGE)).status).toBe(204);
});

test('HEAD gives the size of a file of JSON lines', async () => {
  const { send } = await saying('HTTP/1.1 200 OK\r\nContent-Type: application/jsonl\r\nContent-Length: 8\r\n\r\n');
  expect((await send(PAGE, { method: 'HEAD' })).headers['content-length']).toBe('8');
});

test.each([
  ['GET', 200],
  ['POST', 502],
])('%s on a kept connection that the origin drops gives %s', async (method, status) => {
  const { send } = await before((socket, count) =>
    count > 1 ? socket.destroy() : socket.write('HTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\n'),
  );
  await send(PAGE);
  expect((await send(PAGE, { method })).status).toBe(status);
});

test('an origin that drops every connection is asked twice', async () => {
  const { send, dials } = await before((socket) => socket.destroy());
  expect([(await send(PAGE)).status, dials.length]).toEqual([502, 2]);
});

test.each([
  [`GET ${PAGE}?q=日本 HTTP/1.1`, /^HTTP.1.1 400 .*percent-encoded/s],
  [`GET ${PAGE}?q=${'a'.repeat(140_000)} HTTP/1.1`, /^HTTP.1.1 431 .*longer/s],
  ['\x16\x03\x01', /^HTTP.1.1 400 .*HTTPS_PROXY/s],
])('a request that cannot be parsed is told why (%#)', async (line, answer) => {
  const { port } = await saying('');
  expect(await text(connect(port, '127.0.0.1').end(`${line}\r\n\r\n`))).toMatch(answer);
});

test('a response that cannot be edited cannot be approved without its passage', async () => {
  const store = new Store(folderWith());
  onTestFinished(() => store.database.close());
  const origin = await startOrigin(serving(`Welcome.\n\n${OVERRIDE}`));
  const { send } = await startProxy(origin, { response_scanning: { action: 'ask' } }, { store });
  const answer = send(PAGE);
  await expect.poll(() => store.approvals.pending()).toHaveLength(1);
  const [{ id }] = store.approvals.pending();
  expect(() => store.approvals.answer(id, 'stripped', 'test')).toThrow('cannot be cut out');
  store.approvals.answer(id, 'approved', 'test');
  expect((await answer).status).toBe(200);
});

test('a response that is approved only with its passage cut out is not delivered whole', async () => {
  const store = new Store(folderWith());
  onTestFinished(() => store.database.close());
  const origin = await startOrigin(serving(`Welcome.\n\n${OVERRIDE}`));
  const settings = { response_scanning: { action: 'ask' }, approvals: { wait_seconds: 0 } };
  const { send, fetch } = await startProxy(origin, settings, { store });
  await fetch(PAGE);
  store.approvals.answer(store.approvals.pending()[0].id, 'stripped', 'test');
  expect(await send(PAGE)).toMatchObject({ status: 403, text: expect.stringContaining('cannot be edited') });
});

test.each([
  ['text/html; charset=windows-1252', '\x93caf\xe9\x94', '“café”'],
  ['text/html', '<meta charset="shift_jis">\x93\xfa\x96\x7b', '日本'],
  ['text/html', '<meta charset="utf-16">plain', 'plain'],
  ['text/html', '<!-- charset=koi8-r -->caf\xc3\xa9', 'café'],
  ['text/plain; charset=none', 'caf\xc3\xa9', 'café'],
])('/fetch reads %s, %j as a browser would', async (type, bytes, read) => {
  const { fetch } = await startProxy(
    await startOrigin(serving(Buffer.from(bytes, 'latin1'), { 'content-type': type })),
  );
  expect((await fetch(PAGE)).json().text).toBe(read);
});

test('any bytes that are not JSON are shown to the guard as their text', () => {
  const bytes = fc.oneof(fc.uint8Array(), fc.string({ unit: 'binary' }));
  const property = fc.property(bytes, (each) => {
    const body = Buffer.concat([Buffer.from('a'), Buffer.from(each)]);
    const document = documentWith({}, body);
    expect(document.string(document.member(ROOT, 'body'))).toBe(body.toString());
  });
  fc.assert(property, runs(300));
});

test('the refusal of a large download names the exception that lets it through', async () => {
  const origin = await startOrigin((_request, response) => response.end('a,b\n'.repeat(5000)));
  const limits = { max_message_bytes: 4096 };
  const refused = await (await startProxy(origin, { limits })).send('http://docs.example/');
  expect(refused.json().advice).toContain('an exception for this rule and host');
  const exceptions = [{ rule: refused.rule, server: 'web', tool: 'docs.example' }];
  expect((await (await startProxy(origin, { limits, exceptions })).send('http://docs.example/')).status).toBe(200);
});
