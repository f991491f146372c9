import { randomUUID } from 'node:crypto';
import type { Subject } from '../../guard/events.ts';
import type { Guard } from '../../guard/guard.ts';
import type { Ending, Inbox, Server } from '../ends.ts';
import { errorMessage, REFUSED } from '../errors.ts';
import { cancellationOf, entryAnswered, type Glance, glancesAt, rawParam, readMessage } from '../glance.ts';
import { ServerLog } from '../server-log.ts';
import { statelessVersionOf } from '../stateless-headers.ts';
import type { Wire } from './connection.ts';
import { Handshake } from './handshake.ts';
import type { Http } from './http.ts';
import { describe, errorFor, hiddenInFailures, isSuccess, type Outcome, rpcErrorIn } from './outcome.ts';
import { PinCheck } from './pin-check.ts';
import { Post } from './post.ts';
import { Stateless } from './stateless.ts';
import { Flow } from './stopper.ts';

export interface UpstreamLog {
  write(text: Buffer): void;
  warn(problem: string): void;
}

// No client can cancel a request of Sluice's own, and others wait behind it.
const PRIVATE_MILLISECONDS = 30_000;

/** A server behind a URL. Each request that is written to it gets one answer, from the server or in its place. */
export class Upstream implements Server, Wire {
  readonly ended: Promise<Ending>;
  readonly flow = new Flow();
  private readonly handshake = new Handshake(this);
  private readonly stateless = new Stateless(this);
  private readonly posts = new Set<Post>();
  private readonly awaited = new Map<string, Post>();
  /** The ids of the server's requests that the client has not answered. */
  private readonly questions = new Set<string>();
  private readonly strayOutput: ServerLog;
  private readonly pinCheck: PinCheck;
  private postedBytes = 0;
  private state: 'open' | 'draining' | 'stopped' = 'open';
  private inbox!: Inbox;
  private end!: (ending: Ending) => void;

  constructor(
    readonly http: Http,
    private readonly guard: Guard,
    private readonly log: UpstreamLog,
    subject: Subject,
  ) {
    this.pinCheck = new PinCheck(guard, subject);
    this.strayOutput = new ServerLog((text) => Buffer.from(this.masked(text.toString())), log.write);
    this.ended = new Promise((resolve) => {
      this.end = resolve;
    });
  }

  /** A request's bytes are kept while it may have to go again. Pausing the client holds up cancellations, so it comes late. */
  get unread(): number {
    const most = this.guard.config.limits.max_buffered_bytes;
    return this.postedBytes > most / 2 ? most : 0;
  }

  start(inbox: Inbox): void {
    this.inbox = inbox;
  }

  write(line: Buffer): void {
    if (this.state === 'stopped') return;
    const glances = glancesAt('client', line, !this.handshake.isDone);
    for (const { kind, id } of glances) if (kind === 'response' && id !== undefined) this.questions.delete(id);
    const post = new Post(line, glances, this.flow);
    if (post.method === 'notifications/cancelled' && !this.cancel(rawParam(post.message, 'requestId'))) return;
    this.deliver(post);
  }

  setPaused(isPaused: boolean): void {
    this.flow.setPaused(isPaused);
  }

  noise(bytes: Buffer): void {
    this.strayOutput.push(bytes);
  }

  endInput(): void {
    if (this.state === 'open') this.state = 'draining';
    this.stopIfDrained();
  }

  async stop(): Promise<void> {
    if (this.state === 'stopped') return;
    this.state = 'stopped';
    for (const post of [...this.posts, ...this.awaited.values()]) {
      this.forget(post);
      post.stopper.stop();
    }
    await this.handshake.close();
    this.strayOutput.end();
    this.end({ status: 0, description: `the connection to ${this.http.target.url.host} was closed first` });
  }

  readonly receive = (sent: Buffer, beside?: Post): void => {
    const received = this.http.mayQuoteCredential(sent) ? hiddenInFailures(sent, this.http.hide) : sent;
    const glances = glancesAt('server', received);
    // A server that could not read a request answers with no id, which no client would take for its answer.
    if (beside?.asks && glances[0]?.kind === 'response' && glances[0].id === undefined && rpcErrorIn(received)) {
      this.fail(beside, { status: 200, headers: {}, isStream: false, line: received });
      return;
    }
    for (const glance of glances) this.noteQuestion(glance);
    const answers = glances.flatMap((glance) => {
      const entry = glance.kind === 'response' && glance.id !== undefined && entryAnswered(this.awaited, glance.id);
      return entry ? { id: entry[0], post: entry[1], glance } : [];
    });
    const [first] = answers;
    const line = first?.glance.line === received ? this.takeNote(first.post, first.glance) : received;
    const [about] = beside?.open ?? [];
    this.inbox.together(() => {
      // What the session takes for noise has answered nothing.
      if (first?.post.isPrivate || this.inbox.line(line, about))
        for (const { post, id } of answers) this.close(post, id);
    });
  };

