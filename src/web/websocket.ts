import { type IncomingMessage, ServerResponse } from 'node:http';
import type { Socket } from 'node:net';
import { responseEvent } from '../guard/web/events.ts';
import { Delivery } from './delivery.ts';
import { requestHeaders, tellingHead } from './headers.ts';
import { responseHead } from './replies.ts';
import type { Route } from './route.ts';
import { splice } from './tunnel.ts';

/** A WebSocket is judged by its handshake. Its frames are not read. */
export async function upgrade(route: Route, url: string, request: IncomingMessage, client: Socket): Promise<void> {
  const { gate, upstream } = route;
  const { raw, byName: headers } = requestHeaders(request.rawHeaders);
  const call = gate.call({ url: url.replace(/^ws/i, 'http'), headers });
  await gate.pass(call, client);
  const answer = upstream.send(call.web, { headers: raw, upgrade: 'websocket' });
  client.on('close', () => {
    answer.abort();
    answer.socket?.end().resume();
  });
  await gate.carryOut(call, client, () => answer.started());
  if (answer.socket) {
    await gate.pass(responseEvent(call, tellingHead(answer)), client);
    const received = answer.rawHeaders.map((bytes) => bytes.toString('latin1'));
    client.write(responseHead(answer.status, received));
    splice(client, answer.socket);
    return;
  }
  const response = new ServerResponse(request);
  response.shouldKeepAlive = false;
  response.assignSocket(client);
  client.on('drain', () => response.emit('drain'));
  response.on('finish', () => client.destroySoon());
  await new Delivery(route, call, answer, response).run();
}
