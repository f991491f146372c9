import { tooLargeCause, unreadCause } from '../config/errors.ts';
import type { FaultEvent, Subject } from '../guard/events.ts';
import type { Verdict } from '../guard/findings.ts';
import type { Guard } from '../guard/guard.ts';
import { JsonError, tryReadJson } from '../json/reader.ts';
import { asBatch, membersOf } from './batch.ts';
import type { Command } from './commands.ts';
import { Elicitation, type Retry } from './elicitation.ts';
import { type Envelope, isLogRecord, type Message, messageOf, otherSide, type Side } from './envelope.ts';
import {
  errorMessage,
  INTERNAL_ERROR,
  INVALID_REQUEST,
  PARSE_ERROR,
  REFUSED,
  refusalText,
  type Words,
} from './errors.ts';
import { type Hold, Holds, type Transit } from './holds.ts';
import { ListChanges } from './list-changes.ts';
import { type OpenRequest, OpenRequests } from './open-requests.ts';
import { salvageEnvelope } from './salvage.ts';
import { rootsIn } from './served-folders.ts';
import { eventOf, subjectOf } from './translator.ts';

type Fault = Pick<FaultEvent, 'fault' | 'cause'>;

/** The side that waits for an answer. */
const askerOf = ({ from, kind }: Transit): Side => (kind === 'request' ? from : otherSide(from));

/**
 * One client's conversation with one server: lines and events in, commands out, with no sockets or timers.
 * Nothing is forwarded that the guard has not passed, and every request gets exactly one answer.
 */
export class Session {
  private readonly open = { client: new OpenRequests(), server: new OpenRequests() };
  private readonly holds = new Holds();
  private readonly elicitation: Elicitation;
  private readonly listChanges: ListChanges;

