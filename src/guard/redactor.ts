import { type JsonDocument, type JsonNode, ROOT } from '../json/document.ts';
import { applySplices } from '../json/splice.ts';
import type { Span } from '../json/text.ts';
import type { Match } from '../scan/matches.ts';
import { isSecret } from '../scan/rules.ts';
import type { Scanner } from '../scan/scanner.ts';
import { scanSplitTokens } from '../scan/seams.ts';
import { Attachment } from './attachment.ts';
import { textsOfBlocks } from './blocks.ts';
import type { ContentEvent } from './events.ts';
import { type Finding, textSpans } from './findings.ts';
import { MaskedText } from './masked-text.ts';
import { credentialsIn } from './quoted-credentials.ts';

export const HIDDEN = '(hidden)';

const LONGEST_LABEL = 128;
const PLAIN_KEY = /^[\w$@./-]{1,40}$/;
const MOST_STEPS = 8;
const MOST_LABELS = 1000;
const NO_SPANS: readonly Span[] = [];

/** Makes outside text safe to log or show. No exception or mode applies: a secret is never written down. */
export class Redactor {
  private readonly found = new Attachment<JsonDocument, readonly Match[]>();
  private readonly toolLabels = new Map<string, string>();

  /** `credentials` are the entrance's own, which no rule need know and a server may repeat. */
  constructor(
    private readonly scanner: Scanner,
    private readonly credentials: () => readonly string[],
  ) {}

  mask(text: Buffer): Buffer {
    try {
      const secrets = this.scanner.scan(text, isSecret);
      const masks = secrets
        .map(({ start, end, rule }) => ({ start, end, text: `[masked ${rule.id}]` }))
        .concat(credentialsIn(text, this.credentials()));
      return masks.length > 0 ? applySplices(text, masks) : text;
    } catch {
      return Buffer.from(`[masked ${text.length} bytes that could not be scanned]\n`);
    }
  }

  maskString(text: string): string {
    return this.mask(Buffer.from(text)).toString();
  }

  /** Spares a second scan of a document that a check has searched for secrets. */
  noteMatches(document: JsonDocument, matches: readonly Match[]): void {
    this.found.set(document, matches.length > 0 ? matches.filter(({ rule }) => isSecret(rule)) : matches);
  }

  secretsIn(event: ContentEvent): readonly Match[] {
    const { document } = event;
    const noted = this.found.get(document);
    if (noted) return noted;
    const splitOver = (nodes: JsonNode[]) =>
      scanSplitTokens(this.scanner, document.text, textSpans(document, nodes), isSecret);
    const blocks = event.kind === 'reply' ? textsOfBlocks(document, event.body) : [];
    const secrets = this.scanner
      .scan(document.text, isSecret)
      .concat(splitOver(document.strings(ROOT)), splitOver(blocks));
    this.found.set(document, secrets);
    return secrets;
  }

  /** Hides what the rules find, and what the findings say is secret. Of text that cannot be scanned it hides all. */
  maskedText(event: ContentEvent, findings: readonly Finding[] = []): MaskedText {
    const { document } = event;
    try {
      const others = findings.flatMap(({ secret, location }): Span[] => (secret && location ? [location] : []));
      return new MaskedText(
        document,
        others.concat(
          ...new Set(findings.map(({ alsoSecret }) => alsoSecret ?? NO_SPANS)),
          this.secretsIn(event),
          credentialsIn(document.text, this.credentials()),
        ),
      );
    } catch {
      return new MaskedText(document, [{ start: 0, end: document.text.length }]);
    }
  }

  /** A name that someone else chose, unless it holds anything that a rule finds. */
  label(name: string, longest = LONGEST_LABEL): string {
    return name.length <= longest && this.scanner.scan(Buffer.from(name), () => true).length === 0 ? name : HIDDEN;
  }

  toolLabel(name: string | undefined): string | null {
    if (name === undefined) return null;
    const label = this.toolLabels.get(name) ?? this.label(name);
    if (this.toolLabels.size < MOST_LABELS && label === name) this.toolLabels.set(name, label);
    return label;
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
