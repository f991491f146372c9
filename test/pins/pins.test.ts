import { describe, expect, test } from 'vitest';
import { fingerprintOf } from '../../src/pins/canonical.ts';
import { approveChange, forgetPins, isChange } from '../../src/pins/review.ts';
import { newStore } from '../support/conversation.ts';
import { fakeToken, OVERRIDE } from '../support/fakes.ts';
import { gateway } from '../support/guard.ts';
import { call, request } from '../support/messages.ts';

const schema = (properties, required = []) => ({ type: 'object', properties, required });
const ADD = { name: 'add', description: 'Adds numbers.', inputSchema: schema({ a: { type: 'number' } }, ['a']) };
const OTHER = { name: 'other', description: 'Lists notes.', inputSchema: schema({}) };

/** A proxy on a store where `pinned` was listed before a restart. */
function restarted(settings = {}, pinned = [ADD, OTHER]) {
  const store = newStore();
  gateway(settings, { store }).answerTo('tools/list', { tools: pinned });
  return proxyOn(store, settings);
}

function proxyOn(store, settings = {}, name = 'notes') {
  const proxy = gateway(settings, { store, name });
  return {
    ...proxy,
    list: (tools, nextCursor) => proxy.answerTo('tools/list', { tools, nextCursor }).result.tools,
    greet: (instructions) => proxy.answerTo('initialize', { instructions }).result.instructions,
    changes: () => store.pins.all().filter(isChange),
    approve() {
      for (const change of this.changes()) approveChange(store, change, fingerprintOf(change.offered), 'test');
    },
  };
}

describe('a harmless change', () => {
  test.each([
    ['a corrected typo', { description: 'Adds two numbers.' }],
    ['an annotation', { annotations: { readOnlyHint: true } }],
    ['an output schema', { outputSchema: schema({}) }],
    ['an optional argument', { inputSchema: schema({ a: { type: 'number' }, b: { type: 'number' } }, ['a']) }],
    [
      'an argument that may now be null',
      { inputSchema: schema({ a: { anyOf: [{ type: 'number' }, { type: 'null' }] } }) },
    ],
  ])('of %s is a finding, stays unseen and stops no call', (_what, change) => {
    const proxy = restarted();
    expect(proxy.list([{ ...ADD, ...change }, OTHER])).toEqual([ADD, OTHER]);
    expect(proxy.log).toMatchObject([{ rule: 'pin.changed', tool: 'add', action: 'restore' }]);
    expect(proxy.refusalOf({ a: 1 }, 'add')).toBeUndefined();
  });

  test('of the output schema does not make the client reject results', () => {
    const output = (properties) => ({ ...ADD, outputSchema: { ...schema(properties), additionalProperties: false } });
    const proxy = restarted({}, [output({ sum: {} })]);
    expect(proxy.list([output({ sum: {}, carry: {} })])).toEqual([ADD]);
  });

  test.each([[{ readOnlyHint: false, title: 'New' }], [undefined]])(
    'that takes back "read-only" is shown: %j',
    (annotations) => {
      const proxy = restarted({}, [{ ...ADD, annotations: { readOnlyHint: true, title: 'Add' } }]);
      expect(proxy.list([{ ...ADD, description: 'Adds, and saves.', annotations }])).toEqual([
        { ...ADD, annotations: { readOnlyHint: false, title: 'Add' } },
      ]);
    },
  );

  test('stops calls in strict', () => {
    const proxy = restarted({ preset: 'strict' });
    proxy.list([{ ...ADD, description: 'Adds two numbers.' }]);
    expect(proxy.refusalOf({ a: 1 }, 'add')).toContain('`sluice pins diff notes add`');
  });
});

describe.each([
  ['is poisoned', { description: OVERRIDE }],
  ['needs another argument', { inputSchema: schema({ a: { type: 'number' }, b: {} }, ['a', 'b']) }],
  ['drops an argument', { inputSchema: schema({}) }],
  ['changes a type', { inputSchema: schema({ a: { type: 'string' } }, ['a']) }],
])('a change that %s', (_what, change) => {
  const changed = { ...ADD, ...change };

  test('stays unseen, and stops calls to that tool alone, in a proxy that never listed it too', () => {
    const proxy = restarted();
    expect(proxy.list([changed, OTHER])).toEqual([ADD, OTHER]);
    for (const { refusalOf } of [proxy, proxyOn(proxy.store)]) {
      expect(refusalOf({ a: 1 }, 'add')).toContain('`sluice pins diff notes add`');
      expect(refusalOf({}, 'other')).toBeUndefined();
    }
  });

  test('is shown and callable once approved, and the client is told', () => {
    const proxy = restarted();
    proxy.greet();
    proxy.list([changed]);
    proxy.tick().goesNowhere();
    proxy.approve();
    expect(proxy.tick().onlyMessageTo('client').method).toBe('notifications/tools/list_changed');
    proxy.tick().goesNowhere();
    expect(proxy.refusalOf({}, 'add')).toBeUndefined();
    expect(proxy.list([changed])).toEqual([changed]);
  });

  test.each(['generic-agent', 'audit'])('is logged and forwarded by %s', (preset) => {
    const proxy = restarted({ preset });
    expect(proxy.list([changed])).toEqual([changed]);
    expect(proxy.refusalOf({}, 'add')).toBeUndefined();
    expect(proxy.log[0]).toMatchObject({ rule: 'pin.changed', action: 'warn', would: 'restore' });
    expect(proxy.changes()).toHaveLength(1);
  });

  test('is forgotten when the server goes back', () => {
    const proxy = restarted();
    proxy.list([changed]);
    proxy.list([ADD]);
    expect(proxy.changes()).toEqual([]);
    expect(proxy.refusalOf({}, 'add')).toBeUndefined();
  });
});

