import type { FaultEvent, Subject } from '../guard/events.ts';
import type { Guard } from '../guard/guard.ts';
import { JsonError, tryReadJson } from '../json/reader.ts';
import { asBatch, membersOf } from './batch.ts';
import type { Command } from './commands.ts';
import { type Envelope, isLogRecord, type Message, messageOf, otherSide, type Side } from './envelope.ts';
import { errorMessage, INTERNAL_ERROR, INVALID_REQUEST, PARSE_ERROR, REFUSED, refusalText } from './errors.ts';
import { type OpenRequest, OpenRequests } from './open-requests.ts';
import { salvageEnvelope } from './salvage.ts';
import { eventOf, subjectOf } from './translator.ts';

/** A message on its way through. */
interface Transit extends Envelope {
  readonly from: Side;
  /** Missing where the message was too large to keep. */
  readonly bytes: Buffer | undefined;
  /** The request that this is, or that it answers. */
  readonly request: OpenRequest | undefined;
}

type Fault = Pick<FaultEvent, 'fault' | 'cause'>;

/** The side that waits for an answer. */
const askerOf = ({ from, kind }: Transit): Side => (kind === 'request' ? from : otherSide(from));

const REVIEW_AS = { call: 'arguments', reply: 'response', tools: 'tool' };

/**
 * One client's conversation with one server: lines and events in, commands out, with no sockets or timers.
 * Nothing is forwarded that the guard has not passed, and every request gets exactly one answer.
 */
export class Session {
  private readonly open = { client: new OpenRequests(), server: new OpenRequests() };
  private readonly held = new Map<number, { transit: Transit; refusal: string; until: number }>();
  private heldBytes = 0;
  private lastTicket = 0;

  constructor(
    private readonly guard: Guard,
    private readonly server: Pick<Subject, 'server' | 'identity'>,
  ) {}

  /** How many of the client's requests are open. */
  get load(): number {
    return this.open.client.size;
  }

  /** A subscription stays open for good, so it is not waited for. */
  get awaitsAnswers(): boolean {
    return this.open.client.waiting().some(({ method }) => method !== 'subscriptions/listen');
  }

  /** Takes one line, with its line feed. */
  receive(from: Side, line: Buffer): Command[] {
    const most = this.guard.config.limits.max_open_requests;
    const members = membersOf(line, most + 1);
    if (!members) return this.route(from, line);
    if (members.length > most) {
      const fault = { fault: 'too-many-requests', cause: 'its batch has too many members' };
      return this.unreadable(from, line, fault, INVALID_REQUEST);
    }
    const commands = members.flatMap((member) => this.route(from, member));
    return asBatch(otherSide(from), line, members, commands);
  }

  /** Takes the ends of a line past the size limit: first its head alone, as soon as it is, and then with its tail. */
  receiveOversize(from: Side, head: Buffer, tail?: Buffer): Command[] {
    const knownEarly = salvageEnvelope(from, head) !== undefined;
    if (knownEarly === (tail !== undefined)) return [];
    const cause = `it is larger than the limit of ${this.guard.config.limits.max_message_bytes} bytes`;
    const envelope = salvageEnvelope(from, head, tail) ?? { kind: 'notification', id: undefined };
    return (
      this.refuseFault(this.transit(from, envelope, undefined), { fault: 'too-large', cause }, INVALID_REQUEST) ?? []
    );
  }

  /** Ends a hold. A ticket that was withdrawn or settled before does nothing. */
  settle(ticket: number, outcome: 'approved' | 'unanswered'): Command[] {
    const held = this.unpark(ticket);
    if (!held) return [];
    return outcome === 'approved' ? this.forward(held.transit) : this.refuse(held.transit, held.refusal);
  }

  /** To be called a few times a second. It ends holds, and tells the client of what a person has approved. */
  tick(now: number): Command[] {
    return [...this.held].flatMap(([ticket, { until }]) => (now < until ? [] : this.settle(ticket, 'unanswered')));
  }

  settleAll(): Command[] {
    return [...this.held.keys()].flatMap((ticket) => this.settle(ticket, 'unanswered'));
  }

  /** Answers for a server that no longer can. */
  serverEnded(cause: string): Command[] {
    const refusals = this.settleAll().filter((command) => command.type === 'send' && command.to === 'client');
    return refusals.concat(
      this.open.client.waiting().map((request) => {
        this.open.client.remove(request);
        const bytes = errorMessage(request.id, INTERNAL_ERROR, `Sluice got no answer: ${cause}.`);
        return { type: 'send', to: 'client', bytes };
      }),
    );
  }

  private route(from: Side, line: Buffer): Command[] {
    const document = tryReadJson(line, this.guard.config.limits.max_depth);
    if (document instanceof JsonError) {
      return this.unreadable(from, line, { fault: document.fault, cause: document.message }, PARSE_ERROR);
    }
    if (from === 'server' && isLogRecord(document)) return [{ type: 'noise', bytes: line }];
    const message = messageOf(from, document);
    if (!message) {
      return this.unreadable(
        from,
        line,
        { fault: 'malformed', cause: 'it is not a JSON-RPC message' },
        INVALID_REQUEST,
      );
    }
    const transit = this.transit(from, message, line, message);
    const fault = message.ambiguity ? { fault: 'ambiguous', cause: message.ambiguity } : this.idFault(transit);
    const refusal = fault && this.refuseFault(transit, fault, INVALID_REQUEST);
    if (refusal) return refusal;
    if (message.method === 'notifications/cancelled' && this.cancel(from, message)) return [];

    const subject = transit.request?.subject ?? subjectOf(this.server, message);
    const event = eventOf(from, message, subject, transit.request?.method);
    const verdict = this.guard.judge(event);
    if (verdict.type === 'pass') return this.forward(transit);
    if (verdict.type === 'edit') return this.forward({ ...transit, bytes: verdict.bytes });
    const reason = verdict.type === 'hold' ? `${verdict.reason}, and nobody approved it` : verdict.reason;
    const text = refusalText(from, transit.kind, reason, REVIEW_AS[event.kind]);
    return verdict.type === 'hold' ? this.park(transit, text) : this.refuse(transit, text);
  }

