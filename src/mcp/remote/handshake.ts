import { setTimeout as sleep } from 'node:timers/promises';
import { messageLine } from '../errors.ts';
import { rawParam } from '../glance.ts';
import { Connection, type Wire } from './connection.ts';
import { describe, failed, isPassing, type Outcome, rpcErrorIn } from './outcome.ts';
import { Post } from './post.ts';
import { listTools } from './tool-pages.ts';

const notice = (method: string) => messageLine({ method: `notifications/${method}` });

const OLD_TRANSPORT_STATUSES = [400, 403, 404, 405, 406, 501];
const LISTS = ['tools', 'prompts', 'resources'];
const PATIENCE_MILLISECONDS = 2000;
const LONGEST_PAUSE_MILLISECONDS = 60_000;
const RETRY_MILLISECONDS = [250, 1000, 4000];
const MOST_STANDING = 1000;

/** The revisions with a handshake. Holds messages until it is done, and repeats it when the server has forgotten it. */
export class Handshake {
  isDone = false;
  private connection: Connection;
  /** The client's `initialize`. */
  private greeting: Post | undefined;
  private gate: Promise<unknown> = Promise.resolve();
  private renewal: Promise<Outcome | undefined> | undefined;
  /** Requests whose effect lasts as long as a session. */
  private readonly standing = new Map<string, Post>();
  /** Set from telling the client of a new session until one of its requests is served at the first try. */
  private hasJustAnnounced = false;
  private renewals = 0;
  private idleCuts = 0;
  private isClosed = false;

  constructor(private readonly wire: Wire) {
    this.connection = new Connection(wire);
  }

  async send(post: Post): Promise<Outcome | undefined> {
    if (post.method === 'initialize') return this.alone(() => this.greet(post));
    if (post.method === 'notifications/initialized') return this.alone(() => this.confirm(post));
    const { renewals } = this;
    this.idleCuts = 0;
    // The server may be waiting for this one before it finishes the handshake.
    if (!post.isResponse) await this.gate;
    for (let isRetry = false; ; isRetry = true) {
      // A notice or an answer means nothing to another session.
      if (this.connection.isLost && !post.asks) return undefined;
      const failure = this.connection.isLost || (this.renewal && post.asks) ? await this.renew() : undefined;
      if (failure) return failure;
      if (renewals !== this.renewals) this.wire.recheck(post);
      if (post.stopper.isStopped) return undefined;
      const { connection } = this;
      const outcome = await connection.post(post);
      if (!outcome) this.remember(post);
      if (!outcome && post.asks && !isRetry) this.hasJustAnnounced = false;
      if (!outcome || !(await connection.wasForgotten(outcome))) return outcome;
      connection.isLost = true;
      if (isRetry || !post.asks) return outcome;
    }
  }

  close(): Promise<void> {
    this.isClosed = true;
    return this.connection.close();
  }

  /** Runs a step after those before it, while later messages wait. */
  private alone<T>(step: () => Promise<T>): Promise<T> {
    const done = this.gate.then(step);
    this.gate = done;
    return done;
  }

  private async greet(post: Post): Promise<Outcome | undefined> {
    this.greeting = post;
    this.standing.clear();
    const failure = await this.open(post);
    // If the server was only away, the next request tries the handshake again.
    this.connection.isLost = failure !== undefined && !rpcErrorIn(failure.line);
    return failure;
  }

  private async open(post: Post): Promise<Outcome | undefined> {
    if (this.isClosed) return failed('the session is closed');
    this.connection.close();
    const connection = new Connection(this.wire);
    this.connection = connection;
    let failure = await connection.post(post);
    if (failure && OLD_TRANSPORT_STATUSES.includes(failure.status) && !rpcErrorIn(failure.line)?.hasId) {
      const noStream = await connection.openOldStream();
      // Without a stream of that kind, the first refusal is the one that explains.
      if (!noStream) failure = await connection.post(post);
      else if (noStream.failure) failure = noStream;
    }
    const { document, result } = post.answer ?? {};
    connection.version = document?.string(document.member(result, 'protocolVersion'));
    this.isDone = result !== undefined;
    return failure;
  }

