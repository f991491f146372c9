import { randomUUID } from 'node:crypto';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { causeOf, tooLargeCause } from '../../config/errors.ts';
import { listenOn, stopSignal } from '../../config/serving.ts';
import { INTERNAL_ERROR, PARSE_ERROR } from '../errors.ts';
import { type Glance, glancesAt } from '../glance.ts';
import { asLine } from '../lines.ts';
import { salvageEnvelope } from '../salvage.ts';
import { FIRST_STATELESS_VERSION, statelessVersionOf } from '../stateless-headers.ts';
import type { Access } from './access.ts';
import { type Backing, Conversations } from './conversations.ts';
import type { HttpClient } from './http-client.ts';
import { HttpError } from './http-error.ts';
import { Reply } from './reply.ts';
import { SessionClient } from './session-client.ts';
import { StatelessClients } from './stateless-clients.ts';

export interface ListenerOptions extends Backing {
  readonly access: Access;
  readonly idleSeconds: number;
  listening(url: string): void;
}

const PATHS = /^\/(?:mcp\/?)?(?:\?|$)/;
const HANDSHAKE_VERSION = /^202[45]-\d\d-\d\d$/;
// No session has this id.
const STATELESS = '';
// Longer than clients keep an idle connection, so that none is closed just as a request sets out on it.
const KEEP_ALIVE_MILLISECONDS = 120_000;
const PROBE_MILLISECONDS = 30_000;

/** Serves Streamable HTTP until a signal comes, and then ends every session. */
export async function runListener(options: ListenerOptions): Promise<number> {
  const listener = new Listener(options);
  const server = createServer(
    { keepAliveTimeout: KEEP_ALIVE_MILLISECONDS, keepAlive: true, keepAliveInitialDelay: PROBE_MILLISECONDS },
    (request, response) =>
      listener.serve(request, response).catch((error: unknown) => {
        const known = error instanceof HttpError ? error : new HttpError(500, causeOf(error), { code: INTERNAL_ERROR });
        known.sendTo(response);
      }),
  );
  const stopped = stopSignal();
  const { port } = await listenOn(server, options.access);
  options.listening(`http://${options.access.host}:${port}/mcp`);

  const signal = await stopped;
  server.close();
  await listener.conversations.endAll(signal);
  return 0;
}

class Listener {
  readonly conversations: Conversations;
  /** The bytes of the requests that have not reached a session yet. */
  private heldBytes = 0;

  constructor(private readonly options: ListenerOptions) {
    this.conversations = new Conversations(options, options.idleSeconds);
  }

  async serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { method, headers, url = '' } = request;
    this.options.access.check(headers);
    if (!PATHS.test(url)) throw new HttpError(404, 'the server is at /mcp');
    const sessionId = headers['mcp-session-id']?.toString() || undefined;
    if (method === 'POST') return this.post(request, response, sessionId);
    if (sessionId === undefined || (method !== 'GET' && method !== 'DELETE')) {
      throw new HttpError(405, 'only POST works outside a session', { headers: { allow: 'POST' } });
    }
    const client = await this.session(sessionId, request);
    if (method === 'GET') return client.listen(new Reply(response));
    await this.conversations.end(sessionId);
    response.end();
  }

  private async post(request: IncomingMessage, response: ServerResponse, sessionId?: string): Promise<void> {
    // A web page can send any other type without asking first.
    if (!/^application\/json\s*(?:;|$)/i.test(request.headers['content-type'] ?? '')) {
      throw new HttpError(415, 'its Content-Type must be application/json');
    }
    const body = { parts: [], length: 0 };
    try {
      await this.read(request, body);
      const line = asLine(body.parts);
      const glances = line ? glancesAt('client', line, sessionId === undefined) : [];
      if (!line || glances.length === 0)
        throw new HttpError(400, 'it is not a JSON-RPC message', { code: PARSE_ERROR });
      const client = await this.clientFor(glances[0], response, sessionId);
      while (client.ready) await client.ready;
      if (client.isClosed) throw new HttpError(sessionId ? 404 : 502, 'the server has ended');
      if (!response.destroyed) client.take(line, glances, new Reply(response));
    } finally {
      this.heldBytes -= body.length;
    }
  }

  private read(request: IncomingMessage, body: { parts: Buffer[]; length: number }): Promise<unknown> {
    const { max_message_bytes: longest, max_buffered_bytes: most } = this.options.guard.config.limits;
    return new Promise((resolve, reject) => {
      // The rest is still read, and dropped: a client that is cut off while it sends never sees the reason.
      const refuse = (status: number, reason: string) => {
        request.off('data', take).resume();
        reject(new HttpError(status, reason, { id: salvageEnvelope('client', body.parts[0])?.id }));
      };
      const take = (chunk: Buffer) => {
        body.parts.push(chunk);
        body.length += chunk.length;
        this.heldBytes += chunk.length;
        if (body.length > longest) refuse(413, tooLargeCause('it', longest));
        else if (this.heldBytes > Math.max(most, longest))
          refuse(503, 'too many bytes are waiting for the server (limits.max_buffered_bytes)');
      };
      request.on('data', take).once('end', resolve).once('error', reject);
    });
  }

  private async clientFor({ id, message }: Glance, response: ServerResponse, sessionId?: string): Promise<HttpClient> {
    const { conversations } = this;
    const version = String(response.req.headers['mcp-protocol-version'] ?? '');
    const namesStateless = statelessVersionOf(message) !== undefined;
    let key = STATELESS;
    if (message?.method === 'initialize' && id !== undefined && !namesStateless) {
      key = randomUUID();
      conversations.begin(key, new SessionClient(() => conversations.end(key)));
      response.setHeader('mcp-session-id', key);
    } else if (sessionId !== undefined && !namesStateless) {
      return this.session(sessionId, response.req);
    } else if (!namesStateless && version < FIRST_STATELESS_VERSION) {
      throw new HttpError(400, 'it needs the Mcp-Session-Id that initialize gave', { id });
    } else if (!conversations.has(key))
      conversations.begin(key, new StatelessClients((line) => conversations.log(key, line)));
    return (await conversations.find(key)) as HttpClient;
  }

  private async session(id: string, { headers }: IncomingMessage): Promise<SessionClient> {
    const client = await this.conversations.find(id);
    if (!(client instanceof SessionClient)) throw new HttpError(404, 'the session has ended, or never was');
    const version = headers['mcp-protocol-version'];
    if (version !== undefined && !HANDSHAKE_VERSION.test(String(version))) {
      throw new HttpError(400, 'its MCP-Protocol-Version is not one that has sessions');
    }
    return client;
  }
}
