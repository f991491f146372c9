import { conversation } from './conversation.ts';
import { call, reply, request, result } from './messages.ts';

let lastId = 0;

/** One exchange at a time through a session with the real guard, for tests that care only about the verdict. */
export function gateway(settings = {}, options = {}) {
  const talk = conversation(settings, options);
  const answer = (asked, answered) => {
    const id = ++lastId;
    talk.client.says(asked(id));
    return talk.server.says(answered(id)).onlyMessageTo('client');
  };
  return {
    ...talk,
    /** The refusal's message, or undefined if the server got the call. */
    refusalOf(args, tool = 'send') {
      const [refusal] = talk.client.says(call(++lastId, tool, args)).linesTo('client');
      return refusal && JSON.parse(refusal).error.message;
    },
    resultOf: (value, args = {}, tool = 'read') =>
      answer(
        (id) => call(id, tool, args),
        (id) => result(id, value),
      ),
    replyOf: (text, args = {}, tool = 'read') =>
      answer(
        (id) => call(id, tool, args),
        (id) => reply(id, text),
      ),
    answerTo: (method, value) =>
      answer(
        (id) => request(id, method),
        (id) => result(id, value),
      ),
  };
}

export const textsOf = (message) => message.result.content.map(({ text }) => text);
export const base64 = (text) => Buffer.from(text).toString('base64');
