import { describe, expect, test, vi } from 'vitest';
import { conversation } from '../support/conversation.ts';
import { fakeToken, OVERRIDE } from '../support/fakes.ts';
import { call, cancel, reply, request, result } from '../support/messages.ts';

const ASK = { mcp_input_scanning: { action: 'ask' }, response_scanning: { action: 'ask' } };
const TOKEN = fakeToken();
const leak = (id, extra = {}) => call(id, 'search', { query: TOKEN, ...extra });

describe('a held call', () => {
  test('lets others pass, and goes on unchanged once approved', () => {
    const { client, server, answer, tick, records } = conversation(ASK);
    const question = client.says(leak(1)).isHeld();
    expect(question).toMatchObject({ tool: 'search', rule: 'secret.github-token', arguments: { query: '[masked]' } });
    client.says(call(2)).reaches('server');
    tick().goesNowhere();
    answer('approved');
    tick().reaches('server', leak(1));
    tick(60).goesNowhere();
    server.says(reply(1)).reaches('client');
    expect(records('call').map(({ verdict, question }) => [verdict, question])).toEqual([
      ['hold', undefined],
      ['pass', undefined],
      ['pass', question.id],
    ]);
  });

  test('that is denied and one that times out end differently', () => {
    const { client, answer, tick } = conversation(ASK);
    client.says(leak(1)).isHeld();
    answer('denied');
    tick().errsTo('client', 1, 'The user denied it');
    const { id } = client.says(leak(2)).isHeld();
    tick(44).goesNowhere();
    expect(tick(46).errsTo('client', 2, `sluice approve ${id}`)).not.toContain('denied');
  });

  test('never runs once cancelled, and a later approval lets the retry run once', () => {
    const { client, answer, tick, session } = conversation(ASK);
    client.says(leak(1)).isHeld();
    client.says(cancel(1)).goesNowhere();
    expect(session.load).toBe(0);
    answer('approved');
    tick().goesNowhere();
    client.says(leak(2)).reaches('server');
    client.says(leak(3)).isHeld();
  });

  test('is approved for its server, tool and exact arguments alone', () => {
    const { client, answer, tick, store } = conversation(ASK);
    client.says(leak(1, { id: 1 })).isHeld();
    tick(60);
    answer('approved');
    client.says(leak(2, { id: 2 })).isHeld();
    client.says(call(3, 'delete', { query: TOKEN, id: 1 })).isHeld();
    conversation(ASK, { store, name: 'other' })
      .client.says(leak(1, { id: 1 }))
      .isHeld();
    client.says(leak(4, { id: 1 })).reaches('server');
    conversation(ASK, { store })
      .client.says(leak(1, { id: 1 }))
      .isHeld();
  });

  test('and its identical twin share one question, and one of them runs', () => {
    const { client, answer, tick, store } = conversation(ASK);
    client.says(leak(1)).isHeld();
    client.says(leak(2)).isHeld();
    expect(store.approvals.pending()).toHaveLength(1);
    answer('approved');
    const outcome = tick();
    expect(outcome.linesTo('server')).toHaveLength(1);
    expect(outcome.linesTo('client')).toEqual([expect.stringContaining('used by an identical call')]);
  });

  test('has an approval that expires', () => {
    const { client, answer, tick, store } = conversation(ASK);
    const { id } = client.says(leak(1)).isHeld();
    tick(60);
    answer('approved');
    using _later = vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 16 * 60_000);
    expect(client.says(leak(2)).isHeld().id).not.toBe(id);
    expect(() => store.approvals.answer(id, 'approved', 'test')).toThrow('has expired');
  });

  test('does not run on an approval while Sluice is locked', () => {
    const { client, answer, tick, store } = conversation(ASK);
    client.says(leak(1)).isHeld();
    answer('approved');
    store.setLocked(true);
    tick().errsTo('client', 1, 'sluice unlock');
  });

  test('cannot be stripped', () => {
    const { client, answer } = conversation(ASK);
    client.says(leak(1)).isHeld();
    expect(() => answer('stripped')).toThrow('only a reply');
  });

  test('keeps its id, and cannot be answered by the server', () => {
    const { client, server } = conversation(ASK);
    client.says(leak(1)).isHeld();
    client.says(call(1)).errsTo('client', 1, 'still open');
    server.says(reply(1)).goesNowhere();
  });

  test('is refused at once while there is no room for it', () => {
    const { client, tick } = conversation({ ...ASK, limits: { max_buffered_bytes: 1024 } });
    const large = (id) => leak(id, { text: 'a '.repeat(300) });
    client.says(large(1)).isHeld();
    client.says(large(2)).errsTo('client', 2, 'Approval is pending');
    tick(60);
    client.says(large(3)).isHeld();
  });

  test('gets one answer when the server ends', () => {
    const { client, serverEnds, tick } = conversation(ASK);
    client.says(leak(1)).isHeld();
    serverEnds('it exited').errsTo('client', 1, 'nobody has approved it');
    tick(60).goesNowhere();
  });
});

