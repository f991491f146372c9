import { type JsonDocument, ROOT } from '../json/document.ts';
import { readJson } from '../json/reader.ts';

/** What a tool says that it is. */
export interface Identity {
  readonly name: string;
  readonly description: string;
  /** Its own name and those of its parameters. */
  readonly ownNames: ReadonlySet<string>;
}

/** One tool's definition by itself. */
export function definitionOf(json: Buffer): { document: JsonDocument; identity: Identity } {
  const document = readJson(json, Infinity);
  const [name, description] = ['name', 'description'].map((key) => document.string(document.member(ROOT, key)) ?? '');
  const ownNames = new Set([name]);
  for (let node = ROOT; node < document.size; node++)
    if (document.isKey(node)) ownNames.add(document.string(node) ?? '');
  return { document, identity: { name, description, ownNames } };
}
