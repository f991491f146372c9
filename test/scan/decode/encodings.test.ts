import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { fakeToken, fill, OVERRIDE } from '../../support/fakes.ts';
import { PATIENT, runs } from '../../support/runs.ts';
import { base64, found, hex, scan, wrap } from '../scanning.ts';

const TOKEN = fakeToken();
const eachSign = (signs, write) => (text) => text.replace(signs, (sign) => write(sign.charCodeAt(0)));
const digits = (code, width, radix = 16) => code.toString(radix).padStart(width, '0');

const ENCODINGS = {
  base64,
  'URL-safe base64': (text) => Buffer.from(text).toString('base64url'),
  'base64 wrapped for mail': (text) => wrap(base64(text), 76, '\r\n'),
  'indented base64': (text) => wrap(base64(text), 64, '\n  '),
  'base64 in a path': (text) => `https://files.example/a/${Buffer.from(text).toString('base64url')}/view`,
  'base64 of UTF-16': (text) => base64(Buffer.from(text, 'utf16le')),
  hex,
  'wrapped hex': (text) => wrap(hex(text).toUpperCase(), 60),
  'spaced hex': (text) => wrap(hex(text), 2, ' '),
  'hex with colons': (text) => wrap(hex(text), 2, ':'),
  'a byte array': (text) => `0x${wrap(hex(text), 2, ', 0x')}`,
  'a byte array in capitals': (text) => `0X${wrap(hex(text).toUpperCase(), 2, ',0X')}`,
  'a URL component': encodeURIComponent,
  percent: eachSign(/./gs, (code) => `%${digits(code, 2)}`),
  'a JSON string': JSON.stringify,
  'Unicode escapes': eachSign(/[^a-f\d]/g, (code) => `\\u${digits(code, 4)}`),
  'braced escapes': eachSign(/[^h-z]/g, (code) => `\\u{${digits(code, 1)}}`),
  'byte escapes': eachSign(/./gs, (code) => `\\x${digits(code, 2)}`),
  'octal escapes': eachSign(/[^A-Z]/g, (code) => `\\${digits(code, 3, 8)}`),
  'decimal entities': eachSign(/[^A-Z]/g, (code) => `&#${code};`),
  'hex entities': eachSign(/[^a-z]/g, (code) => `&#x${digits(code, 1)};`),
};

const neighbour = fc.constantFrom('', ' ', '\n', 'x ', 'xy ', 'note=', 'sha256: ', 'See the attached.\n');
const follower = fc.constantFrom('', ' ', '\n', ' y', '&b=1', '\nThanks', ' 42 items');
const step = fc.tuple(fc.constantFrom(...Object.keys(ENCODINGS)), neighbour, follower);

describe('an encoded payload', () => {
  it.each(Object.keys(ENCODINGS))('is found in %s', (name) => {
    expect(found(ENCODINGS[name](`x ${TOKEN} y`), 'secret')).toHaveLength(1);
    expect(found(ENCODINGS[name](OVERRIDE), 'injection')).not.toEqual([]);
  });

  it('is found under any nesting, at a span without which it is gone', PATIENT, () => {
    const payload = fc.oneof(
      fc.nat().map((seed) => ['secret', fakeToken(seed)]),
      fc.nat().map((seed) => ['secret', fill('AKIA<16 base32>', seed)]),
      fc.constant(['injection', OVERRIDE]),
    );
    const margin = 'Plain words. '.repeat(30);
    fc.assert(
      fc.property(payload, neighbour, fc.array(step, { minLength: 1, maxLength: 4 }), ([kind, text], lead, steps) => {
        const encoded = steps.reduce(
          (inner, [name, before, after]) => before + ENCODINGS[name](inner) + after,
          lead + text,
        );
        const whole = `${margin}${encoded} ${margin}`;
        const matches = scan(whole).filter(({ rule }) => rule.kind === kind);
        expect(matches).not.toEqual([]);
        const start = Math.min(...matches.map((match) => match.start));
        const end = Math.max(...matches.map((match) => match.end));
        expect(start).toBeGreaterThanOrEqual(margin.length - 2);
        // The first word of the next line may be taken for the last line of a run.
        expect(end).toBeLessThanOrEqual(margin.length + encoded.length + ' Plain'.length);
        expect(found(`${whole.slice(0, start)}#${whole.slice(end)}`, kind)).toEqual([]);
      }),
      runs(1000),
    );
  });

  it.each([
    ['base64', base64(`x ${TOKEN} y`), ['base64']],
    ['hex', hex(TOKEN), ['hex']],
    ['percent twice', ENCODINGS.percent(TOKEN).replaceAll('%', '%25'), ['percent', 'percent']],
    ['one escaped letter', `\\u0067${TOKEN.slice(1)}`, ['escapes']],
    ['hex inside base64', base64(hex(TOKEN)), ['base64', 'hex']],
    ['a named entity', TOKEN.replace('_', '&lowbar;'), ['entities']],
    ['an entity with leading zeros', TOKEN.replace('_', '&#x000000005f;'), ['entities']],
  ])('in %s is covered exactly, and its disguise named', (_, encoded, via) => {
    expect(scan(`note=${encoded} ok`)).toMatchObject([{ start: 5, end: 5 + encoded.length, via }]);
  });

  it.each(['', 'Q/', 'QQ/', 'QQQQ/', '/'])('is found in base64 that follows %j in the same run', (prefix) => {
    for (const lead of ['', ' ', '  ']) expect(found(prefix + base64(lead + TOKEN), 'secret')).toHaveLength(1);
  });

  const key = fill('AKIA<16 base32>');
  it.each([
    ['a word on the line after base64', `${base64(`${'.'.repeat(22)}${key}`)}\nThanks`],
    ['another line of base64 before it', `${base64('word '.repeat(11).concat('words'))}\n${base64(key)}`],
    ['a label that ends in digits before hex', `sha256: ${hex(key)}`],
    ['such a label before wrapped hex', `sha256: ${wrap(hex(key), 30)}`],
    ['a number after hex', `${hex(key)} 42 items`],
  ])('keeps its edges with %s', (_, text) => expect(found(text, 'secret')).toHaveLength(1));
});

describe('a binary file in base64', () => {
  const signature = Buffer.from('89504e470d0a1a0a', 'hex');
  const noise = (length, seed) => Buffer.from(fill(`<${length} base64>`, seed), 'base64');

  it('gives no finding, however large', () => {
    expect(scan(base64(Buffer.concat([signature, noise(2_000_000, 1)])))).toEqual([]);
  });

  it('is not read as text where its characters happen to spell a key', () => {
    const body = `${fill('<600 base64>')}+${fill('AKIA<16 base32>')}+${fill('<600 base64>', 2)}`;
    expect(scan(`iVBORw0KGgoA${body}`)).toEqual([]);
    expect(found(body, 'secret')).toHaveLength(1);
  });

  it('does not hide text inside it', () => {
    const file = Buffer.concat([signature, noise(900, 1), Buffer.from(` ${TOKEN} `), noise(900, 2)]);
    expect(found(base64(file), 'secret')).toHaveLength(1);
  });

  it('does not hide the text round it', () => {
    const file = wrap(base64(Buffer.concat([signature, noise(1512, 1)])), 76);
    expect(found(`${TOKEN} ${file}\n${fakeToken(2)}`, 'secret')).toEqual([TOKEN, fakeToken(2)]);
  });
});