  private async confirm(post: Post): Promise<Outcome | undefined> {
    const { connection } = this;
    if (connection.isLost) return undefined;
    const failure = await patiently(persistently(() => connection.post(post)));
    if (!this.isDone) return failure;
    connection.listen().then((hasExpired) => (hasExpired ? this.listenAgain(connection) : undefined));
    return failure;
  }

  private async listenAgain(ended: Connection): Promise<void> {
    ended.isLost = true;
    if (ended.isOfOldTransport) {
      // Gateways cut idle streams, and only a subscription is worth a new session each time.
      if ([...this.standing.keys()].every((key) => key === 'logging/setLevel')) return;
      await sleep(Math.min(PATIENCE_MILLISECONDS * 2 ** this.idleCuts++, LONGEST_PAUSE_MILLISECONDS), undefined, {
        ref: false,
      });
    }
    await persistently(async () => (this.connection.isLost && !this.isClosed ? this.renew() : undefined));
  }

  /** Starts a new session, once for all who ask. The client sees only that its lists may have changed. */
  private renew(): Promise<Outcome | undefined> {
    this.renewal ??= this.alone(async () => {
      const failure = await this.replay();
      if (failure) this.connection.isLost = true;
      this.renewal = undefined;
      this.renewals++;
      return failure;
    });
    return this.renewal;
  }

  private async replay(): Promise<Outcome | undefined> {
    const copyOf = (post?: Post) => this.wire.privatePost(post?.method ?? '', rawParam(post?.message));
    // The new session numbers its requests from the start again.
    this.wire.withdrawQuestions();
    const greeting = copyOf(this.greeting);
    const failure = await this.open(greeting);
    if (failure) return failure;
    if (!greeting.answer || !this.isDone) return failed('it forgot the session, and did not start a new one');
    await this.confirm(new Post(notice('initialized'), [], this.wire.flow));
    const { connection } = this;
    const repeat = async (post: Post) => {
      const refusal = await persistently(() => connection.post(copyOf(post)));
      if (refusal)
        this.wire.warn(`${post.method} failed in the new session: ${describe(refusal, this.wire.http.hide)}`);
    };
    await patiently(Promise.all([...this.standing.values()].map(repeat)));
    // It may be another server by now, so the guard sees its tools before any call goes to them.
    await listTools(this.wire, (post) => this.connection.post(post));

    // A client lists when it is told to, so a server that forgets every session would keep the two going for ever.
    if (this.hasJustAnnounced) return undefined;
    this.hasJustAnnounced = true;
    const { document, result } = greeting.answer;
    const offers = (list: string) => document.at(result, 'capabilities', list) !== undefined;
    for (const list of LISTS) if (list === 'tools' || offers(list)) this.wire.receive(notice(`${list}/list_changed`));
    return undefined;
  }

  private remember(post: Post): void {
    const { method, message } = post;
    if (method === 'logging/setLevel') this.standing.set(method, post);
    if (method !== 'resources/subscribe' && method !== 'resources/unsubscribe') return;
    const uri = rawParam(message, 'uri') ?? '';
    if (method === 'resources/unsubscribe') this.standing.delete(uri);
    else if (this.standing.size < MOST_STANDING) this.standing.set(uri, post);
  }
}

/** A server that is slow to acknowledge a step must not hold up the calls behind it. */
function patiently<T>(step: Promise<T>): Promise<T | undefined> {
  return Promise.race([step, sleep(PATIENCE_MILLISECONDS, undefined, { ref: false })]);
}

/** For the steps of a handshake, which do no harm if they arrive twice. */
async function persistently(step: () => Promise<Outcome | undefined>): Promise<Outcome | undefined> {
  let failure = await step();
  for (const delay of RETRY_MILLISECONDS) {
    if (!failure || !isPassing(failure)) break;
    await sleep(delay, undefined, { ref: false });
    failure = await step();
  }
  return failure;
}
