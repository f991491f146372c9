import type { IncomingHttpHeaders } from 'node:http';
import { looksLikeJson } from '../../json/reader.ts';
import { EventStream } from './event-stream.ts';
import { type Http, POST_HEADERS } from './http.ts';
import { describe, failed, isExpiry, isPassing, isSuccess, isSureExpiry, type Outcome } from './outcome.ts';
import type { Post } from './post.ts';
import { type Flow, Stopper } from './stopper.ts';

/** What a connection stands on, and where it puts what the server says. */
export interface Wire {
  readonly http: Http;
  readonly flow: Flow;
  /** `beside` is the request whose stream carried the line. */
  receive(line: Buffer, beside?: Post): void;
  /** Tells the client that the server no longer waits for what it has asked. */
  withdrawQuestions(): void;
  /** Makes a request of Sluice's own, which is given up in time. `params` is source text. */
  privatePost(method: string, params: string | undefined): Post;
  /** Asks the guard again about a request that it passed in an earlier session, and answers it if it is refused. */
  recheck(post: Post): void;
  warn(problem: string): void;
}

const MOST_MISSES = 3;
const ENDPOINT_MILLISECONDS = 10_000;
// Under the two seconds that the official clients give a server to exit.
const GOODBYE_MILLISECONDS = 1500;

const mayResume = (outcome: Outcome) =>
  outcome.isStream || isPassing(outcome) || outcome.status === 409 || outcome.status >= 500;

/** One session with the server, over Streamable HTTP or the older HTTP+SSE. Stateless requests use one with no session. */
export class Connection {
  version: string | undefined;
  isLost = false;
  private sessionId: string | undefined;
  /** On HTTP+SSE, where messages go. */
  private endpoint: URL | undefined;
  /** While the server's own stream is open, the requests that wait for it to answer them. */
  private waiting: Set<(outcome: Outcome) => void> | undefined;
  private readonly listening: Stopper;
  /** Resolves when the HTTP+SSE stream has ended. */
  private oldStream = Promise.resolve();
  private isClosed = false;

  constructor(private readonly wire: Wire) {
    this.listening = new Stopper(wire.flow);
  }

  get hasSession(): boolean {
    return this.sessionId !== undefined || this.endpoint !== undefined;
  }

  get isOfOldTransport(): boolean {
    return this.endpoint !== undefined;
  }

  /** Gives what went wrong, or nothing once a request is answered or anything else is accepted. */
  post(post: Post, headers: Record<string, string> = this.headers): Promise<Outcome | undefined> {
    if (!post.asks) return this.carry(post, headers);
    return this.wire.http.turns.take(() => Promise.race([post.settled, this.carry(post, headers)]));
  }

  /** Follows the stream of messages that the server starts, if it offers one. Resolves to whether the session expired. */
  async listen(): Promise<boolean> {
    if (this.endpoint) return this.oldStream.then(() => !this.isClosed);
    const stream = new EventStream(this.wire.receive);
    for (let isOffered = false; !this.listening.isStopped; await stream.pause()) {
      const outcome = await this.whileOpen(this.get(stream, this.listening));
      isOffered ||= outcome.isStream;
      if (isOffered ? outcome.status === 405 : !isPassing(outcome) || stream.misses >= MOST_MISSES) break;
      if (outcome.exceeded) this.wire.warn(describe(outcome, this.wire.http.hide));
      if (this.hasSession && isExpiry(outcome) && !stream.lastId) return !this.listening.isStopped;
      // The server has forgotten that place, or would send from there what was too large.
      if (outcome.exceeded || !mayResume(outcome)) stream.lastId = undefined;
    }
    return false;
  }

  /** Opens an HTTP+SSE stream, and gives what went wrong if it names no endpoint. */
  openOldStream(): Promise<Outcome | undefined> {
    const { http, receive } = this.wire;
    return new Promise((resolve) => {
      const giveUp = (outcome: Outcome) => {
        clearTimeout(timer);
        resolve(outcome);
        this.isLost = true;
        this.listening.stop();
      };
      let timer: NodeJS.Timeout | undefined;
      const head = () => {
        timer = setTimeout(() => giveUp(failed('its stream names no endpoint')), ENDPOINT_MILLISECONDS);
      };
      const event = (type: string, data: Buffer | undefined) => {
        if (data && type === 'message') receive(data);
        if (!data || type !== 'endpoint') return;
        const url = URL.parse(data.toString().trim(), http.target.url.href);
        if (url?.origin !== http.target.url.origin)
          return giveUp(failed('its stream names an endpoint on another origin'));
        clearTimeout(timer);
        this.endpoint = url;
        resolve(undefined);
      };
      const receiver = { head, event, retry() {} };
      const headers = { accept: 'text/event-stream' };
      const request = { method: 'GET', headers, stopper: this.listening, receiver, isAwaited: true } as const;
      this.oldStream = this.whileOpen(http.send(request)).then(giveUp);
    });
  }

