import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { ROOT } from '../../src/json/document.ts';
import { readJson } from '../../src/json/reader.ts';
import { appendItem, applySplices, removeItems, replaceInString } from '../../src/json/splice.ts';
import { PATIENT, runs } from '../support/runs.ts';
import { jsonSource, stringSource } from './values.ts';

const spliced = (document, splices) => applySplices(document.source, splices).toString();

describe('splices', () => {
  it('apply in any order, and merge where they overlap', () => {
    const splices = [
      { start: 8, end: 9, text: 'C' },
      { start: 2, end: 5, text: 'B' },
      { start: 1, end: 3, text: 'A' },
    ];
    expect(applySplices(Buffer.from('0123456789'), splices).toString()).toBe('0A567C9');
  });

  it('replace the chosen characters of a string, however they were escaped', PATIENT, () => {
    fc.assert(
      fc.property(stringSource, fc.nat(12), fc.nat(12), (source, from, count) => {
        const document = readJson(Buffer.from(`[${source}, ${source}, 1e3]`));
        const characters = [...JSON.parse(source)];
        const offset = (index) => document.textStart(2) + Buffer.byteLength(characters.slice(0, index).join(''));
        const splice = { start: offset(from), end: offset(from + count), text: '"é\n' };
        const result = spliced(document, replaceInString(document, 2, [splice]));
        expect(JSON.parse(result)[1]).toBe(characters.toSpliced(from, count, splice.text).join(''));
        expect(result.startsWith(`[${source}, `) && result.endsWith(', 1e3]')).toBe(true);
      }),
      runs(600),
    );
  });

  it('remove any choice of items from an array', PATIENT, () => {
    fc.assert(
      fc.property(fc.array(fc.tuple(jsonSource, fc.boolean()), { maxLength: 5 }), (items) => {
        const document = readJson(Buffer.from(`[${items.map(([source]) => source).join()}]`));
        const unwanted = new Set(document.items(ROOT).filter((_, index) => items[index][1]));
        const kept = items.filter(([, removed]) => !removed).map(([source]) => JSON.parse(source));
        expect(JSON.parse(spliced(document, removeItems(document, ROOT, unwanted)))).toEqual(kept);
      }),
      runs(300),
    );
  });

  it.each([
    ['[ ]', '[ "new"]'],
    ['[1.0, []]', '[1.0, [],"new"]'],
  ])('append an item to %s', (source, expected) => {
    const document = readJson(Buffer.from(source));
    expect(spliced(document, [appendItem(document, ROOT, 'new')])).toBe(expected);
  });
});
