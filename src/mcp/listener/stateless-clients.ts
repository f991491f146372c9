import { randomBytes } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import { type JsonNode, ROOT } from '../../json/document.ts';
import { applySplices } from '../../json/splice.ts';
import { spansOf } from '../../json/text.ts';
import type { Message } from '../envelope.ts';
import { cancellationOf, type Glance, rawParam, readMessage } from '../glance.ts';
import {
  HEADER_MISMATCH,
  headerSays,
  META_PREFIX,
  StatelessHeaders,
  statelessVersionOf,
} from '../stateless-headers.ts';
import { HttpClient } from './http-client.ts';
import { HttpError } from './http-error.ts';
import type { Reply } from './reply.ts';

interface Asked {
  readonly reply: Reply;
  readonly id: string;
  readonly progressToken: string | undefined;
  readonly method: string | undefined;
  readonly wantsLogs: boolean;
}

const INVALID_PARAMS = -32602;
// The revision gives these errors an HTTP status of their own.
const STATUSES: Record<string, number> = { '-32601': 404, '-32020': 400, '-32021': 400, '-32022': 400 };

/**
 * Every client of the stateless revisions. They have no sessions, so they share one server, and each request goes
 * under an alias: their own ids and progress tokens would collide.
 */
export class StatelessClients extends HttpClient {
  private readonly headers = new StatelessHeaders();
  private readonly asked = new Map<string, Asked>();
  // Random, so that no content equals an alias.
  private readonly prefix = randomBytes(4).toString('hex');
  private count = 0;
  /** A cancelled request may run on and log, and nothing shows when it has ended. */
  private hasStrayLogger = false;

  /** `unclaimed` takes the log lines that go to no client. */
  constructor(private readonly unclaimed: (line: Buffer) => void) {
    super();
  }

  take(line: Buffer, [{ id, kind, message }]: readonly Glance[], reply: Reply): void {
    if (kind !== 'request' || id === undefined) {
      // A cancellation's id could be any client's. Closing the request's stream is what cancels.
      if (kind === 'notification' && message && message.method !== 'notifications/cancelled') this.say(line);
      reply.finish();
      return;
    }
    if (message?.document.source !== line) throw new HttpError(400, 'it is not one valid JSON-RPC message', { id });
    this.check(message, reply.response.req.headers);

    const { document, params, method } = message;
    const alias = `"${this.prefix}-${++this.count}"`;
    const token = document.at(params, '_meta', 'progressToken');
    const aliased = [document.member(ROOT, 'id'), token].filter((node): node is JsonNode => node !== undefined);
    const wantsLogs = rawParam(message, '_meta', `${META_PREFIX}logLevel`) !== undefined;
    this.asked.set(alias, {
      reply,
      id,
      progressToken: rawParam(message, '_meta', 'progressToken'),
      method,
      wantsLogs,
    });
    this.keep(reply, () => {
      if (!this.asked.delete(alias) || this.isClosed) return;
      this.hasStrayLogger ||= wantsLogs && method !== 'subscriptions/listen';
      this.say(cancellationOf(alias));
    });
    this.say(
      applySplices(
        line,
        aliased.map((node) => ({ ...document.sourceSpan(node), text: alias })),
      ),
    );
  }

  protected route(glance: Glance, about?: string): void {
    if (glance.kind === 'response') this.answer(glance);
    else if (glance.kind === 'notification') this.notify(glance, about);
  }

  private check(message: Message, headers: IncomingHttpHeaders): void {
    const { id } = message;
    if (statelessVersionOf(message) === undefined || !rawParam(message, '_meta', `${META_PREFIX}clientCapabilities`)) {
      throw new HttpError(400, 'params._meta must hold the protocol version and the client capabilities', {
        id,
        code: INVALID_PARAMS,
      });
    }
    for (const [name, value] of this.headers.of(message)) {
      if (headerSays(headers[name], value)) continue;
      throw new HttpError(400, `the header ${name} is missing, or differs from the body`, {
        id,
        code: HEADER_MISMATCH,
      });
    }
  }

  private answer({ id: alias = '', line, message }: Glance): void {
    const asked = this.asked.get(alias);
    if (!asked) return;
    this.asked.delete(alias);
    const list = asked.method === 'tools/list' ? (message ?? readMessage('server', line)) : undefined;
    if (list) this.headers.learn(list);
    const code = message?.document.at(ROOT, 'error', 'code');
    asked.reply.finish(
      unaliased(line, alias, asked.id),
      code === undefined ? 200 : STATUSES[message?.document.raw(code) ?? ''],
    );
  }

  private notify({ line, message }: Glance, about?: string): void {
    const token = rawParam(message, 'progressToken');
    const alias = token ?? rawParam(message, '_meta', `${META_PREFIX}subscriptionId`) ?? rawParam(message, 'requestId');
    if (alias === undefined) {
      if (message?.method === 'notifications/message') this.log(line, about);
      return;
    }
    const asked = this.asked.get(alias);
    if (asked?.reply.canStream) asked.reply.send(unaliased(line, alias, (token && asked.progressToken) ?? asked.id));
    if (message?.method === 'notifications/cancelled' && this.asked.delete(alias)) asked?.reply.finish();
  }

  private log(line: Buffer, about?: string): void {
    const owner = about === undefined ? this.onlyLogger() : this.asked.get(about);
    if (owner?.wantsLogs && owner.reply.canStream) owner.reply.send(line);
    else this.unclaimed(line);
  }

  /** A process's log line names no request, so it goes out only when it can be nobody else's. */
  private onlyLogger(): Asked | undefined {
    const [only, another] = [...this.asked.values()].filter(({ method }) => method !== 'subscriptions/listen');
    return another || this.hasStrayLogger ? undefined : only;
  }
}

function unaliased(line: Buffer, alias: string, text: string): Buffer {
  return applySplices(
    line,
    spansOf(alias, line).map((span) => ({ ...span, text })),
  );
}