  withdrawQuestions(): void {
    for (const id of this.questions) this.receive(cancellationOf(id));
  }

  privatePost(method: string, params = '{}'): Post {
    const line = Buffer.from(
      `{"jsonrpc":"2.0","id":"sluice-${randomUUID()}","method":"${method}","params":${params}}\n`,
    );
    const post = new Post(line, glancesAt('client', line, true), this.flow, true);
    for (const id of post.open) this.awaited.set(id, post);
    setTimeout(() => this.forget(post), PRIVATE_MILLISECONDS).unref();
    return post;
  }

  recheck(post: Post): void {
    const refusal = post.open.size > 0 && this.pinCheck.refusalOf(post.line);
    if (!refusal) return;
    for (const id of post.open) {
      this.close(post, id);
      this.inbox.line(errorMessage(id, REFUSED, refusal));
    }
  }

  warn(problem: string): void {
    this.log.warn(this.masked(problem));
  }

  private async deliver(post: Post): Promise<void> {
    const { message, line } = post;
    this.posts.add(post);
    this.postedBytes += line.length;
    for (const id of post.open) this.awaited.set(id, post);
    const isStateless = message && statelessVersionOf(message) !== undefined;
    const failure = await (isStateless ? this.stateless.send(post, message) : this.handshake.send(post));
    if (failure && !post.stopper.isStopped) this.fail(post, failure);
    this.posts.delete(post);
    this.postedBytes -= line.length;
    this.inbox.drained();
    this.stopIfDrained();
  }

  private fail(post: Post, outcome: Outcome): void {
    const { hide, target } = this.http;
    if (!post.asks)
      this.warn(`a ${post.isResponse ? 'response' : 'notification'} was not delivered: ${describe(outcome, hide)}`);
    for (const id of post.open) {
      this.close(post, id);
      if (outcome.exceeded === 'message' && isSuccess(outcome))
        this.inbox.oversize(Buffer.from(`{"id":${id},"result":`));
      // The server chose some of these words, so they pass the session like any reply.
      else this.inbox.line(errorFor(id, target.url.host, outcome, hide));
    }
  }

  private noteQuestion({ kind, id, message }: Glance): void {
    const { max_open_requests: most } = this.guard.config.limits;
    if (kind === 'request' && id !== undefined && this.questions.size < most) this.questions.add(id);
    if (message?.method === 'notifications/cancelled') this.questions.delete(rawParam(message, 'requestId') ?? '');
  }

  /** Reads the few answers that the transport learns from, and gives what goes on. */
  private takeNote(post: Post, { line, message }: Glance): Buffer {
    const listsHeaders = post.method === 'tools/list' && statelessVersionOf(post.message) !== undefined;
    if (!listsHeaders && !post.isPrivate && post.method !== 'initialize') return line;
    post.answer = message ?? readMessage('server', line);
    if (!post.answer) return line;
    if (post.isPrivate && post.method === 'tools/list') this.pinCheck.review(post.answer);
    if (!listsHeaders) return line;
    const learned = this.stateless.headers.learn(post.answer);
    for (const name of learned.invalid) {
      this.warn(`the tool ${this.guard.redactor.label(name)} is left out: its x-mcp-header is invalid`);
    }
    return learned.line;
  }

  /** Returns whether the server needs to be told. A stateless one sees its stream close. */
  private cancel(requestId: string | undefined): boolean {
    const [id, post] = (requestId && entryAnswered(this.awaited, requestId)) || [];
    if (id === undefined || !post) return this.handshake.isDone;
    this.close(post, id);
    const isStateless = statelessVersionOf(post.message) !== undefined;
    if (isStateless) post.stopper.stop();
    return post.hasLeft && !isStateless;
  }

  private forget(post: Post): void {
    for (const id of post.open) this.close(post, id);
  }

  private close(post: Post, id: string): void {
    if (this.awaited.get(id) === post) this.awaited.delete(id);
    post.close(id);
  }

  private stopIfDrained(): void {
    if (this.state !== 'draining') return;
    for (const { method } of this.posts) if (method !== 'subscriptions/listen') return;
    this.stop();
  }

  private masked(text: string): string {
    return this.guard.redactor.maskString(this.http.hide(text));
  }
}
