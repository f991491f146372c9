import { pathsIn } from '../guard/arguments.ts';
import type { ContentEvent, Subject } from '../guard/events.ts';
import { isFailedResult, type Message, type Side } from './envelope.ts';

// Turns messages into the guard's events. It goes by their shape, so it needs no handshake and no revision.

const GREETINGS = ['initialize', 'server/discover'];
/** What the server says in these is meant as instructions for the model. */
const INSTRUCTING_METHODS = new Set([...GREETINGS, 'prompts/get', 'skills/get', 'sampling/createMessage']);

export function subjectOf(whole: Subject, { document, method, params }: Message): Subject {
  const { server, identity, served } = whole;
  if (method === 'resources/read')
    return { server, identity, tool: undefined, paths: pathsIn(document, params), served };
  if (method !== 'tools/call') return whole;
  const tool = document.string(document.member(params, 'name'));
  return { server, identity, tool, paths: pathsIn(document, document.member(params, 'arguments')), served };
}

/** `asked` is the method of the request that the message is, or answers. */
export function eventOf(from: Side, message: Message, subject: Subject, asked = ''): ContentEvent {
  const { document, method, params, result } = message;
  if (from === 'client') {
    const args = method === 'resources/read' ? params : document.member(params, 'arguments');
    return {
      kind: 'call',
      subject,
      document,
      arguments: args,
      isAction: method === 'tools/call' || method === 'resources/read',
    };
  }

  const array = (name: string) => {
    const node = document.member(result, name);
    return node !== undefined && document.type(node) === 'array' ? node : undefined;
  };
  const [tools, content] = [array('tools'), array('content')];
  // A server could send both to choose its own checks, so then the request decides.
  if (tools !== undefined && (content === undefined || asked === 'tools/list') && !GREETINGS.includes(asked)) {
    const page = document.string(document.member(result, 'nextCursor')) === undefined ? 'last' : 'partial';
    return { kind: 'tools', subject, document, tools, page: asked === 'tools/list' ? page : undefined };
  }
  return {
    kind: 'reply',
    subject,
    document,
    content,
    body: result ?? params,
    instructs: INSTRUCTING_METHODS.has(asked),
    isGreeting: result !== undefined && GREETINGS.includes(asked),
    failed: result === undefined || isFailedResult(document, result),
  };
}
