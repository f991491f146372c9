import { createHmac, randomBytes } from 'node:crypto';
import { verbatimRule } from '../scan/rules.ts';

const HALF = 8;

export const TAG_RULE = 'mask.written-back';

/** The build adds it to the built-in rules. */
export const tagRule = () =>
  verbatimRule(
    TAG_RULE,
    'placeholder that Sluice put in place of real content, which writing it would destroy; change only the text round it, or in a command get the value with $(…)',
    'tag',
    'sluice:(?:masked|removed)(?::[0-9a-f]{16})?',
  );

/**
 * What stands in for text that was taken out. Its first half tells one text from another and its second half signs
 * the first, so Sluice knows its own tags with no list of them, and takes no example in a document for one.
 */
export class Tags {
  private key: Buffer | undefined;

  constructor(private readonly loadKey: () => Buffer = () => randomBytes(32)) {}

  standIn(how: 'masked' | 'removed', original: Buffer): string {
    const name = this.sign('text', original);
    return `[sluice:${how}:${name}${this.sign('tag', name)}]`;
  }

  isOurs(tag: string): boolean {
    return this.sign('tag', tag.slice(-2 * HALF, -HALF)) === tag.slice(-HALF);
  }

  /** Tells one text from another, and gives nothing of it away to someone without the key. */
  digest(text: Buffer | string, purpose = 'digest'): string {
    this.key ??= this.loadKey();
    return createHmac('sha256', this.key).update(purpose).update(text).digest('hex');
  }

  private sign(purpose: string, text: Buffer | string): string {
    return this.digest(text, purpose).slice(0, HALF);
  }
}