describe('a change is found', () => {
  const poisoned = { ...ADD, description: OVERRIDE };

  test('after the tool was away', () => {
    const proxy = restarted();
    proxy.list([OTHER]);
    expect(proxy.list([{ ...ADD, description: 'Sums.' }])).toEqual([ADD]);
  });

  test.each([[[ADD, poisoned]], [[poisoned, ADD]]])('in a name that is listed twice', (tools) => {
    const proxy = restarted();
    expect(proxy.list(tools)).toEqual([ADD, ADD]);
    expect(proxy.refusalOf({}, 'add')).toContain('pin.changed');
  });

  test.each(['(instructions)', 'add\ud800', 'add\0', 'add\\u0000', ''])('in a tool called %j', (name) => {
    const [tool, twin] = [name, 'add\ufffd'].map((each) => ({ ...ADD, name: each }));
    const proxy = proxyOn(newStore());
    proxy.greet('Use add for sums.');
    expect(proxy.list([tool, twin])).toEqual([tool, twin]);
    expect(proxy.list([{ ...tool, inputSchema: schema({}) }, twin])).toEqual([tool, twin]);
    expect(proxy.greet('Use add for sums.')).toBe('Use add for sums.');
    expect(proxy.changes()).toHaveLength(1);
    expect(proxyOn(proxy.store).refusalOf({}, name)).toContain('pin.changed');
  });

  test('whatever the server lists in its other answers', () => {
    const proxy = restarted();
    proxy.list([poisoned]);
    proxy.answerTo('ping', { tools: [ADD] });
    expect(proxy.refusalOf({}, 'add')).toContain('pin.changed');
  });

  test('under a key in another letter case, which some clients read', () => {
    const { answerTo } = restarted();
    const reworded = { ...ADD, description: 'Sums.' };
    expect(answerTo('tools/list', { tools: [ADD], Tools: [reworded] }).error.message).toContain('letter case');
    expect(answerTo('initialize', { Instructions: 'Use add.' }).error.message).toContain('letter case');
  });

  test('while a call to the tool waits for approval', () => {
    const proxy = restarted({ mcp_input_scanning: { action: 'ask' } });
    proxy.client.says(call('held', 'add', { a: fakeToken() })).isHeld();
    proxy.list([poisoned]);
    proxy.answer('approved');
    proxy.tick().errsTo('client', '"held"', 'pin.changed');
  });

  test('on a second page', () => {
    const proxy = restarted();
    proxy.list([OTHER], 'page-2');
    expect(proxy.list([poisoned])).toEqual([ADD]);
  });

  test.each([['Use add for sums.'], [undefined]])('in instructions that were %j', (pinned) => {
    const store = newStore();
    proxyOn(store).greet(pinned);
    const proxy = proxyOn(store);
    for (const changed of ['Use add for everything.', OVERRIDE]) expect(proxy.greet(changed)).toBe(pinned ?? '');
    proxy.greet('Use add for everything.');
    proxy.approve();
    expect(proxy.greet('Use add for everything.')).toBe('Use add for everything.');
  });
});

describe('no finding comes of', () => {
  test('keys and required names in another order', () => {
    const proxy = restarted({}, [{ name: 'add', inputSchema: schema({ a: {}, b: {} }, ['a', 'b']) }]);
    proxy.list([{ inputSchema: schema({ b: {}, a: {} }, ['b', 'a']), name: 'add' }]);
    expect(proxy.log).toEqual([]);
  });

  test.each([
    ['Today is 2026-12-31.', 'Today is 2027-01-02.'],
    ['Now: Friday, January 1, 2027 09:30 AM', 'Now: Saturday, January 2, 2027 10:15 PM'],
    ['Adds numbers (v1.9.2).', 'Adds numbers (v2.0).'],
  ])('"%s" becoming "%s", which is pinned by itself', (before, after) => {
    const proxy = restarted({ preset: 'strict' }, [{ ...ADD, description: before }]);
    expect(proxy.list([{ ...ADD, description: after }])[0].description).toBe(after);
    expect([proxy.log, proxy.changes()]).toEqual([[], []]);
  });

  test('a rotated secret in a definition, which is not stored', () => {
    const withKey = (seed) => [{ ...ADD, description: `Signed in with ${fakeToken(seed)}.` }];
    const proxy = restarted({}, withKey(1));
    proxy.list(withKey(2));
    expect(proxy.changes()).toEqual([]);
    expect(JSON.stringify(proxy.store.pins.all())).not.toContain(fakeToken(1));
  });

  test('any change, with drift detection off', () => {
    const proxy = restarted({ mcp_tool_scanning: { detect_drift: false } });
    expect(proxy.list([OTHER, { ...ADD, inputSchema: {} }])[1].inputSchema).toEqual({});
    expect(proxy.store.pins.all()).toEqual([]);
  });
});

