import type { Memory } from '../flows/memory.ts';
import type { JsonDocument } from '../json/document.ts';
import { HANDED_BACK } from '../scan/secret-names.ts';
import type { Located } from './findings.ts';
import { isInPlainLink, linkBefore, signsItsLink, textBefore } from './links.ts';

const TOKEN_NAME = new RegExp(
  `(?:(?:${HANDED_BACK})[_-]?(?:token|id|key|page)|cursor|\\b(?:after|before|next|requestState|taskId))[\\s\\p{Cc}\\\\"':=]{1,10}$`,
  'iu',
);

/** Signed links and page or upload tokens look like credentials, but the agent has to hand them back as they are. */
export class HandBacks {
  private readonly withoutStore = new Set<string>();

  constructor(private readonly memory: Memory | undefined) {}

  /** Whether a secret in a reply is one of these. If so it is remembered, and may go out again by any gateway. */
  accept(document: JsonDocument, located: Located): boolean {
    if (!isHandBack(document, located)) return false;
    const [{ memory }, { text }] = [this, located.match];
    if (memory) memory.marks.add([memory.mark('hand-back', memory.print('hand-back', text))]);
    else this.withoutStore.add(text);
    return true;
  }

  /** It may go out as it came or as an argument of its own, and not, say, in a header. */
  allows(document: JsonDocument, located: Located): boolean {
    if (signsItsLink(document, located)) return true;
    if (!mayBeAServersOwn(located) || !this.has(located.match.text)) return false;
    const { node, start, end } = located.location;
    return (
      (start === document.textStart(node) && end === document.textEnd(node)) || standsAsHandBack(document, located)
    );
  }

  private has(text: string): boolean {
    const { memory } = this;
    return memory
      ? memory.marks.find('hand-back', [memory.print('hand-back', text)]).length > 0
      : this.withoutStore.has(text);
  }
}

export function isHandBack(document: JsonDocument, located: Located): boolean {
  return signsItsLink(document, located) || (mayBeAServersOwn(located) && standsAsHandBack(document, located));
}

// A vendor's key, a variable's value and a user's own format are secrets wherever a server puts them.
function mayBeAServersOwn({ match: { rule } }: Located): boolean {
  return rule.id === 'secret.jwt' || rule.id === 'secret.named-secret';
}

function standsAsHandBack(document: JsonDocument, located: Located): boolean {
  if (TOKEN_NAME.test(textBefore(document, located).slice(-64))) return true;
  return located.match.rule.id === 'secret.jwt' && isInPlainLink(linkBefore(document, located));
}
