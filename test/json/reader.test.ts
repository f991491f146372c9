import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { documentOf, JsonError, readJson } from '../../src/json/reader.ts';
import { PATIENT, runs } from '../support/runs.ts';
import { jsonSource } from './values.ts';

function faultOf(source, maxDepth) {
  try {
    readJson(Buffer.from(source), maxDepth);
    return 'none';
  } catch (error) {
    if (error instanceof JsonError) return error.fault;
    throw error;
  }
}

function parses(bytes) {
  try {
    JSON.parse(bytes.toString());
    return true;
  } catch {
    return false;
  }
}

function rebuild(document, node) {
  const type = document.type(node);
  if (type === 'array') return document.items(node).map((item) => rebuild(document, item));
  if (type !== 'object') return JSON.parse(document.raw(node));
  return Object.fromEntries(document.keys(node).map((key) => [document.string(key), rebuild(document, key + 1)]));
}

describe('the JSON reader', () => {
  it('reads the values that JSON.parse reads', PATIENT, () => {
    fc.assert(
      fc.property(jsonSource, (source) => {
        expect(rebuild(readJson(Buffer.from(source)), 0)).toEqual(JSON.parse(source));
      }),
      runs(1000),
    );
  });

  it('unescapes every key and string into its text', PATIENT, () => {
    fc.assert(
      fc.property(jsonSource, (source) => {
        const document = readJson(Buffer.from(source));
        for (let node = 0; node < document.size; node++) {
          const expected = document.string(node)?.toWellFormed().replaceAll('\x1e', '\x01').replaceAll('\x1f', '\x01');
          if (expected === undefined) continue;
          expect(document.text.toString('utf8', document.textStart(node), document.textEnd(node))).toBe(expected);
        }
      }),
      runs(1000),
    );
  });

  it('accepts damaged input only where JSON.parse does', PATIENT, () => {
    const byte = fc.oneof(fc.constantFrom(...Buffer.from('"\\{}[],:.-+0eEu \n')), fc.nat(255));
    const edits = fc.array(fc.tuple(fc.nat(), fc.nat(2), fc.array(byte, { maxLength: 2 })), { maxLength: 3 });
    const seen = new Set();
    fc.assert(
      fc.property(jsonSource, edits, (source, changes) => {
        const bytes = [...Buffer.from(source)];
        for (const [place, removed, added] of changes) bytes.splice(place % (bytes.length + 1), removed, ...added);
        const fault = faultOf(bytes);
        seen.add(fault);
        if (fault !== 'duplicate-key') expect(fault).toBe(parses(Buffer.from(bytes)) ? 'none' : 'malformed');
      }),
      runs(4000),
    );
    expect([...seen]).toEqual(expect.arrayContaining(['none', 'malformed']));
  });

  it.each([
    '',
    '01',
    '1.',
    '-',
    '+1',
    '1e',
    '[1,]',
    '{"a":1,}',
    '{a:1}',
    '"\\x41"',
    '"\\u12"',
    '"\t"',
    '"a',
    '\ufeff1',
    '1 1',
  ])('refuses %j as malformed', (source) => expect(faultOf(source)).toBe('malformed'));

  it('says where the input went wrong', () => {
    expect(() => readJson(Buffer.from('[1, ?]'))).toThrow('unexpected character at byte 4');
    expect(() => readJson(Buffer.from('[1, '))).toThrow('ends too early');
  });

  it('allows nesting up to the limit and no further', () => {
    const nested = (depth) => `${'[{"a":'.repeat(depth / 2)}0${'}]'.repeat(depth / 2)}`;
    expect(faultOf(nested(256))).toBe('none');
    expect(faultOf(`[${nested(256)}]`)).toBe('too-deep');
    expect(faultOf(nested(2000), 2000)).toBe('none');
    expect(faultOf('['.repeat(1e6))).toBe('too-deep');
  });

  it('marks the end of each key and value, and lets no content forge a mark', () => {
    expect(documentOf({ a: ['b\n\x1f\nc', 1] }).text.toString()).toBe('a\n\x1f\nb\n\x01\nc\n\x1e\n');
  });

  it('keeps one copy of a long string that is sent twice', () => {
    const long = 'line\n'.repeat(200);
    const document = documentOf([long, 'short', long, `${long}!`]);
    expect(document.textStart(3)).toBe(document.textStart(1));
    expect(document.text.toString().split(long)).toHaveLength(3);
  });
});

describe.each([0, 60])('duplicate keys among %i others', (count) => {
  const others = Array.from({ length: count }, (_, index) => `"key${index}":0,`).join('');
  // One character a byte, so that a case can hold bytes that are not UTF-8.
  const object = (first, second) => Buffer.from(`[{"${first}":1,${others}"${second}":2}]`, 'latin1');

  it.each([
    ['the same spelling', 'name', 'name'],
    ['nothing', '', ''],
    ['a Unicode escape', 'name', 'n\\u0061me'],
    ['a short escape', 'a/b', 'a\\/b'],
    ['two kinds of escape', '\\n', '\\u000A'],
    ['a surrogate pair', '\xf0\x9f\x98\x80', '\\ud83d\\uDE00'],
    ['a lone surrogate', '\\ud800', '\\uD800'],
    ['different invalid bytes', 'a\xff', 'a\xfe'],
    ['an invalid byte and its replacement', 'a\xff', 'a\\ufffd'],
    ['a long key', 'k'.repeat(600), 'k'.repeat(600)],
  ])('are refused when written with %s', (_, first, second) => {
    expect(faultOf(object(first, second))).toBe('duplicate-key');
  });

  it.each([
    ['path', 'Path'],
    ['Aa', 'BB'],
    ['\\u00e9', '\\u00e8'],
    ['\\u001e', '\\u001f'],
    ['\\ud800', '\\ud801'],
  ])('are not seen in %s and %s', (first, second) => expect(faultOf(object(first, second))).toBe('none'));
});
