import { unescape as percentDecoded } from 'node:querystring';
import type { JsonDocument } from '../json/document.ts';
import { setOf } from '../json/text.ts';
import { claimsOf, textsOf } from '../scan/jwt.ts';
import type { Located } from './findings.ts';

// Secrets that stand in a link.

const LOOK_AROUND = 4096;
const SHORTEST_PATH = 8;
const INSIDE_A_LINK = /https?:\/\/[^\s"'<>]*$/i;
const LOGIN_PARAMETER = /[?&#;](?:(?:access|id|refresh|auth)_?token|api_?key|\w*secret|password)=$/i;
const LINK_CLAIMS = setOf('iss aud iat nbf exp jti key path url');
const AWS_PARAMETER = /[?&;](?:x-amz-[\w-]+|awsaccesskeyid)=$/i;
const AWS_SIGNATURE = /[?&;](?:x-amz-)?signature=/i;
const AWS_KEY_ID = /^secret\.aws-(?:access|temporary)-key-id$/;

/** Whether it is part of a download link's own signature, which opens that link and nothing else. */
export function signsItsLink(document: JsonDocument, located: Located): boolean {
  const { rule, via } = located.match;
  const isKeyId = AWS_KEY_ID.test(rule.id);
  if (!isKeyId && rule.id !== 'secret.aws-session-token' && rule.id !== 'secret.jwt') return false;
  const before = linkBefore(document, located);
  const { start } = located.location;
  const [rest] = plainText(document, start, start + LOOK_AROUND).split(/[\s"'<>]/, 1);
  if (rule.id === 'secret.jwt') return via.length === 0 && isForThisLink(before, rest);
  if (AWS_PARAMETER.test(before)) return AWS_SIGNATURE.test(before + rest);
  // GitHub's token wraps a presigned link.
  const token = before.lastIndexOf('=') + 1;
  return isKeyId && isForThisLink(before.slice(0, token), before.slice(token) + rest);
}

/** In a link, and not as a parameter whose name says that it signs its holder in. */
export const isInPlainLink = (before: string) => before !== '' && !LOGIN_PARAMETER.test(before);

/** The link that runs up to a match, or nothing. */
export function linkBefore(document: JsonDocument, located: Located): string {
  const text = textBefore(document, located);
  return INSIDE_A_LINK.exec(text.slice(Math.max(0, text.lastIndexOf('://') - 5)))?.[0] ?? '';
}

export function textBefore(document: JsonDocument, { location }: Located): string {
  return plainText(document, Math.max(0, location.start - LOOK_AROUND), location.start);
}

/** The token's claims name the link's file, or its host as their audience. */
function isForThisLink(before: string, token: string): boolean {
  const link = isInPlainLink(before) && URL.parse(before);
  // A token inside it would count as the same finding.
  if (!link || token.split('.', 3).some((part) => Buffer.from(part, 'base64url').includes('.eyJ'))) return false;
  const claims = claimsOf(token);
  const [file] = textsOf(claims.path ?? claims.url).map((path) => path.split('?')[0]);
  if (file?.length >= SHORTEST_PATH && percentDecoded(link.pathname).endsWith(file)) return true;
  // A login's token names its audience too, and whom it signs in.
  return claims.aud === link.host && Object.keys(claims).every((name) => LINK_CLAIMS.has(name));
}

// A link in JSON text may have its slashes and ampersands escaped.
function plainText(document: JsonDocument, start: number, end: number): string {
  return document.text.toString('latin1', start, end).replaceAll('\\u0026', '&').replaceAll('\\/', '/');
}