  /** Whether a request failed because the session is gone. Where its own error might read the same, a ping decides. */
  async wasForgotten(outcome: Outcome): Promise<boolean> {
    if (!this.hasSession || !isExpiry(outcome)) return false;
    if (this.isLost || isSureExpiry(outcome)) return true;
    const pinged = await this.post(this.wire.privatePost('ping', undefined));
    return pinged !== undefined && isExpiry(pinged);
  }

  async close(): Promise<void> {
    this.isClosed = true;
    this.listening.stop();
    if (this.sessionId === undefined || this.isLost) return;
    this.isLost = true;
    const stopper = new Stopper();
    const timer = setTimeout(() => stopper.stop(), GOODBYE_MILLISECONDS);
    const { http } = this.wire;
    await http.follow({ method: 'DELETE', headers: this.headers, stopper }, http.login.token);
    clearTimeout(timer);
  }

  private get headers(): Record<string, string> {
    const headers: Record<string, string> = {};
    if (this.sessionId !== undefined) headers['mcp-session-id'] = this.sessionId;
    if (this.version !== undefined) headers['mcp-protocol-version'] = this.version;
    return headers;
  }

  private async carry(post: Post, headers: Record<string, string>): Promise<Outcome | undefined> {
    const { stopper } = post;
    if (stopper.isStopped) return undefined;
    const takeSession = (received: IncomingHttpHeaders) => {
      if (post.method === 'initialize') this.sessionId = received['mcp-session-id']?.toString() || undefined;
    };
    const stream = new EventStream((line) => this.wire.receive(line, post), takeSession);
    // An HTTP+SSE server that opens its stream for any method has not read the message, and will never answer.
    if (post.method === 'initialize' && !this.endpoint) stream.onEndpoint = () => stopper.running?.abort();
    post.hasLeft = true;
    const outcome = await this.wire.http.send({
      method: 'POST',
      url: this.endpoint,
      headers: { ...POST_HEADERS, ...headers },
      body: post.line,
      stopper,
      receiver: stream,
      isAwaited: post.asks,
    });
    if (stream.namedEndpoint) return { status: 405, headers: {}, isStream: false };
    if (!isSuccess(outcome)) return outcome;
    if (!post.asks) return undefined;
    if (outcome.line && looksLikeJson(outcome.line)) this.wire.receive(outcome.line, post);
    if (stopper.isStopped) return undefined;
    // Some Streamable HTTP servers answer as the old transport does, and the official clients take that.
    if (this.endpoint || outcome.status === 202) return this.awaitOwnStream(post, outcome);
    // The stateless revision has no resumption.
    return 'mcp-method' in headers ? outcome : this.resume(post, stream, outcome);
  }

  private async resume(post: Post, stream: EventStream, broken: Outcome): Promise<Outcome | undefined> {
    let last = broken;
    while (stream.lastId && !last.exceeded && mayResume(last) && stream.misses < MOST_MISSES) {
      await stream.pause();
      if (!post.stopper.isStopped) last = await this.get(stream, post.stopper);
      if (post.stopper.isStopped) return undefined;
    }
    if (last === broken || (last.exceeded && isSuccess(last))) return last;
    // The first status stays, so that nothing takes this for a request that never ran.
    const { hide } = this.wire.http;
    return { ...broken, failure: `${describe(broken, hide)}, and on resuming ${describe(last, hide)}` };
  }

  private async whileOpen(stream: Promise<Outcome>): Promise<Outcome> {
    const waiting = new Set<(outcome: Outcome) => void>();
    this.waiting = waiting;
    const outcome = await stream;
    this.waiting = undefined;
    for (const fail of waiting) fail(outcome);
    return outcome;
  }

  private async awaitOwnStream(post: Post, accepted: Outcome): Promise<Outcome | undefined> {
    const { waiting } = this;
    if (!waiting) return accepted;
    const ended = await new Promise<Outcome | undefined>((resolve) => {
      waiting.add(resolve);
      post.settled.then(() => {
        waiting.delete(resolve);
        resolve(undefined);
      });
    });
    // The first status stays, so that nothing takes this for a request that never ran.
    return ended && (ended.isStream ? { ...accepted, failure: describe(ended, this.wire.http.hide) } : accepted);
  }

  private get(stream: EventStream, stopper: Stopper): Promise<Outcome> {
    return this.wire.http.send({
      method: 'GET',
      headers: { ...this.headers, ...stream.headers },
      stopper,
      receiver: stream,
    });
  }
}
