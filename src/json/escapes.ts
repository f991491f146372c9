/** What each one-letter escape stands for; 0 where JSON has none. */
export const SHORT_ESCAPES = new Uint8Array(256);
for (const letter of '"\\/bfnrt') SHORT_ESCAPES[letter.charCodeAt(0)] = JSON.parse(`"\\${letter}"`).charCodeAt(0);

const HEX_DIGITS = Int8Array.from({ length: 256 }, (_, byte) =>
  '0123456789abcdef'.indexOf(String.fromCharCode(byte).toLowerCase()),
);

/** The value of exactly `digits` hex digits, or -1. */
export function readHex(bytes: Uint8Array, at: number, digits: number): number {
  if (at + digits > bytes.length) return -1;
  let value = 0;
  for (let i = 0; i < digits; i++) {
    const digit = HEX_DIGITS[bytes[at + i]];
    if (digit < 0) return -1;
    value = value * 16 + digit;
  }
  return value;
}

/** The character of the `\uXXXX` at `at`, joined with the next one where they are a surrogate pair; or -1. */
export function readUnicodeEscape(bytes: Uint8Array, at: number): number {
  const high = readHex(bytes, at + 2, 4);
  if (high < 0xd800 || high > 0xdbff || bytes[at + 6] !== 0x5c || bytes[at + 7] !== 0x75) return high;
  const low = readHex(bytes, at + 8, 4);
  return low >= 0xdc00 && low <= 0xdfff ? 0x10000 + ((high - 0xd800) << 10) + (low - 0xdc00) : high;
}

export function unicodeEscapeLength(code: number): number {
  return code > 0xffff ? 12 : 6;
}

/** A text with each of its UTF-16 units written as an escape. */
export function unicodeEscaped(text: string): string {
  return text.replace(/./gs, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}
