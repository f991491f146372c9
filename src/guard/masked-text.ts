import { SHORTEST_SECRET } from '../flows/credentials.ts';
import type { JsonDocument, JsonNode } from '../json/document.ts';
import { applySplices, mergeSplices } from '../json/splice.ts';
import { firstIndex, type Span } from '../json/text.ts';
import {
  holdsPassword,
  isHarmlessToHide,
  passwordsIn,
  passwordsInItem,
  possibleSecretsIn,
  speaksOfSecrets,
} from './passwords.ts';

export const MASK = '[masked]';

// One that the cut goes through is still known by what follows it.
const LONGEST_PASSWORD = 64;

/** About how many bytes of a value are kept: of each string, and in all. */
export interface Bounds {
  readonly string: number;
  readonly whole: number;
  /** Whether a person decides by it. */
  readonly isForApproval?: boolean;
}

/** A document as it may be written down or shown. */
export class MaskedText {
  private readonly secrets: readonly Span[];

  constructor(
    readonly document: JsonDocument,
    secrets: readonly Span[],
  ) {
    this.secrets = mergeSplices(secrets.map(({ start, end }) => ({ start, end, text: MASK })));
  }

  /** Masks first and cuts second, so that a cut cannot leave half a secret that no rule would find. */
  slice(from: number, to: number, passwords: readonly Span[] = []): string {
    const inside = passwords.filter(({ start, end }) => start < to && end > from && from < to);
    const masks = inside.concat(this.secretsWithin(from, to)).map(({ start, end }) => ({
      start: Math.max(start, from) - from,
      end: Math.min(end, to) - from,
      text: MASK,
    }));
    const { text } = this.document;
    const shown =
      masks.length > 0 ? applySplices(text.subarray(from, to), masks).toString() : text.toString('utf8', from, to);
    return shown.includes('\ufffd') ? shown.replace(/^\ufffd{1,3}|\ufffd{1,3}$/g, '') : shown;
  }

  /** A value's JSON text, whole and as it was written but for its secrets. */
  json(root: JsonNode): string {
    const { document } = this;
    const offset = document.sourceSpan(root).start;
    const splices = [];
    for (let node = root; this.secrets.length > 0 && node < document.after(root); node++) {
      if (!this.holdsSecret(node)) continue;
      const { start, end } = document.sourceSpan(node);
      const text = JSON.stringify(this.slice(document.textStart(node), document.textEnd(node)));
      splices.push({ start: start - offset, end: end - offset, text });
    }
    return applySplices(document.bytes(root), splices).toString();
  }

  /** A value cut down to its bounds. `…` shows where something is left out. */
  summary(root: JsonNode, bounds: Bounds, tool = ''): unknown {
    const { document } = this;
    let left = bounds.whole;
    const textOf = (node: JsonNode, find = passwordsIn, isAboutSecrets = false) => {
      const [start, end] = [document.textStart(node), document.textEnd(node)];
      const kept = Math.min(end - start, bounds.string);
      const reach = Math.min(end, start + kept + LONGEST_PASSWORD);
      left -= kept;
      let passwords = find(document.text, start, reach);
      if (kept >= SHORTEST_SECRET)
        passwords = passwords.concat(possibleSecretsIn(document.text, start, reach, isAboutSecrets));
      if (bounds.isForApproval) passwords = passwords.filter((span) => isHarmlessToHide(document.text, span));
      return this.slice(start, start + kept, passwords) + (start + kept < end ? `… (${end - start} bytes)` : '');
    };
    const summarize = (node: JsonNode, isAboutSecrets: boolean, isItem = false): unknown => {
      left -= 8;
      const type = document.type(node);
      if (type === 'string' || this.holdsSecret(node))
        return textOf(node, isItem ? passwordsInItem : passwordsIn, isAboutSecrets);
      if (type !== 'object' && type !== 'array') {
        const written = document.raw(node);
        // As a number, a long one would be rounded.
        return written.length > 15 ? written.slice(0, bounds.string) : JSON.parse(written);
      }
      const step = type === 'object' ? 1 : 0;
      const members: [string, unknown][] = [];
      let child = node + 1;
      for (; child < document.after(node) && left > 0; child = document.after(child + step)) {
        const key = step ? textOf(child) : '';
        const isSecret =
          holdsPassword(document, node, key) && !['boolean', 'null'].includes(document.type(child + step));
        members.push([
          key,
          isSecret ? MASK : summarize(child + step, isAboutSecrets || speaksOfSecrets(key), type === 'array'),
        ]);
      }
      if (child < document.after(node)) members.push(['…', '…']);
      return step ? Object.fromEntries(members) : members.map(([, value]) => value);
    };
    return summarize(root, speaksOfSecrets(tool));
  }

  /** The strings within a value, up to a length in bytes, that hold a secret or a part of one. */
  secretStrings(root: JsonNode | undefined, longest: number): (string | undefined)[] {
    const { document } = this;
    const nodes = this.secrets.length > 0 ? document.strings(root) : [];
    return nodes
      .filter((node) => document.textEnd(node) - document.textStart(node) <= longest && this.holdsSecret(node))
      .map((node) => document.string(node));
  }

  private holdsSecret(node: JsonNode): boolean {
    const { document } = this;
    const type = document.type(node);
    return (
      (type === 'string' || type === 'number') &&
      this.secretsWithin(document.textStart(node), document.textEnd(node)).length > 0
    );
  }

  private secretsWithin(from: number, to: number): readonly Span[] {
    const { secrets } = this;
    if (secrets.length === 0 || from >= to) return [];
    return secrets.slice(
      firstIndex(secrets.length, (index) => secrets[index].end > from),
      firstIndex(secrets.length, (index) => secrets[index].start >= to),
    );
  }
}
