import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { ROOT } from '../../src/json/document.ts';
import { documentOf, readJson } from '../../src/json/reader.ts';
import { PATIENT, runs } from '../support/runs.ts';
import { jsonSource } from './values.ts';

describe('a JSON document', () => {
  const document = readJson(
    Buffer.from('{"in": {"id": 1}, "\\u0069d" : 9007199254740993, "list": ["a", {"b": "c"}, [], null, true]}'),
  );
  const list = document.member(ROOT, 'list');

  it('finds a member by its unescaped name, at its own level, and keeps a number as written', () => {
    expect(document.raw(document.member(ROOT, 'id'))).toBe('9007199254740993');
    expect(document.member(ROOT, 'b')).toBeUndefined();
  });

  it('lists items with their types', () => {
    const types = document.items(list).map((item) => document.type(item));
    expect(types).toEqual(['string', 'object', 'array', 'null', 'boolean']);
  });

  it('lists string values at any depth, each with its key', () => {
    expect(document.strings(ROOT).map((node) => [document.keyOf(node), document.string(node)])).toEqual([
      [undefined, 'a'],
      ['b', 'c'],
    ]);
  });

  it('gives nothing for a node that is missing or of another type', () => {
    expect([document.member(list, 'a'), document.string(list), document.string(undefined)]).toEqual(
      Array(3).fill(undefined),
    );
    expect([document.keys(list), document.items(ROOT), document.strings(undefined)]).toEqual([[], [], []]);
  });

  it("ends a key's path with the key", () => {
    expect(documentOf([0, { a: 1 }]).path(3)).toEqual([1, 'a']);
  });

  it('gives each value a path that leads to it', PATIENT, () => {
    fc.assert(
      fc.property(jsonSource, (source) => {
        const read = readJson(Buffer.from(source));
        const parsed = JSON.parse(source);
        for (let node = ROOT; node < read.size; node++) {
          if (read.isKey(node)) continue;
          expect(read.path(node).reduce((value, step) => value[step], parsed)).toEqual(JSON.parse(read.raw(node)));
        }
      }),
      runs(400),
    );
  });
});
