import { hash } from 'node:crypto';
import type { JsonDocument } from '../json/document.ts';
import type { Located } from './findings.ts';

const MOST_REMEMBERED = 10_000;
const LOOK_AROUND = 4096;

// The protocol's own handles, whatever they look like.
const HANDLE_KEY = /^(?:nextCursor|requestState|taskId|progressToken)$/;
const TOKEN_NAME =
  /(?:(?:page|paging|pagination|next|continuation|upload|sync|resum\w+|delta|scroll)[_-]?(?:token|id|key)|cursor)[\s\p{Cc}\\"':=]{1,10}$/iu;
const LINK_PARAMETER =
  /https?:\/\/[^\s"'<>]*[?&;](?:sig|signature|token|jwt|t|tempauth|policy|x-amz-[\w-]+|awsaccesskeyid)=$/i;
const AWS_SIGNATURE = /[?&;](?:x-amz-)?signature=/i;

/** Signed links and page or upload tokens look like credentials, but the agent has to hand them back as they are. */
export class HandBacks {
  private readonly seen = new Set<string>();

  /** Whether a secret in a reply is one of these. If so it is remembered, and may go out again. */
  accept(document: JsonDocument, located: Located): boolean {
    const { match, location } = located;
    const before = textBefore(document, located);
    // A vendor's API key is a secret wherever it stands.
    const isShapeless = match.rule.fallback === true;
    const isHandBack =
      HANDLE_KEY.test(document.keyOf(location.node) ?? '') ||
      isPresigned(document, located) ||
      (isShapeless && (TOKEN_NAME.test(before.slice(-64)) || LINK_PARAMETER.test(lastWord(before))));
    if (!isHandBack) return false;
    this.seen.add(hash('sha256', match.text));
    const [oldest] = this.seen;
    if (this.seen.size > MOST_REMEMBERED) this.seen.delete(oldest);
    return true;
  }

  allows(document: JsonDocument, located: Located): boolean {
    return this.seen.has(hash('sha256', located.match.text)) || isPresigned(document, located);
  }
}

// Such a link names a key and a session, and holds nothing that could sign another request.
function isPresigned(document: JsonDocument, located: Located): boolean {
  const { match, location } = located;
  if (!/^secret\.aws-(?:access-key-id|temporary-key-id|session-token)$/.test(match.rule.id)) return false;
  const before = lastWord(textBefore(document, located));
  const [after] = document.text.toString('latin1', location.end, location.end + LOOK_AROUND).split(/[\s"'<>]/, 1);
  return LINK_PARAMETER.test(before) && AWS_SIGNATURE.test(before + after);
}

function textBefore(document: JsonDocument, { location }: Located): string {
  return document.text
    .toString('latin1', Math.max(0, location.start - LOOK_AROUND), location.start)
    .replaceAll('\\u0026', '&');
}

function lastWord(text: string): string {
  return text.slice(Math.max(0, text.lastIndexOf('://') - 5));
}
