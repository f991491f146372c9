import type { JsonDocument, JsonNode } from './document.ts';
import type { Span } from './text.ts';

/** Bytes to put in place of a span. Everything outside the spans stays as it was written. */
export interface Splice extends Span {
  readonly text: string;
}

/** Splices may come in any order. Where they overlap, the first one's text stands for them all. */
export function applySplices(source: Buffer, splices: readonly Splice[]): Buffer {
  const parts: Buffer[] = [];
  let copied = 0;
  for (const { start, end, text } of mergeSplices(splices)) {
    parts.push(source.subarray(copied, start), Buffer.from(text));
    copied = end;
  }
  parts.push(source.subarray(copied));
  return Buffer.concat(parts);
}

export function mergeSplices<Item extends Splice>(splices: readonly Item[]): Item[] {
  const merged: Item[] = [];
  for (const splice of splices.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    const last = merged.at(-1);
    if (!last || splice.start >= last.end) merged.push(splice);
    else if (splice.end > last.end) merged[merged.length - 1] = { ...last, end: splice.end };
  }
  return merged;
}

/** Takes splices whose spans are in the document's text, inside one string, to its source. A number goes whole. */
export function replaceInString(document: JsonDocument, node: JsonNode, splices: readonly Splice[]): Splice[] {
  if (document.type(node) === 'number')
    return [{ ...document.sourceSpan(node), text: JSON.stringify(splices[0].text) }];
  const offset = document.sourceOffsets(node);
  return mergeSplices(splices).map(({ start, end, text }) => ({
    start: offset(start),
    end: offset(end),
    text: JSON.stringify(text).slice(1, -1),
  }));
}

export function appendItem(document: JsonDocument, array: JsonNode, value: unknown): Splice {
  const closer = document.sourceSpan(array).end - 1;
  const comma = document.after(array) > array + 1 ? ',' : '';
  return { start: closer, end: closer, text: comma + JSON.stringify(value) };
}

export function removeItems(document: JsonDocument, array: JsonNode, unwanted: ReadonlySet<JsonNode>): Splice[] {
  const splices: Splice[] = [];
  const items = document.items(array);
  let keptAny = false;
  items.forEach((item, index) => {
    if (!unwanted.has(item)) {
      keptAny = true;
      return;
    }
    // An item goes with the comma before it, or with the one after it while it is the first that is left.
    const { start, end } = document.sourceSpan(item);
    if (keptAny) splices.push({ start: document.sourceSpan(items[index - 1]).end, end, text: '' });
    else
      splices.push({
        start,
        end: index + 1 < items.length ? document.sourceSpan(items[index + 1]).start : end,
        text: '',
      });
  });
  return splices;
}
