import type { Socket } from 'node:net';
import type { Duplex } from 'node:stream';
import { TLSSocket } from 'node:tls';
import { hostOf, isListed, portOf } from '../scan/url/hosts.ts';
import type { Authority } from './authority.ts';
import type { Dial } from './dialler.ts';
import { Failure } from './failure.ts';
import type { Gate } from './gate.ts';

const HOST_AND_PORT = /^[^\s/\\?#@]+:\d+$/;
const REQUEST_LINE = /^[A-Z]{3,12} \//;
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
    origin: await dial(target),
  }));
  if (client.destroyed) return void origin.destroy();
  client.write('HTTP/1.1 200 Connection Established\r\n\r\n');
  // In some protocols the server speaks first, so its side cannot wait.
  const disconnect = relay(origin, client);

  client.once('readable', () => {
    const first: Buffer | null = client.read();
    if (!first) return void origin.end();
    client.unshift(first);
    // Node's fetch and browsers tunnel plain HTTP too.
    const isPlain = REQUEST_LINE.test(first.toString('latin1', 0, 16));
    if (isPassedThrough || !(isPlain || (secureContext && first[0] === TLS_HANDSHAKE)))
      return void relay(client, origin);
    disconnect();
    const address = `${target.hostname}:${portOf(target)}`;
    if (isPlain) return serve(client, `http://${address.replace(/:80$/, '')}`);
    serve(client, target.origin, new TLSSocket(client, { isServer: true, secureContext, ALPNProtocols: ['http/1.1'] }));
  });
}

export function splice(one: Duplex, other: Duplex): void {
  relay(one, other);
  relay(other, one);
}

/** One direction, which may end while the other goes on. Returns a function that closes `from` and spares `to`. */
function relay(from: Duplex, to: Duplex): () => void {
  const cut = () => from.readableEnded || to.destroy();
  from.allowHalfOpen = true;
  from.on('error', () => {}).on('close', cut);
  to.on('close', () => from.writableEnded || from.destroy());
  from.pipe(to);
  return () => from.off('close', cut).unpipe(to).destroy();
}
