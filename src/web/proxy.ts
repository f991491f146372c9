import { createServer, IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { Socket } from 'node:net';
import { parseAddress } from '../config/address.ts';
import { UserError } from '../config/errors.ts';
import { listenOn } from '../config/serving.ts';
import type { Guard } from '../guard/guard.ts';
import type { Authority } from './authority.ts';
import { dialler, type Network, systemNetwork } from './dialler.ts';
import { serveEndpoint } from './endpoints.ts';
import { Failure } from './failure.ts';
import { forward } from './forward.ts';
import { Gate } from './gate.ts';
import { closeWithFailure, refuseMalformed, sendFailure } from './replies.ts';
import type { Route } from './route.ts';
import { type TunnelRoute, tunnel } from './tunnel.ts';
import { MOST_HEADER_BYTES, Upstream } from './upstream.ts';
import { upgrade } from './websocket.ts';

const LOCK_MILLISECONDS = 250;
const BACKLOG = 4096;
// Longer than clients keep an idle connection, so that it is they who close it.
const IDLE_MILLISECONDS = 310_000;

/** Only a WebSocket is an upgrade. Any other offer, such as curl's of HTTP/2, is passed over, and its request scanned. */
class ProxiedRequest extends IncomingMessage {
  declare offersUpgrade: boolean;

  get upgrade(): boolean {
    return this.offersUpgrade && (this.method === 'CONNECT' || this.headers.upgrade?.toLowerCase() === 'websocket');
  }

  set upgrade(offered: boolean) {
    this.offersUpgrade = offered;
  }
}

/** The forward proxy and Sluice's own endpoints, on one port. */
export class WebProxy {
  private readonly server: Server;
  private readonly route: Route & TunnelRoute;
  /** The origin behind each opened tunnel. */
  private readonly origins = new WeakMap<Socket, string>();
  private readonly clients = new Set<Socket>();
  /** Tunnels and WebSockets whose traffic is not read. */
  private readonly relayed = new Set<Socket>();
  private readonly lockWatch: NodeJS.Timeout;
  private ownUrls: string[] = [];
  private authority: Promise<Authority> | undefined;

  /** `folder` holds the certificate authority. */
  constructor(
    guard: Guard,
    private readonly folder: string,
    network: Network = systemNetwork,
  ) {
    const gate = new Gate(guard);
    const dial = dialler(gate, network);
    this.route = {
      gate,
      dial,
      upstream: new Upstream(dial),
      budget: { held: 0 },
      authority: () => this.loadAuthority(),
      serve: (client, origin, socket = client) => {
        this.relayed.delete(client);
        this.origins.set(socket, origin);
        this.server.emit('connection', socket);
      },
    };
    // The guard sees no requests in these, so only closing them carries out a lock.
    this.lockWatch = setInterval(() => {
      if (this.relayed.size > 0 && guard.store?.isLocked) for (const socket of this.relayed) socket.destroy();
    }, LOCK_MILLISECONDS).unref();
    this.server = createServer({
      IncomingMessage: ProxiedRequest,
      maxHeaderSize: MOST_HEADER_BYTES,
      keepAliveTimeout: IDLE_MILLISECONDS,
      requestTimeout: 0,
      requireHostHeader: false,
    })
      .on('connection', (socket) => this.count(socket))
      .on('request', (request, response) => this.answer(request, response))
      .on('clientError', (error, socket) => refuseMalformed(socket, error))
      .on('connect', (request, socket, head) => this.takeOver(request, socket as Socket, head))
      .on('upgrade', (request, socket, head) => this.takeOver(request, socket as Socket, head));
  }

  /** Takes HOST:PORT or a bare port, and gives the URL that it listens on. */
  async listen(written: string): Promise<string> {
    const address = parseAddress(written, 'the address to listen on');
    if (this.route.gate.config.tls_interception.enabled) await this.loadAuthority();
    const bound = await listenOn(this.server, address, BACKLOG);
    // Running out of descriptors costs one connection, not the process.
    this.server.on('error', () => {});
    const url = `http://${bound.family === 'IPv6' ? `[${bound.address}]` : bound.address}:${bound.port}`;
    this.ownUrls = [url, `http://localhost:${bound.port}`, `http://127.0.0.1:${bound.port}`];
    return url;
  }

  async close(): Promise<void> {
    clearInterval(this.lockWatch);
    this.server.close();
    for (const client of this.clients) client.destroy();
    await this.route.upstream.close();
  }

  private count(socket: Socket): void {
    if (this.origins.has(socket)) return;
    const { stats } = this.route.gate;
    stats.connections = this.clients.add(socket).size;
    socket.on('close', () => {
      this.clients.delete(socket);
      stats.connections = this.clients.size;
    });
  }

  private async answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const url = this.urlOf(request);
    // A client with HTTP_PROXY set asks the proxy for the proxy's own endpoints too.
    const own = url.startsWith('/') ? '' : this.ownUrls.find((own) => url.startsWith(own) && url[own.length] === '/');
    try {
      if (own !== undefined) return await serveEndpoint(this.route, url.slice(own.length), request, response);
      this.admit('forward');
      await forward(this.route, url, request, response);
    } catch (error) {
      sendFailure(response, error);
    }
  }

  private async takeOver(request: IncomingMessage, socket: Socket, head: Buffer): Promise<void> {
    socket.on('error', () => {});
    this.relayed.add(socket.on('close', () => this.relayed.delete(socket)));
    if (head.length > 0) socket.unshift(head);
    try {
      const isTunnel = request.method === 'CONNECT';
      this.admit(isTunnel ? 'tunnel' : 'websocket');
      await (isTunnel
        ? tunnel(this.route, request.url as string, socket)
        : upgrade(this.route, this.urlOf(request), request, socket));
    } catch (error) {
      closeWithFailure(socket, error instanceof UserError ? new Failure(503, error.message) : error);
    }
  }

  private admit(kind: 'forward' | 'tunnel' | 'websocket'): void {
    const { config, stats } = this.route.gate;
    if (!config.forward_proxy.enabled) throw new Failure(403, "Sluice's forward proxy is off (forward_proxy.enabled)");
    stats.requests[kind]++;
  }

  private urlOf({ url = '', socket }: IncomingMessage): string {
    return url.startsWith('/') ? (this.origins.get(socket) ?? '') + url : url;
  }

  // Loaded when first needed: the certificate library is large, and interception can be switched on while running.
  private loadAuthority(): Promise<Authority> {
    this.authority ??= import('./authority.ts')
      .then(({ Authority }) => Authority.load(this.folder))
      .catch((error) => {
        this.authority = undefined;
        throw error;
      });
    return this.authority;
  }
}