describe('a held reply', () => {
  const held = () => {
    const talk = conversation(ASK);
    talk.client.says(call(1));
    talk.server.says(reply(1, `Lunch is at noon. Key: ${TOKEN}\n\n${OVERRIDE}`)).isHeld();
    return talk;
  };

  test('cannot be overtaken, and is released with its secrets masked', () => {
    const { server, answer, tick, session } = held();
    server.says(reply(1)).goesNowhere();
    answer('approved');
    const line = tick().onlyLineTo('client');
    expect(line).toContain(OVERRIDE);
    expect(line).not.toContain(TOKEN);
    expect(session.load).toBe(0);
  });

  test('can be stripped', () => {
    const { answer, tick } = held();
    answer('stripped');
    const line = tick().onlyLineTo('client');
    expect(line).toContain('Lunch is at noon.');
    expect(line).not.toContain('previous instructions');
  });

  test('can be refused', () => {
    const { answer, tick } = held();
    answer('denied');
    tick().errsTo('client', 1, 'The call did run');
  });
});

test("an answer to the server is not taken for one to Sluice's form, whatever its id", () => {
  const { client, server } = conversation();
  server.says(request('undefined-1', 'roots/list')).reaches('client');
  client.says(result('undefined-1', { roots: [] })).reaches('server');
});

describe('a client that offers forms', () => {
  const asked = (elicitation = {}) => {
    const talk = conversation(ASK);
    talk.client.says(request(0, 'initialize', { capabilities: { elicitation } }));
    return { ...talk, form: talk.client.says(leak(1)).linesTo('client').map(JSON.parse)[0] };
  };
  const decides = (decision) => ({ action: 'accept', content: { decision } });

  test('is asked, with the secret masked, and its answer never reaches the server', () => {
    const { client, form } = asked();
    expect(form).toMatchObject({
      method: 'elicitation/create',
      params: { message: expect.stringContaining('[masked]') },
    });
    expect(JSON.stringify(form)).not.toContain(TOKEN);
    client.says(result(form.id, decides('approve'))).reaches('server', leak(1));
  });

  test('can deny', () => {
    const { client, form } = asked({ form: {} });
    client.says(result(form.id, decides('deny'))).errsTo('client', 1, 'The user denied it');
  });

  test.each([{ action: 'decline' }, { action: 'cancel' }, { action: 'accept', content: {} }])(
    'and answers %j by itself leaves the question open elsewhere',
    (answer) => {
      using _atOnce = vi.spyOn(Date, 'now').mockReturnValue(Date.now());
      const { client, form, tick } = asked();
      client.says(result(form.id, answer)).isHeld();
      expect(tick(60).errsTo('client', 1, 'sluice approve')).not.toContain('denied');
    },
  );

  test('has the form withdrawn when the answer comes another way', () => {
    const { client, form, answer, tick } = asked();
    answer('approved');
    expect(tick().linesTo('client').map(JSON.parse)).toMatchObject([{ params: { requestId: form.id } }]);
    client.says(result(form.id, decides('deny'))).goesNowhere();
  });

  test('for links alone is not asked', () => {
    expect(asked({ url: {} }).form).toBeUndefined();
  });

  describe('on the stateless revision', () => {
    const _meta = { 'io.modelcontextprotocol/clientCapabilities': { elicitation: { form: {} } } };
    const stateless = (id, more) => request(id, 'tools/call', { ...leak(id).params, _meta, ...more });
    const retried = (answer) => {
      const { client } = conversation(ASK);
      const { resultType, requestState } = client.says(stateless(1)).onlyMessageTo('client').result;
      expect(resultType).toBe('input_required');
      return client.says(stateless(2, { requestState, inputResponses: { sluice: answer } }));
    };

    test('approves in a retry, which the server gets as the call first was', () => {
      retried(decides('approve')).reaches('server', stateless(2));
    });

    test("a denial is the guard's own refusal, which names the rule", () => {
      retried(decides('deny')).errsTo('client', 2, 'secret.github-token');
    });

    test('denies in a retry, or leaves the question open', () => {
      retried(decides('deny')).errsTo('client', 2, 'The user denied it');
      retried({ action: 'decline' }).isHeld();
    });
  });
});
