import { isUtf8 } from 'node:buffer';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readCodePoint, writeCodePoint } from '../../src/json/text.ts';
import { runs } from '../support/runs.ts';

describe('UTF-8 by hand', () => {
  it.each([0x41, 0x7f, 0x80, 0x7ff, 0x800, 0xd800, 0xffff, 0x10000, 0x10ffff])('writes %i as Buffer does', (code) => {
    const bytes = Buffer.alloc(4);
    expect(bytes.subarray(0, writeCodePoint(bytes, 0, code))).toEqual(Buffer.from(String.fromCodePoint(code)));
  });

  it('reads a character only where Node sees a valid one', () => {
    const lead = fc.constantFrom(0x41, 0x80, 0xc0, 0xc2, 0xdf, 0xe0, 0xed, 0xef, 0xf0, 0xf4, 0xf5);
    const rest = fc.array(fc.constantFrom(0x41, 0x80, 0x8f, 0x90, 0x9f, 0xa0, 0xbf, 0xc2), { maxLength: 3 });
    fc.assert(
      fc.property(lead, rest, (first, others) => {
        const bytes = Buffer.from([first, ...others]);
        const valid = [1, 2, 3, 4].some((length) => isUtf8(bytes.subarray(0, length)));
        expect(readCodePoint(bytes, 0)).toBe(valid ? bytes.toString().codePointAt(0) : -1);
      }),
      runs(2000),
    );
  });
});
