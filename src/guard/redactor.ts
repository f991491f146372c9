import { type JsonDocument, type JsonNode, ROOT } from '../json/document.ts';
import { applySplices } from '../json/splice.ts';
import type { Match } from '../scan/matches.ts';
import { isSecret } from '../scan/rules.ts';
import type { Scanner } from '../scan/scanner.ts';
import { scanSplitTokens } from '../scan/seams.ts';
import { textsOfBlocks } from './blocks.ts';
import type { ContentEvent } from './events.ts';
import { textSpans } from './findings.ts';

const LONGEST_LABEL = 128;
const PLAIN_KEY = /^[\w$@./-]{1,40}$/;
const MOST_STEPS = 8;

/** Makes outside text safe to log or show. No exception or mode applies: a secret is never written down. */
export class Redactor {
  constructor(private readonly scanner: Scanner) {}

  mask(text: Buffer): Buffer {
    try {
      const secrets = this.scanner.scan(text, isSecret);
      const masks = secrets.map(({ start, end, rule }) => ({ start, end, text: `[masked ${rule.id}]` }));
      return masks.length > 0 ? applySplices(text, masks) : text;
    } catch {
      return Buffer.from(`[masked ${text.length} bytes that could not be scanned]\n`);
    }
  }

  secretsIn(event: ContentEvent): Match[] {
    const { document } = event;
    const splitOver = (nodes: JsonNode[]) =>
      scanSplitTokens(this.scanner, document.text, textSpans(document, nodes), isSecret);
    const blocks = event.kind === 'reply' ? textsOfBlocks(document, event.body) : [];
    return this.scanner.scan(document.text, isSecret).concat(splitOver(document.strings(ROOT)), splitOver(blocks));
  }

  /** A name that someone else chose, unless it holds anything that a rule finds. */
  label(name: string): string {
    return name.length <= LONGEST_LABEL && this.scanner.scan(Buffer.from(name), () => true).length === 0
      ? name
      : '(hidden)';
  }

  /** Where a node is, as in `result.content[0].text`. A key that is not plain and harmless shows as `*`. */
  place(document: JsonDocument, node: JsonNode): string {
    const path = document.path(node);
    const steps = path.slice(0, MOST_STEPS).map((step, index) => {
      if (typeof step === 'number') return `[${step}]`;
      const isTheFinding = index === path.length - 1 && document.isKey(node);
      return !isTheFinding && PLAIN_KEY.test(step) && this.label(step) === step ? `.${step}` : '.*';
    });
    return (steps.join('').replace(/^\./, '') || 'text') + (path.length > MOST_STEPS ? '…' : '');
  }
}
