import { randomUUID } from 'node:crypto';
import { UserError } from '../config/errors.ts';
import type { Guard } from '../guard/guard.ts';
import { canBeStripped, type Question } from '../guard/questions.ts';
import { visible } from '../guard/visible.ts';
import type { JsonDocument, JsonNode } from '../json/document.ts';
import { applySplices } from '../json/splice.ts';
import type { Answer } from '../store/approvals.ts';
import type { Command } from './commands.ts';
import type { Message } from './envelope.ts';
import { messageLine } from './errors.ts';
import type { Hold } from './holds.ts';

const CHOICES = new Map<string, Answer>([
  ['approve', 'approved'],
  ['strip', 'stripped'],
  ['deny', 'denied'],
]);
const CAPABILITIES = 'io.modelcontextprotocol/clientCapabilities';
const ROUND_KEYS = ['inputResponses', 'requestState'];
// A quicker refusal came from the client itself, and the person may still answer elsewhere.
const QUICKEST_PERSON_MILLISECONDS = 1000;
const MOST_FORMS_AWAITED = 32;

/** A call that comes back with an answer to Sluice. */
export interface Retry {
  /** The call as it first was. */
  readonly line: Buffer;
  readonly denied?: Question;
}

const toClient = (bytes: Buffer): Command[] => [{ type: 'send', to: 'client', bytes }];

/** Puts a hold's question to the person through their client, where that offers forms. */
export class Elicitation {
  private prefix: string | undefined;
  private hasForms = false;
  private lastNumber = 0;
  private readonly open = new Map<Hold, { id: string; askedAt: number }>();
  private readonly inResults = new Map<string, Question>();

  constructor(private readonly guard: Guard) {}

  noteGreeting({ document, params }: Message): void {
    this.hasForms = offersForms(document, document.member(params, 'capabilities'));
  }

  /** Up to 2025-11-25, Sluice sends a request of its own while the message waits. */
  ask(hold: Hold): Command[] {
    const { question } = hold.verdict;
    if (!question || !this.hasForms) return [];
    const id = this.idFor(question);
    this.open.set(hold, { id, askedAt: Date.now() });
    return toClient(messageLine({ id, ...formFor(question) }));
  }

  /** Takes the form off the screen when the hold has ended some other way. */
  withdraw(hold: Hold): Command[] {
    const requestId = this.open.get(hold)?.id;
    this.open.delete(hold);
    return requestId ? toClient(messageLine({ method: 'notifications/cancelled', params: { requestId } })) : [];
  }

  /** Returns whether the message answered Sluice, and so is not for the server. */
  takeAnswer({ kind, id: written, document, result }: Message): boolean {
    if (kind !== 'response' || !this.prefix || !written?.startsWith(`"${this.prefix}`)) return false;
    const id = written.slice(1, -1);
    const isAnswered = this.passOn(id, document, result);
    for (const [hold, asked] of this.open) {
      if (asked.id !== id) continue;
      this.open.delete(hold);
      if (!isAnswered && Date.now() - asked.askedAt > QUICKEST_PERSON_MILLISECONDS) hold.until = 0;
    }
    return true;
  }

  /** From 2026-07-28, the call is answered with the form, and the client sends it again with what was entered. */
  askInResult({ id, method, document, params }: Message, question: Question): Command[] | undefined {
    const capabilities = document.at(params, '_meta', CAPABILITIES);
    const isInServersRound = ROUND_KEYS.some((key) => document.member(params, key) !== undefined);
    if (id === undefined || method !== 'tools/call' || isInServersRound || !offersForms(document, capabilities))
      return undefined;
    const requestState = this.idFor(question);
    // A client need never come back. If it does after its form is forgotten, the person is asked again.
    const [oldest] = this.inResults.set(requestState, question).keys();
    if (this.inResults.size > MOST_FORMS_AWAITED) this.inResults.delete(oldest);
    const result = { resultType: 'input_required', inputRequests: { sluice: formFor(question) }, requestState };
    return toClient(Buffer.from(`{"jsonrpc":"2.0","id":${id},"result":${JSON.stringify(result)}}\n`));
  }

  takeRetry({ document, params }: Message): Retry | undefined {
    const state = this.prefix && document.string(document.member(params, 'requestState'));
    if (params === undefined || !this.prefix || !state?.startsWith(this.prefix)) return undefined;
    const answer = this.passOn(state, document, document.at(params, 'inputResponses', 'sluice'));
    const members = document
      .keys(params)
      .filter((key) => !ROUND_KEYS.some((name) => document.is(key, name)))
      .map((key) => `${document.raw(key)}:${document.raw(key + 1)}`);
    const line = applySplices(document.source, [{ ...document.sourceSpan(params), text: `{${members.join(',')}}` }]);
    const question = this.inResults.get(state);
    this.inResults.delete(state);
    return { line, denied: answer === 'denied' ? question : undefined };
  }

  // A server must not be able to guess one, or it could get its own form answered in Sluice's name.
  private idFor(question: Question): string {
    this.prefix ??= `sluice-${randomUUID()}-`;
    return `${this.prefix}${question.id}-${++this.lastNumber}`;
  }

  private passOn(id: string, document: JsonDocument, result: JsonNode | undefined): Answer | undefined {
    const isAccepted = document.string(document.member(result, 'action')) === 'accept';
    const answer = CHOICES.get(document.string(document.at(result, 'content', 'decision')) ?? '');
    if (!isAccepted || !answer) return undefined;
    try {
      this.guard.store?.approvals.answer(Number.parseInt(id.slice(this.prefix?.length), 10), answer, 'client');
    } catch (error) {
      // It was answered elsewhere first, or has expired. The hold learns that from the store.
      if (!(error instanceof UserError)) throw error;
    }
    return answer;
  }
}

function offersForms(document: JsonDocument, capabilities: JsonNode | undefined): boolean {
  const elicitation = document.member(capabilities, 'elicitation');
  return (
    elicitation !== undefined &&
    (document.member(elicitation, 'form') !== undefined || document.member(elicitation, 'url') === undefined)
  );
}

// With no default, a client that fills in forms by itself approves nothing.
function formFor({ text, event, findings }: Question) {
  const choices = [...CHOICES.keys()].filter((choice) => choice !== 'strip' || canBeStripped(event, findings));
  const decision = { type: 'string', title: 'Let it through?', enum: choices };
  const requestedSchema = { type: 'object', properties: { decision }, required: ['decision'] };
  return { method: 'elicitation/create', params: { message: text.map(visible).join('\n'), requestedSchema } };
}