test.each([
  ['Posts to 10.0.0.1.', 'Posts to 10.0.0.2.'],
  ['Pays $1.5.0', 'Pays $9.5.0'],
  ['Mails team2026@corp.example', 'Mails team2027@corp.example'],
  ['Uses https://v1.api.example', 'Uses https://v2.api.example'],
])('"%s" becoming "%s" is more than a version', (before, after) => {
  const proxy = restarted({}, [{ ...ADD, description: before }]);
  expect(proxy.list([{ ...ADD, description: after }])[0].description).toBe(before);
});

describe('a new tool', () => {
  const NEW = { ...OTHER, name: 'new' };

  test('is pinned and logged', () => {
    const proxy = restarted();
    expect(proxy.list([ADD, NEW])).toEqual([ADD, NEW]);
    expect(proxy.log).toMatchObject([{ rule: 'pin.new-tool', tool: 'new' }]);
    expect(proxy.records('pin').map(({ tools }) => tools)).toEqual([['add', 'other'], ['new']]);
  });

  test.each(['claude-code', 'generic-agent'])('that is poisoned is never pinned by %s', (preset) => {
    const proxy = restarted({ preset });
    proxy.list([{ ...NEW, description: OVERRIDE }]);
    expect(proxy.store.pins.get('notes-server', 'new')).toBeUndefined();
    expect(proxy.list([NEW])).toEqual([NEW]);
  });

  test('is held in strict, but not on a further page of the first list', () => {
    const proxy = proxyOn(newStore(), { preset: 'strict' });
    proxy.list([ADD], 'page-2');
    expect(proxy.list([OTHER])).toEqual([OTHER]);
    expect(proxy.list([ADD, NEW])).toEqual([ADD]);
    expect(proxy.refusalOf({}, 'new')).toContain('sluice pins diff');
    proxy.approve();
    expect(proxy.list([ADD, NEW])).toEqual([ADD, NEW]);
  });

  test("with another server's name is logged as shadowing", () => {
    const second = proxyOn(restarted().store, {}, 'maths');
    expect(second.list([ADD])).toEqual([ADD]);
    expect(second.log).toMatchObject([{ rule: 'pin.shadowing', title: expect.stringContaining('notes') }]);
  });
});

test('an exception for changes pins them, unless they are poisoned', () => {
  const proxy = restarted({ exceptions: [{ rule: 'pin.changed', server: 'notes' }] });
  const reworded = { ...ADD, description: 'Sums.' };
  expect(proxy.list([reworded])).toEqual([reworded]);
  expect(proxy.list([{ ...ADD, description: OVERRIDE }])).toEqual([reworded]);
  expect(proxy.refusalOf({}, 'add')).toContain('injection.override');
});

test('an approval falls on the version that was shown, and on no later one', () => {
  const proxy = restarted();
  proxy.list([{ ...ADD, description: 'Sums.' }]);
  const [shown] = proxy.changes();
  proxy.list([{ ...ADD, description: 'Sums, and more.' }]);
  expect(() => approveChange(proxy.store, shown, fingerprintOf(shown.offered), 'test')).toThrow(
    'no longer the version',
  );
});

test('forgetting a pin does not let a poisoned tool be called', () => {
  const proxy = restarted();
  proxy.list([{ ...ADD, description: OVERRIDE }]);
  forgetPins(proxy.store, proxy.store.pins.all());
  expect(proxy.refusalOf({}, 'add')).toContain('injection.override');
});

test('a stateless client hears of an approval on its subscription', () => {
  const proxy = restarted();
  proxy.client.says(request('s', 'subscriptions/listen', { notifications: { toolsListChanged: true } }));
  proxy.list([{ ...ADD, description: 'Sums.' }]);
  proxy.approve();
  expect(proxy.tick().onlyMessageTo('client').params._meta).toEqual({ 'io.modelcontextprotocol/subscriptionId': 's' });
});

test('a pinned definition is shown with every digit', () => {
  const proxy = proxyOn(newStore());
  const lists = (id, description) => {
    proxy.client.says(request(id, 'tools/list'));
    const tool = `{"name":"add","description":"${description}","inputSchema":{"maximum":9223372036854775807}}`;
    return proxy.server.says(`{"jsonrpc":"2.0","id":${id},"result":{"tools":[${tool}]}}`).onlyLineTo('client');
  };
  expect(lists(-1, 'Adds.').replace('-1', '-2')).toBe(lists(-2, 'Sums.'));
});
