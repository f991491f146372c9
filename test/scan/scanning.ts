import { builtInRules } from '../../src/scan/rules.ts';
import { Scanner } from '../../src/scan/scanner.ts';

export const scanner = new Scanner(builtInRules());

export const scan = (text) => scanner.scan(Buffer.from(text), (rule) => rule.kind !== 'poisoning');

/** What each match of one kind covers in the text as it was given. */
export const found = (text, kind) =>
  scan(text)
    .filter(({ rule }) => rule.kind === kind)
    .map(({ start, end }) => Buffer.from(text).toString('utf8', start, end));

export const base64 = (text) => Buffer.from(text).toString('base64');
export const hex = (text) => Buffer.from(text).toString('hex');
export const wrap = (text, width, lineBreak = '\n') => text.match(new RegExp(`.{1,${width}}`, 'g')).join(lineBreak);
export const shifted = (text, by) => text.replace(/[!-~]/g, (sign) => String.fromCodePoint(sign.charCodeAt(0) + by));
export const inTags = (text) => shifted(text, 0xe0000).replaceAll(' ', '\u{e0020}');
