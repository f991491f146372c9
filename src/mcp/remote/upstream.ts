import type { Subject } from '../../guard/events.ts';
import type { Guard } from '../../guard/guard.ts';
import type { Ending, Inbox, Server } from '../ends.ts';
import { errorMessage, REFUSED } from '../errors.ts';
import { type Glance, glancesAt, rawParam, readMessage } from '../glance.ts';
import { ServerLog } from '../server-log.ts';
import { Awaited } from './awaited.ts';
import type { Wire } from './connection.ts';
import { Handshake } from './handshake.ts';
import type { Http } from './http.ts';
import { describe, errorFor, isSuccess, type Outcome, rpcErrorIn, withoutCredentials } from './outcome.ts';
import { PinCheck } from './pin-check.ts';
import { Post } from './post.ts';
import { Questions } from './questions.ts';
import { Stateless } from './stateless.ts';
import { Flow } from './stopper.ts';

export interface UpstreamLog {
  write(text: Buffer): void;
  warn(problem: string): void;
}

/** A server behind a URL. Each request that is written to it gets one answer, from the server or in its place. */
export class Upstream implements Server, Wire {
  readonly ended: Promise<Ending>;
  readonly flow = new Flow();
  private readonly handshake = new Handshake(this);
  private readonly stateless = new Stateless(this);
  private readonly posts = new Set<Post>();
  private readonly awaited = new Awaited();
  private readonly questions = new Questions(() => this.guard.config.limits.max_open_requests);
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
    this.strayOutput = new ServerLog((text) => guard.redactor.mask(text), log.write);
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
    for (const glance of glances) this.questions.fromClient(glance);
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
    for (const post of [...this.posts, ...this.awaited.posts]) {
      this.awaited.closeAll(post);
      post.stopper.stop();
    }
    await Promise.all([this.handshake.close(), this.http.login.refreshed()]);
    this.strayOutput.end();
    this.end({ status: 0, description: `the connection to ${this.http.target.url.host} was closed first` });
  }

  readonly receive = (sent: Buffer, beside?: Post): void => {
    const received = this.http.mayQuoteCredential(sent)
      ? withoutCredentials(sent, this.http.hide, this.http.hideTokens)
      : sent;
    const glances = glancesAt('server', received);
    // The official HTTP clients take a list in answer to one request, and no stdio client does.
    if (beside && !beside.isBatch && glances.some(({ line }) => line !== received)) {
      for (const { line } of glances) this.receive(line, beside);
      return;
    }
    // A server that could not read a request answers with no id, which no client would take for its answer.
    if (beside?.asks && glances[0]?.kind === 'response' && glances[0].id === undefined && rpcErrorIn(received)) {
      this.fail(beside, { status: 200, headers: {}, isStream: false, line: received });
      return;
    }
    for (const glance of glances) this.questions.fromServer(glance);
    const answers = glances.flatMap((glance) => {
      const entry = glance.kind === 'response' && this.awaited.find(glance.id);
      return entry ? { id: entry.id, post: entry.post, glance } : [];
    });
    const [first] = answers;
    const line = first?.glance.line === received ? this.takeNote(first.post, first.glance) : received;
    const [about] = beside?.open ?? [];
    this.inbox.together(() => {
      // What the session takes for noise has answered nothing.
      if (first?.post.isPrivate || this.inbox.line(line, about))
        for (const { post, id } of answers) this.awaited.close(post, id);
    });
  };

  withdrawQuestions(): void {
    for (const line of this.questions.cancellations()) this.receive(line);
  }

  privatePost(method: string, params = '{}'): Post {
    const post = Post.ofSluice(method, params, this.flow);
    this.awaited.add(post);
    return post;
  }

  recheck(post: Post): void {
    const refusal = post.open.size > 0 && this.pinCheck.refusalOf(post.line);
    if (refusal) for (const id of this.awaited.closeAll(post)) this.inbox.line(errorMessage(id, REFUSED, refusal));
  }

  warn(problem: string): void {
    this.log.warn(this.guard.redactor.maskString(problem));
  }

  private async deliver(post: Post): Promise<void> {
    const { message, line } = post;
    this.posts.add(post);
    this.postedBytes += line.length;
    this.awaited.add(post);
    const failure = await (message && post.isStateless
      ? this.stateless.send(post, message)
      : this.handshake.send(post));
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
    for (const id of this.awaited.closeAll(post)) {
      if (outcome.exceeded === 'message' && isSuccess(outcome))
        this.inbox.oversize(Buffer.from(`{"id":${id},"result":`));
      // The server chose some of these words, so they pass the session like any reply.
      else this.inbox.line(errorFor(id, target.url.host, outcome, hide));
    }
  }

  /** Reads the few answers that the transport learns from, and gives what goes on. */
  private takeNote(post: Post, { line, message }: Glance): Buffer {
    const listsHeaders = post.method === 'tools/list' && post.isStateless;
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
    const found = this.awaited.find(requestId);
    if (!found) return this.handshake.isDone;
    const { post, id } = found;
    this.awaited.close(post, id);
    if (post.isStateless) post.stopper.stop();
    return post.hasLeft && !post.isStateless;
  }

  private stopIfDrained(): void {
    if (this.state !== 'draining') return;
    for (const { method } of this.posts) if (method !== 'subscriptions/listen') return;
    this.stop();
  }
}
