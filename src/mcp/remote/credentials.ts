import { unescape as percentDecoded } from 'node:querystring';
import { UNSTEADY_NAME } from '../../scan/secret-names.ts';
import { mixesLikeAKey } from '../../scan/url/keys.ts';
import type { Target } from './target.ts';

const SHORTEST_HIDDEN = 8;
const SHORTEST_KEY_IN_PATH = 16;
export const SECRET_NAME = new RegExp(UNSTEADY_NAME, 'i');
// One or two, or a list of those. More may be a passphrase.
const PLAIN_WORDS = /^(?:[A-Z]?[a-z]{1,11}(?:[-_. ][A-Z]?[a-z]{1,11})?(?:, ?|$))+$/;

/** Whatever the user gave that may be a credential, whole and in the pieces that a server would quote. Longest first. */
export function credentialsOf({ url, headers, clientSecret = '' }: Target): string[] {
  const inPath = url.pathname.split('/').filter((part) => part.length >= SHORTEST_KEY_IN_PATH || mixesLikeAKey(part));
  const inQuery = url.search
    .split(/[?&]/)
    .filter((pair) => mayBeSecret(pair.split('=', 1)[0], percentDecoded(afterName(pair))));
  const inUrl = [...inPath, ...inQuery.map(afterName)];
  const inHeaders = Object.entries(headers).flatMap(([name, value]) => {
    if (!mayBeSecret(name, value)) return [];
    const bare = value.replace(/^(?:Bearer|Basic|Token) +/i, '');
    const pair = /^Basic /i.test(value) ? Buffer.from(bare, 'base64').toString() : '';
    return [bare, ...bare.split(/[;,] */).map(afterName), ...pair.split(/:(.*)/s)];
  });
  return [...inUrl, ...inUrl.map((part) => percentDecoded(part)), ...inHeaders, clientSecret]
    .filter((value) => value.length >= SHORTEST_HIDDEN)
    .sort((a, b) => b.length - a.length);
}

/** A project's or a feature's name is part of what a server's errors have to say. */
const mayBeSecret = (name: string, value: string) => SECRET_NAME.test(name) || !PLAIN_WORDS.test(value);

const afterName = (pair: string) => pair.slice(pair.indexOf('=') + 1);
