import { NOTHING } from './escape-sequences.ts';

/** What a character beyond ASCII may be hiding. */
export const ORDINARY = 1;
/** A letter or sign of some real script, which passes for ASCII only beside ASCII text. */
export const LOOK_ALIKE = 2;
/** Invisible, or ASCII in another dress: always read as what it stands for. */
export const DISGUISED = 4;

// Each ASCII character, and what passes for it although Unicode does not decompose to it.
const CONFUSABLE: Record<string, string> = {
  a: 'аαɑᴀ',
  b: 'ƅЬьʙ',
  c: 'сϲᴄⲥ',
  d: 'ԁđɗᴅ',
  e: 'еεҽєᴇ',
  f: 'ƒꜰ',
  g: 'ɡցɢǥ',
  h: 'һհħʜ',
  i: 'іιıɩɪ',
  j: 'јϳȷᴊ',
  k: 'кκᴋ',
  l: 'ӏłǀʟ',
  m: 'мᴍ',
  n: 'пηոɴ',
  o: 'оοօøσᴏⲟ',
  p: 'рρᴘⲣ',
  q: 'ԛզǫ',
  r: 'гʀⲅ',
  s: 'ѕꜱ',
  t: 'тτŧᴛ',
  u: 'υսᴜ',
  v: 'νѵᴠ',
  w: 'ԝѡωɯᴡ',
  x: 'хχ×',
  y: 'уγүʏ',
  z: 'ᴢƶ',
  A: 'АΑᎪ',
  B: 'ВΒᏴ',
  C: 'СϹᏟ',
  D: 'ĐᎠ',
  E: 'ЕΕᎬ',
  F: 'Ϝ',
  G: 'ԌᏀ',
  H: 'НΗᎻ',
  I: 'ІΙӀ',
  J: 'ЈᎫ',
  K: 'КΚᏦ',
  L: 'ŁᏞ',
  M: 'МΜᎷ',
  N: 'Ν',
  O: 'ОΟՕØ',
  P: 'РΡᏢ',
  Q: 'Ԛ',
  R: 'Ꭱ',
  S: 'ЅՏᏚ',
  T: 'ТΤᎢ',
  U: 'Ս',
  V: 'ѴᏙ',
  W: 'ԜᎳ',
  X: 'ХΧ',
  Y: 'УΥҮ',
  Z: 'ΖᏃ',
  '-': '‐‑‒–−',
  '/': '⁄∕',
  ':': '꞉∶',
};
const asciiOf = (character: string) => Object.keys(CONFUSABLE).find((ascii) => CONFUSABLE[ascii].includes(character));

// In a function, since V8 takes half a millisecond to make this pattern.
const isInvisible = (character: string) =>
  /[\p{Default_Ignorable_Code_Point}\p{Cf}\p{Cc}\u2800\ufffd]|(?=\p{Script=Inherited})\p{M}/u.test(character);
const TAGS = 0xe0000;
// Circled, squared and regional-indicator capitals that have no decomposition.
const BOXED_ALPHABETS = [0x1f150, 0x1f170, 0x1f1e6];

const kinds = new Uint8Array(0x110000);
const readings = new Map<number, Uint8Array>();

/** Worked out for one code point at a time and kept, since `normalize` on a whole text is quadratic on marks. */
export function kindOf(code: number): number {
  return kinds[code] || classify(code);
}

/** The ASCII that a character of a kind other than ordinary is read as. */
export function readingOf(code: number): Uint8Array {
  return readings.get(code) ?? NOTHING;
}

function classify(code: number): number {
  const [kind, reading] = read(code);
  if (reading) readings.set(code, Buffer.from(reading));
  kinds[code] = kind;
  return kind;
}

function read(code: number): [kind: number, reading?: string] {
  const character = String.fromCodePoint(code);
  if (code >= TAGS + 0x20 && code < TAGS + 0x7f) return [DISGUISED, String.fromCharCode(code - TAGS)];
  if (/[\x85\p{Zl}\p{Zp}]/u.test(character)) return [DISGUISED, '\n'];
  if (/\p{Zs}/u.test(character)) return [DISGUISED, ' '];
  if (isInvisible(character)) return [DISGUISED];
  // A mark of one script, such as a Devanagari vowel sign, is that script's text, and noise only in an ASCII word.
  if (/\p{M}/u.test(character)) return [LOOK_ALIKE];
  const boxed = BOXED_ALPHABETS.find((first) => code >= first && code < first + 26);
  if (boxed) return [DISGUISED, String.fromCharCode(0x41 + code - boxed)];

  const parts = asciiOf(character) ? [character] : [...character.normalize('NFKD').replace(/\p{M}/gu, '')];
  const reading = parts.map((part) => asciiOf(part) ?? part).join('');
  if (!/^[!-~]+$/.test(reading) || character === '…') return [ORDINARY];
  // Wide, mathematical, circled and small-capital letters are no language's own.
  const styled =
    /^[a-z\d]+$/i.test(reading) && (code >= 0x2070 || /[\p{Lm}\u0250-\u02af\u1d00-\u1d25]/u.test(character));
  return [styled ? DISGUISED : LOOK_ALIKE, reading];
}