  private transit(from: Side, { kind, id }: Envelope, bytes: Buffer | undefined, message?: Message): Transit {
    let request: OpenRequest | undefined;
    if (id !== undefined && kind === 'request') {
      request = {
        id,
        method: message?.method,
        subject: message ? subjectOf(this.server, message) : this.server,
      };
    } else if (id !== undefined) {
      const asked = this.open[otherSide(from)].find(id);
      // A held request has not been asked yet, and one whose answer is held has had its answer.
      request = asked?.ticket === undefined ? asked : undefined;
    }
    return { from, kind, id, bytes, request };
  }

  private idFault({ from, kind, id, request }: Transit): Fault | undefined {
    if (id === undefined) return undefined;
    if (kind === 'response') return request ? undefined : { fault: 'unsolicited', cause: 'it answers no open request' };
    if (this.open[from].isInUse(id))
      return { fault: 'duplicate-id', cause: 'its id belongs to a request that is still open' };
    const limit = this.guard.config.limits.max_open_requests;
    return this.open[from].size < limit
      ? undefined
      : { fault: 'too-many-requests', cause: `${limit} requests are already open` };
  }

  private unreadable(from: Side, line: Buffer, fault: Fault, codeWithoutId: number): Command[] {
    const envelope = salvageEnvelope(from, line, line);
    const isNoise = from === 'server' && envelope?.id === undefined && !line.includes('"jsonrpc"');
    if (isNoise || (from === 'server' && !/^\s*(?:\[\s*)?\{/.test(line.toString('latin1', 0, 64)))) {
      return [{ type: 'noise', bytes: line }];
    }
    const transit = this.transit(from, envelope ?? { kind: 'notification', id: undefined }, line);
    return this.refuseFault(transit, fault, codeWithoutId) ?? this.forward(transit);
  }

  /** Gives `undefined` where the config lets the message go on. */
  private refuseFault(transit: Transit, fault: Fault, codeWithoutId: number): Command[] | undefined {
    const { from, kind, id, bytes, request } = transit;
    const subject: Subject = request?.subject ?? this.server;
    const direction = from === 'client' ? 'call' : 'reply';
    const forwardable = bytes !== undefined && fault.fault !== 'too-many-requests';
    const verdict = this.guard.judge({ kind: 'fault', subject, direction, ...fault, forwardable });
    if (verdict.type !== 'refuse') return undefined;
    if (id !== undefined || from === 'server') return this.refuse(transit, refusalText(from, kind, verdict.reason));
    // It may have been a request whose id is lost, and JSON-RPC answers those with a null id.
    return [
      {
        type: 'send',
        to: from,
        bytes: errorMessage(undefined, codeWithoutId, refusalText(from, 'request', verdict.reason)),
      },
    ];
  }

  private forward({ from, kind, bytes, request }: Transit): Command[] {
    if (request && kind === 'request') this.open[from].add(request);
    else if (request) this.open[otherSide(from)].remove(request);
    return bytes ? [{ type: 'send', to: otherSide(from), bytes }] : [];
  }

  /** The error goes to whoever is waiting, and nobody waits on a notification or a stray answer. */
  private refuse(transit: Transit, text: string): Command[] {
    const { request } = transit;
    if (!request) return [];
    const asker = askerOf(transit);
    this.open[asker].remove(request);
    return [{ type: 'send', to: asker, bytes: errorMessage(request.id, REFUSED, text) }];
  }

  private park(transit: Transit, refusal: string): Command[] {
    const { max_buffered_bytes: mostBytes, max_open_requests: most } = this.guard.config.limits;
    const size = transit.bytes?.length ?? 0;
    if (this.heldBytes + size > mostBytes || this.held.size >= most) return this.refuse(transit, refusal);
    const ticket = ++this.lastTicket;
    this.held.set(ticket, { transit, refusal, until: Date.now() + this.guard.config.approvals.wait_seconds * 1000 });
    this.heldBytes += size;
    if (transit.request) transit.request.ticket = ticket;
    if (transit.request && transit.kind === 'request') this.open[transit.from].add(transit.request);
    return [{ type: 'hold', ticket }];
  }

  private unpark(ticket: number): { transit: Transit; refusal: string } | undefined {
    const held = this.held.get(ticket);
    if (!held) return undefined;
    const { bytes, request } = held.transit;
    this.held.delete(ticket);
    this.heldBytes -= bytes?.length ?? 0;
    if (request) {
      request.ticket = undefined;
      this.open[askerOf(held.transit)].remove(request);
    }
    return held;
  }

  /** Returns whether the request was held, in which case the other side has nothing to cancel. */
  private cancel(from: Side, { document, params }: Message): boolean {
    const id = document.member(params, 'requestId');
    const request = id === undefined ? undefined : this.open[from].find(document.raw(id));
    if (request?.ticket !== undefined) return this.unpark(request.ticket) !== undefined;
    if (request) this.open[from].cancel(request);
    return false;
  }
}
