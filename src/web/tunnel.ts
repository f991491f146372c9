import { METHODS } from 'node:http';
import type { Socket } from 'node:net';
import type { Duplex } from 'node:stream';
import { TLSSocket } from 'node:tls';
import { hostOf, isListed, portOf } from '../scan/url/hosts.ts';
import type { Authority } from './authority.ts';
import type { Dial } from './dialler.ts';
import { Failure } from './failure.ts';
import type { Gate } from './gate.ts';

const HOST_AND_PORT = /^[^\s/\\?#@]+:\d+$/;
// Node's parser takes all three for HTTP.
const RESPONSE_STARTS = ['HTTP/', 'RTSP/', 'ICE/'];
const REQUEST_STARTS = METHODS.flatMap((method) => [`${method} /`, `${method} *`, `${method} HTTP`]);
const MOST_LEADING_SPACE = 1024;
const TLS_HANDSHAKE = 0x16;

export interface TunnelRoute {
  readonly gate: Gate;
  readonly dial: Dial;
  authority(): Promise<Authority>;
  /** Has the HTTP server read this connection, as requests to that origin. */
  serve(client: Socket, origin: string, decrypted?: Socket): void;
}

/** A CONNECT. What the client says first decides whether the tunnel is opened or only relayed. */
export async function tunnel(route: TunnelRoute, hostAndPort: string, client: Socket): Promise<void> {
  const { gate, dial, serve } = route;
  const call = gate.call({ url: `https://${hostAndPort}/`, method: 'CONNECT' });
  const { target } = call.web;
  if (!target || !HOST_AND_PORT.test(hostAndPort)) throw new Failure(400, 'CONNECT takes a host and a port');
  await gate.pass(call, client);

  const { enabled, passthrough_domains } = gate.config.tls_interception;
  const isPassedThrough = isListed(target, passthrough_domains);
  const { secureContext, origin } = await gate.carryOut(call, client, async () => ({
    secureContext: enabled && !isPassedThrough ? await (await route.authority()).contextFor(hostOf(target)) : undefined,
    origin: await dial(target, client),
  }));
  if (client.destroyed) return void origin.destroy();
  client.write('HTTP/1.1 200 Connection Established\r\n\r\n');
  const disconnect = tie(origin, client);
  // In some protocols the server speaks first, so its side cannot wait. A web page that comes unasked for has to.
  const greeting = openingOf(origin, RESPONSE_STARTS).then((opening) => {
    const isWithheld = opening === 'http';
    if (!isWithheld && !origin.destroyed) origin.pipe(client);
    return isWithheld;
  });

  const opening = isPassedThrough ? 'other' : await openingOf(client, REQUEST_STARTS);
  // Node's fetch and browsers tunnel plain HTTP too.
  if (opening === 'http') {
    disconnect();
    serve(client, `http://${target.hostname}:${portOf(target)}`.replace(/:80$/, ''));
  } else if (secureContext && opening === 'tls') {
    disconnect();
    serve(client, target.origin, new TLSSocket(client, { isServer: true, secureContext, ALPNProtocols: ['http/1.1'] }));
  } else {
    relay(client, origin);
    if (await greeting) origin.pipe(client);
  }
}

/** The protocol that a connection's first bytes show, however they arrive. They are left to be read again. */
function openingOf(socket: Socket, httpStarts: readonly string[]): Promise<'http' | 'tls' | 'other'> {
  return new Promise((resolve) => {
    let bytes = Buffer.alloc(0);
    const look = () => {
      const more: Buffer | null = socket.read();
      if (more) bytes = Buffer.concat([bytes, more]);
      const text = bytes.toString('latin1', 0, MOST_LEADING_SPACE).trimStart().toUpperCase();
      const mayBeHttp = bytes.length > 0 && httpStarts.some((start) => start.startsWith(text));
      const isHttp = httpStarts.some((start) => text.startsWith(start));
      if (more && mayBeHttp && !isHttp && bytes.length < MOST_LEADING_SPACE) return;
      socket.off('readable', look).off('end', look);
      if (!socket.readableEnded) socket.unshift(bytes);
      if (isHttp || (more && mayBeHttp)) resolve('http');
      else resolve(bytes[0] === TLS_HANDSHAKE ? 'tls' : 'other');
    };
    socket.on('readable', look).on('end', look);
  });
}

export function splice(one: Duplex, other: Duplex): void {
  relay(one, other);
  relay(other, one);
}

function relay(from: Duplex, to: Duplex): void {
  tie(from, to);
  from.pipe(to);
}

/** One direction, which may end while the other goes on. Returns a function that closes `from` and spares `to`. */
function tie(from: Duplex, to: Duplex): () => void {
  const cut = () => from.readableEnded || to.destroy();
  from.allowHalfOpen = true;
  from.on('error', () => {}).on('close', cut);
  to.on('close', () => from.writableEnded || from.destroy());
  return () => from.off('close', cut).unpipe(to).destroy();
}
