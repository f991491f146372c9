import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { BASE64_CHARACTERS, HEX_CHARACTERS, PLAIN, Survey } from '../../../src/scan/decode/survey.ts';
import { PATIENT, runs } from '../../support/runs.ts';

const isPlain = (sign) => '\t\n\r\x1e\x1f'.includes(sign) || /(?![%&\\])[ -~]/.test(sign);
const isBase64 = (sign) => /[\w+/-]/.test(sign);
const isHex = (sign) => /[\da-fx :,\r\n-]/i.test(sign);

const stretch = fc.oneof(
  fc.string({ unit: fc.constantFrom(...'Qg7+/_-'), maxLength: 40, size: 'max' }),
  fc.string({ unit: fc.constantFrom(...'67aF :x\n'), maxLength: 40, size: 'max' }),
  fc.string({ unit: fc.constantFrom(...'abc'), maxLength: 30, size: 'max' }),
  fc.nat(255).map((byte) => String.fromCharCode(byte)),
);
const ranges = fc.tuple(fc.array(stretch), fc.nat(20), fc.nat(20)).map(([parts, head, tail]) => {
  const text = parts.join('');
  const from = Math.min(head, text.length);
  return { text, survey: new Survey(Buffer.from(text, 'latin1')), from, end: Math.max(from, text.length - tail) };
});

function plainSkip(text, isMember, from, end) {
  let at = from;
  while (at < end && isMember(text[at])) at++;
  return at;
}

describe('a survey', () => {
  it.each([
    ['plain', PLAIN, isPlain],
    ['base64', BASE64_CHARACTERS, isBase64],
    ['hex', HEX_CHARACTERS, isHex],
  ])('skips %s bytes as a plain loop does', PATIENT, (_, set, isMember) => {
    fc.assert(
      fc.property(ranges, ({ text, survey, from, end }) => {
        expect(survey.skip(set, from, end)).toBe(plainSkip(text, isMember, from, end));
      }),
      runs(1000),
    );
  });

  it.each([
    ['base64', BASE64_CHARACTERS, isBase64, /[A-Z]/],
    ['hex', HEX_CHARACTERS, isHex, /\d/],
  ])('finds the %s runs that a plain loop finds, but for dull ones', PATIENT, (_, set, isMember, telling) => {
    fc.assert(
      fc.property(ranges, ({ text, survey, from, end }) => {
        const all = [];
        for (let start = from; start < end; start = plainSkip(text, isMember, start, end) + 1) {
          all.push({ start, end: plainSkip(text, isMember, start, end) });
        }
        const long = all.filter((run) => run.end - run.start >= 15);
        const given = [];
        for (let run = survey.nextRun(set, from, end, 15); run; run = survey.nextRun(set, run.end, end, 15))
          given.push(run);
        expect(long).toEqual(expect.arrayContaining(given));
        // Only whole words are noted, so three bytes at each end of a run may go unseen.
        expect(given).toEqual(
          expect.arrayContaining(long.filter((run) => telling.test(text.slice(run.start + 3, run.end - 3)))),
        );
      }),
      runs(1000),
    );
  });
});