  constructor(
    private readonly guard: Guard,
    private server: Pick<Subject, 'server' | 'identity' | 'served'>,
  ) {
    this.elicitation = new Elicitation(guard);
    this.listChanges = new ListChanges(guard, this.open.client);
  }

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
      const fault = { fault: 'too-many-requests', cause: 'its batch has too many members (limits.max_open_requests)' };
      return this.unreadable(from, line, fault, INVALID_REQUEST);
    }
    const commands = members.flatMap((member) => this.route(from, member));
    return asBatch(otherSide(from), line, members, commands);
  }

  /** Takes the ends of a line past the size limit: first its head alone, as soon as it is, and then with its tail. */
  receiveOversize(from: Side, head: Buffer, tail?: Buffer): Command[] {
    const knownEarly = salvageEnvelope(from, head) !== undefined;
    if (knownEarly === (tail !== undefined)) return [];
    const cause = tooLargeCause('it', this.guard.config.limits.max_message_bytes);
    const envelope = salvageEnvelope(from, head, tail) ?? { kind: 'notification', id: undefined };
    return (
      this.refuseFault(this.transit(from, envelope, undefined), { fault: 'too-large', cause }, INVALID_REQUEST) ?? []
    );
  }

  /** To be called a few times a second. It ends holds, and tells the client of what a person has approved. */
  tick(now: number): Command[] {
    return this.holds
      .all()
      .flatMap((hold) => this.settle(hold, now))
      .concat(this.listChanges.notices());
  }

  /** Refuses whatever is held. Its questions stay open, for a retry. */
  settleAll(): Command[] {
    return this.holds.all().flatMap((hold) => this.unpark(hold).concat(this.giveUp(hold)));
  }

  /** Answers for a server that no longer can. */
  serverEnded(cause: string): Command[] {
    const refusals = this.settleAll().filter((command) => command.type === 'send' && command.to === 'client');
    return refusals.concat(
      this.open.client.waiting().map((request) => {
        this.open.client.remove(request);
        this.guard.noteOutcome(request.subject, 'unanswered');
        const bytes = errorMessage(request.id, INTERNAL_ERROR, `Sluice got no answer: ${cause}.`);
        return { type: 'send', to: 'client', bytes };
      }),
    );
  }

  private route(from: Side, line: Buffer, retry?: Retry): Command[] {
    const document = tryReadJson(line, this.guard.config.limits.max_depth);
    if (document instanceof JsonError) {
      return this.unreadable(from, line, { fault: document.fault, cause: unreadCause(document) }, PARSE_ERROR);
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
    if (from === 'client' && !retry) {
      if (this.elicitation.takeAnswer(message)) return this.tick(Date.now());
      const taken = this.elicitation.takeRetry(message);
      if (taken) return this.route(from, taken.line, taken);
      if (message.method === 'initialize') this.elicitation.noteGreeting(message);
      this.listChanges.note(message);
    }
    const transit = this.transit(from, message, line, message);
    const fault = message.ambiguity ? { fault: 'ambiguous', cause: message.ambiguity } : this.idFault(transit);
    const refusal = fault && this.refuseFault(transit, fault, INVALID_REQUEST);
    if (refusal) return refusal;
    const denial = retry?.denied && this.guard.answerTo(retry.denied);
    if (denial) return this.carryOut(transit, denial);
    const withdrawal = message.method === 'notifications/cancelled' && this.cancel(from, message);
    if (withdrawal) return withdrawal;
    if (message.kind === 'response' && from === 'client' && transit.request?.method === 'roots/list')
      this.server = { ...this.server, served: rootsIn(message) ?? this.server.served };

    const subject = transit.request?.subject ?? subjectOf(this.server, message);
    const verdict = this.guard.judge(eventOf(from, message, subject, transit.request?.method));
    if (verdict.type !== 'hold') return this.carryOut(transit, verdict);
    const form =
      from === 'client' && !retry && verdict.question && this.elicitation.askInResult(message, verdict.question);
    return form || this.park({ transit, verdict, until: Date.now() + this.guard.config.approvals.wait_seconds * 1000 });
  }

  private carryOut(transit: Transit, verdict: Verdict): Command[] {
    if (verdict.type === 'pass') return this.forward(transit);
    return verdict.type === 'edit' ? this.forward({ ...transit, bytes: verdict.bytes }) : this.refuse(transit, verdict);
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
      request = this.holds.on(asked) ? undefined : asked;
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
      : { fault: 'too-many-requests', cause: `${limit} requests are already open (limits.max_open_requests)` };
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
    const { from, id, bytes, request } = transit;
    const subject: Subject = request?.subject ?? this.server;
    const direction = from === 'client' ? 'call' : 'reply';
    const forwardable = bytes !== undefined && fault.fault !== 'too-many-requests';
    const verdict = this.guard.judge({ kind: 'fault', subject, direction, ...fault, forwardable });
    if (verdict.type !== 'refuse') return undefined;
    if (id !== undefined || from === 'server') return this.refuse(transit, verdict);
    // It may have been a request whose id is lost, and JSON-RPC answers those with a null id.
    return [
      {
        type: 'send',
        to: from,
        bytes: errorMessage(undefined, codeWithoutId, refusalText(from, 'request', verdict)),
      },
    ];
  }

  private forward({ from, kind, bytes, request }: Transit): Command[] {
    if (request && kind === 'request') this.open[from].add(request);
    else if (request) this.open[otherSide(from)].remove(request);
    return bytes ? [{ type: 'send', to: otherSide(from), bytes }] : [];
  }

  /** The error goes to whoever is waiting, and nobody waits on a notification or a stray answer. */
  private refuse(transit: Transit, words: Words): Command[] {
    const { from, kind, request } = transit;
    if (!request) return [];
    const asker = askerOf(transit);
    this.open[asker].remove(request);
    return [{ type: 'send', to: asker, bytes: errorMessage(request.id, REFUSED, refusalText(from, kind, words)) }];
  }

  private park(hold: Hold): Command[] {
    const { transit, verdict } = hold;
    const { max_buffered_bytes: mostBytes, max_open_requests: most } = this.guard.config.limits;
    if (!verdict.question || !this.holds.hasRoom(transit, most, mostBytes)) return this.giveUp(hold);
    this.holds.add(hold);
    if (transit.request && transit.kind === 'request') this.open[transit.from].add(transit.request);
    return this.elicitation.ask(hold);
  }

  private settle(hold: Hold, now: number): Command[] {
    const verdict = hold.verdict.question && this.guard.answerTo(hold.verdict.question);
    if (!verdict && now < hold.until) return [];
    return this.unpark(hold).concat(verdict ? this.carryOut(hold.transit, verdict) : this.giveUp(hold));
  }

  private unpark(hold: Hold): Command[] {
    const { transit } = hold;
    this.holds.remove(hold);
    if (transit.request) this.open[askerOf(transit)].remove(transit.request);
    return this.elicitation.withdraw(hold);
  }

  private giveUp({ transit, verdict: { reason, advice, question } }: Hold): Command[] {
    if (transit.request) this.guard.noteOutcome(transit.request.subject, 'unanswered');
    return this.refuse(transit, {
      reason: `${reason}, and nobody has approved it yet`,
      advice,
      isPending: question !== undefined,
    });
  }

  /** Gives `undefined` unless the request was held, in which case the other side has nothing to cancel. */
  private cancel(from: Side, { document, params }: Message): Command[] | undefined {
    const id = document.member(params, 'requestId');
    const request = id === undefined ? undefined : this.open[from].find(document.raw(id));
    if (!request) return undefined;
    this.guard.noteOutcome(request.subject, 'cancelled');
    const hold = this.holds.on(request);
    if (!hold) this.open[from].cancel(request);
    return hold && this.unpark(hold);
  }
}
