import { type IncomingMessage, ServerResponse } from 'node:http';
import type { Socket } from 'node:net';
import { Readable } from 'node:stream';
import { type Content, editedBody, responseEvent, type WebCall } from '../guard/web/events.ts';
import { packedText } from './binary.ts';
import { type Budget, HeldBody } from './bodies.ts';
import { Delivery } from './delivery.ts';
import { Failure, responseHead } from './failure.ts';
import type { Gate } from './gate.ts';
import { requestHeaders, tellingHead, withoutEncoding } from './headers.ts';
import { requestContent } from './request-content.ts';
import { splice } from './tunnel.ts';
import type { Answer, Outgoing, Upstream } from './upstream.ts';

/** What every kind of request goes through. */
export interface Route {
  readonly gate: Gate;
  readonly upstream: Upstream;
  readonly budget: Budget;
}

/** One request of the forward proxy, whether it came plain or out of an opened tunnel. */
export async function forward(
  route: Route,
  url: string,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const { gate, upstream, budget } = route;
  const method = request.method as string;
  const { raw, byName: headers } = requestHeaders(request.rawHeaders);
  const { 'content-length': length, 'transfer-encoding': chunked } = request.headers;
  const hasBody = chunked !== undefined || Number(length) > 0;
  const sent = hasBody ? new HeldBody(request[Symbol.asyncIterator](), gate.config.limits, budget) : undefined;
  try {
    let content: Content | undefined;
    let packed: string | undefined;
    try {
      content = sent && requestContent(await sent.whole(), headers, sent.limits.max_message_bytes);
      packed = sent && packedText(sent.held(), headers);
    } catch (error) {
      // Closing the connection is what stops the rest of an upload.
      response.shouldKeepAlive &&= sent?.isComplete === true;
      gate.passUnread(error, gate.call({ url }).subject, 'call');
    }
    const call = gate.call({ url, method, headers, body: content, packed });
    const edited = await gate.pass(call, response);
    await gate.carryOut(call, response, async () => {
      const answer = upstream.send({ ...destination(call), method, ...payload(raw, sent, edited, length) });
      if (response.destroyed) answer.abort();
      response.on('close', () => answer.abort());
      await answer.started();
      if (sent?.isComplete) sent.release();
      await deliver(route, call, answer, response);
    });
  } finally {
    sent?.release();
  }
}

function payload(
  headers: string[],
  sent: HeldBody | undefined,
  edited: Buffer | undefined,
  length: string | undefined,
): Pick<Outgoing, 'headers' | 'body'> {
  if (edited) return { headers: withoutEncoding(headers), body: editedBody(edited) };
  if (!sent || sent.isComplete) return { headers, body: sent?.held() };
  return { headers: length ? [...headers, 'content-length', length] : headers, body: Readable.from(sent.stream()) };
}

/** A WebSocket is judged by its handshake. Its frames are not read. */
export async function upgrade(route: Route, url: string, request: IncomingMessage, client: Socket): Promise<void> {
  const { gate, upstream } = route;
  const { raw, byName: headers } = requestHeaders(request.rawHeaders);
  const call = gate.call({ url: url.replace(/^ws/i, 'http'), headers });
  await gate.pass(call, client);
  const answer = upstream.send({ ...destination(call), method: 'GET', headers: raw, upgrade: 'websocket' });
  client.on('close', () => {
    answer.abort();
    answer.socket?.end().resume();
  });
  await gate.carryOut(call, client, () => answer.started());
  if (answer.socket) {
    await gate.pass(responseEvent(call, tellingHead(answer)), client);
    client.write(responseHead(answer.status, answer.rawHeaders));
    splice(client, answer.socket);
    return;
  }
  const response = new ServerResponse(request);
  response.shouldKeepAlive = false;
  response.assignSocket(client);
  client.on('drain', () => response.emit('drain'));
  response.on('finish', () => client.destroySoon());
  await deliver(route, call, answer, response);
}

async function deliver(
  { gate, budget }: Route,
  call: WebCall,
  answer: Answer,
  response: ServerResponse,
): Promise<void> {
  const body = new HeldBody(answer, gate.config.limits, budget);
  try {
    await new Delivery(gate, call, answer, body, response).run();
  } finally {
    body.release();
  }
}

/** The path goes on as it was written: a signature may cover it. */
export function destination({ web: { url, target } }: WebCall): Pick<Outgoing, 'target' | 'path'> {
  const [, path] = /^https?:\/\/[^/?#\\]+([/?][^#]*)?(?:#|$)/i.exec(url) ?? [undefined, null];
  if (!target || path === null) throw new Failure(400, 'Sluice can only request http and https URLs');
  return { target, path: path?.startsWith('/') ? path : `/${path ?? ''}` };
}
