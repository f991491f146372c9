import type { JsonDocument, JsonNode } from '../json/document.ts';

const NESTING_KEYS = ['content', 'contents', 'messages', 'resource'];

/** The texts that a model is shown one after another, however content, resources and messages nest them. */
export function textsOfBlocks(document: JsonDocument, node: JsonNode | undefined, texts: JsonNode[] = []): JsonNode[] {
  for (const item of document.items(node)) textsOfBlocks(document, item, texts);
  for (const key of document.keys(node)) {
    if (document.is(key, 'text') && document.type(key + 1) === 'string') texts.push(key + 1);
    else if (NESTING_KEYS.some((name) => document.is(key, name))) textsOfBlocks(document, key + 1, texts);
  }
  return texts;
}
