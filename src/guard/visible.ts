const HIDDEN = /[\p{Cc}\p{Cf}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]/gu;

/** Outside text with its control, direction and invisible characters written out as JSON escapes. */
export function visible(text: string): string {
  return text.replace(HIDDEN, (character) =>
    character === '\n'
      ? '\\n'
      : character.replace(/./gs, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`),
  );
}
