import { lstatSync, readFileSync } from 'node:fs';
import { getNodeValue, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser/lib/esm/main.js';
import { causeOf, ODD_SPACE, UserError } from '../../config/errors.ts';
import { textOf } from '../../config/load.ts';
import type { JsonObject } from '../values.ts';

/** What the client accepts beyond JSON. `jsonc` is comments and trailing commas. */
export type Dialect = 'json' | 'comments' | 'jsonc';

export interface SettingsFile {
  readonly path: string;
  readonly dialect: Dialect;
}

export interface Settings {
  /** Undefined where there is no file. */
  readonly bytes: Buffer | undefined;
  readonly text: string;
  readonly value: JsonObject;
}

export const NO_SETTINGS = '{}\n';

export function readSettings({ path, dialect }: SettingsFile): Settings {
  const bytes = readBytes(path);
  const decoded = textOf(bytes, path);
  const text = decoded.trim() ? decoded : NO_SETTINGS;
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, {
    disallowComments: dialect === 'json',
    allowTrailingComma: dialect === 'jsonc',
  });
  if (errors.length > 0) throw new UserError(`${path}:${describe(errors[0], text)}`);
  if (root?.type !== 'object') throw new UserError(`${path}: the file must hold a JSON object`);
  return { bytes, text, value: getNodeValue(root) };
}

export function readBytes(path: string): Buffer | undefined {
  try {
    // A link to nothing is an error: writing would put a plain file in its place.
    return lstatSync(path, { throwIfNoEntry: false }) && readFileSync(path);
  } catch (error) {
    throw new UserError(`cannot read ${path}: ${causeOf(error)}`);
  }
}

/** What people paste or type, by the word that the parser rejects. */
const MISTAKES = [
  [/^(?:```|~~~)/, 'a Markdown fence; remove it and its partner'],
  [/^['‘’“”]/, 'strings need straight double quotes'],
  [ODD_SPACE, 'a non-breaking or other unusual space; type a plain one'],
  [/^[a-z]/i, 'a bare word; put it in double quotes'],
] as const;

function describe({ error, offset, length }: ParseError, text: string): string {
  const before = text.slice(0, offset);
  const code = printParseErrorCode(error);
  const isTrailingComma = before.trimEnd().endsWith(',') && /[\]}]/.test(text[offset] ?? '');
  const cause =
    (code === 'InvalidCommentToken' && 'a comment, which this client does not accept') ||
    (isTrailingComma && 'a trailing comma, which this client does not accept') ||
    (/Escape|Unicode/.test(code) && 'a backslash in a string must be doubled') ||
    MISTAKES.find(([sign]) => sign.test(text.slice(offset, offset + length)))?.[1] ||
    code.replace(/\B[A-Z]/g, ' $&').toLowerCase();
  return `${before.split('\n').length}: not valid JSON (${cause})`;
}
