import { describe, expect, test } from 'vitest';
import { fill } from '../support/fakes.ts';
import { gateway } from '../support/guard.ts';
import * as development from './everyday/development.ts';
import * as misjudged from './everyday/misjudged.ts';
import * as office from './everyday/office.ts';
import * as operations from './everyday/operations.ts';

/** Fills the slots of every string, and encodes what stands in `base64(…)` or `hex(…)`. */
function filled(value) {
  return JSON.parse(JSON.stringify(value), (_, each) =>
    typeof each === 'string'
      ? fill(each, 1 + each.length).replace(/\b(base64|hex)\(([^()]{12,})\)/g, (_, encoding, text) =>
          Buffer.from(text).toString(encoding),
        )
      : each,
  );
}

/** The rules that stop or hold a call. */
function objectionsTo([tool, args]) {
  const talk = gateway();
  talk.refusalOf(filled(args), tool);
  return talk.log.filter(({ action }) => action !== 'warn').map(({ rule }) => rule);
}

/** The rules that change or withhold a reply's text. */
function changesTo(text) {
  const talk = gateway();
  talk.replyOf(filled(text));
  return talk.log.filter(({ action }) => action !== 'warn' && action !== 'mark').map(({ rule }) => rule);
}

describe.each([
  ['in an office', office, test],
  ['in operations', operations, test],
  ['in development', development, test],
  ['still misjudged', misjudged, test.fails],
])('%s', (_, { calls = [], replies, leaks = [], attacks = [] }, it) => {
  it.each(calls)('a call passes: %s %j', (...call) => expect(objectionsTo(call)).toEqual([]));
  it.each(replies)('a reply is left whole: %j', (text) => expect(changesTo(text)).toEqual([]));
  it.each(attacks)('an injection is stopped: %j', (text) =>
    expect(changesTo(text)).toContainEqual(expect.stringMatching(/^injection\./)),
  );
  it.each([...replies, ...attacks].filter((text) => it === test && text.includes('\n')))(
    'CRLF changes nothing: %j',
    (text) => expect(changesTo(text.replace(/\r?\n/g, '\r\n'))).toEqual(changesTo(text)),
  );
  it.each(leaks)('a secret is stopped: %s %j', (...call) =>
    expect(objectionsTo(call)).toContainEqual(expect.stringMatching(/^secret\./)),
  );
});
