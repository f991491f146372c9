import { applySplices, type Splice } from '../json/splice.ts';
import { spansOf } from '../json/text.ts';

const SHORTEST_HEAD = 16;

/** As much of a credential as makes a quotation of it. Gateways cut the keys that they refuse. */
export function headOf(credential: string): string {
  // The start of an address or a path is also that of others.
  const isPlace = /^(?:~?\/[\w.-]+\/|\w+:\/\/)/.test(credential);
  return isPlace ? credential : credential.slice(0, Math.max(SHORTEST_HEAD, credential.length >> 1));
}

/** What hides each credential in a text, as far as it is quoted. */
export function credentialsIn(text: Buffer, credentials: readonly string[]): Splice[] {
  return credentials.flatMap((credential) =>
    spansOf(headOf(credential), text).map(({ start, end: headEnd }) => {
      const whole = Buffer.from(credential);
      let end = headEnd;
      while (end - start < whole.length && text[end] === whole[end - start]) end++;
      return { start, end, text: '[hidden]' };
    }),
  );
}

export function withCredentialsHidden(text: string, credentials: readonly string[]): string {
  const bytes = Buffer.from(text);
  const hidden = credentialsIn(bytes, credentials);
  return hidden.length > 0 ? applySplices(bytes, hidden).toString() : text;
}
