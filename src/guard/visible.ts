import { unicodeEscaped } from '../json/escapes.ts';

const HIDDEN = /[\p{Cc}\p{Cf}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]/gu;

/** Outside text with its control, direction and invisible characters written out as JSON escapes. */
export function visible(text: string): string {
  return text.replace(HIDDEN, (character) => (character === '\n' ? '\\n' : unicodeEscaped(character)));
}
