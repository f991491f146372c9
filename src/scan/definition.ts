import { type JsonDocument, ROOT } from '../json/document.ts';
import { readJson } from '../json/reader.ts';

/** One tool's definition by itself, with the names that it gives to itself and its parameters. */
export function definitionOf(json: Buffer): { document: JsonDocument; ownNames: Set<string> } {
  const document = readJson(json, Infinity);
  const ownNames = new Set([document.string(document.member(ROOT, 'name')) ?? '']);
  for (let node = ROOT; node < document.size; node++)
    if (document.isKey(node)) ownNames.add(document.string(node) ?? '');
  return { document, ownNames };
}
