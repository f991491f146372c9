import {
  type Document,
  type ErrorCode,
  isMap,
  isNode,
  isPair,
  isScalar,
  isSeq,
  LineCounter,
  parseDocument,
  visit,
} from 'yaml';
import { causeOf, ODD_SPACE, UserError } from './errors.ts';
import { type ConfigFile, fileSchema } from './schema.ts';

const MOST_PROBLEMS = 10;

const ODD_SPACE_PROBLEM =
  'has a non-breaking or other unusual space; type a plain one, or if it is meant, an escape such as "\\u00a0"';
// Remarks match nothing, and exceptions are written by Sluice for names as they really are.
const TAKEN_AS_WRITTEN = ['name', 'description', 'message', 'exceptions'];

const STRAY_INDENT =
  'this line is indented wrongly; remove the space at its start, or uncomment the key that it belongs under';
const BACKSPACE_PROBLEM = 'in double quotes \\b is a backspace; put patterns and Windows paths in single quotes';

const QUOTE_STARS = 'put values that start with * in single quotes';
/** What to do about a mistake, where the parser's own words do not say. */
const CURES: Partial<Record<ErrorCode, string>> = {
  BAD_ALIAS: QUOTE_STARS,
  BAD_DQ_ESCAPE: 'put patterns and Windows paths in single quotes',
  BLOCK_AS_IMPLICIT_KEY: 'check the indentation here and on the next line, and put a value with ": " in single quotes',
  MULTIPLE_DOCS: 'remove this "---"',
  UNEXPECTED_TOKEN: 'check the indentation, and put a value with brackets, braces or commas in single quotes',
};

const keyName = (key: unknown) => String(isScalar(key) ? key.value : key).toLowerCase();

// What stands where a key should may be a secret, so only its leading word is shown, and only if it is a plain one.
const shownKey = (written: string) => /^[a-z_ -]{1,32}(?=[:.]|$)/i.exec(written)?.[0] ?? '(a key)';

/** Reads a config's text. Each mistake is reported as `file:line: key problem`. */
export function parseConfig(text: string, file: string): ConfigFile {
  const source = text.replace(/\r\n?/g, '\n');
  const lineCounter = new LineCounter();
  const document = parseDocument(source, {
    lineCounter,
    prettyErrors: false,
    // Its warnings would quote the file on stderr.
    logLevel: 'error',
    uniqueKeys: (a, b) => keyName(a) === keyName(b),
  });
  const at = (offset: number) => `${file}:${lineCounter.linePos(offset).line}`;

  const [mistake] = [...document.errors, ...document.warnings];
  const fence = /^(?:```|~~~)/m.exec(source);
  if (fence && (mistake || !isMap(document.contents)))
    throw new UserError(`${at(fence.index)}: this line is a Markdown fence; remove it and its partner`);

  visit(document, {
    Scalar(role, { range, value }, path) {
      const [start, end] = range ?? [0, 0];
      const isFree = () => path.some((step) => isPair(step) && TAKEN_AS_WRITTEN.includes(keyName(step.key)));
      if (String(value).includes('\b') && !isFree()) throw new UserError(`${at(start)}: ${BACKSPACE_PROBLEM}`);
      const odd = source.slice(start, end).search(ODD_SPACE);
      if (odd >= 0 && (role === 'key' || !isFree() || mistake))
        throw new UserError(`${at(start + odd)}: this line ${ODD_SPACE_PROBLEM}`);
    },
  });

  if (mistake) {
    const [start] = mistake.pos;
    if (mistake.code === 'DUPLICATE_KEY')
      throw new UserError(`${at(start)}: ${shownKey(source.slice(start))} is set twice`);
    // The parser blames the end of the line above, which comments may put far away.
    const stray = /^(?:[ \t]*(?:#.*)?\n)+(?= +[^\s#])/.exec(source.slice(start));
    if (stray) throw new UserError(`${at(start + stray[0].length)}: ${STRAY_INDENT}`);
    // After a colon, the parser's messages quote the file.
    const cause = mistake.message.replace(/(?<=\S): .*|; please use .*/s, '');
    throw new UserError(`${at(start)}: not valid YAML: ${[cause, CURES[mistake.code] ?? []].flat().join('; ')}`);
  }

  visit(document, {
    // The schema makes numbers where it wants them, so a name such as 007 stays as it was written.
    Scalar(_key, scalar) {
      if (typeof scalar.value === 'number') scalar.value = scalar.source;
    },
    Alias(_key, alias) {
      if (!alias.resolve(document)) throw new UserError(`${at(alias.range?.[0] ?? 0)}: not valid YAML: ${QUOTE_STARS}`);
    },
  });

  const contents = contentsOf(document, file);
  // An editor that is half-way through saving must not reset a running proxy to the defaults.
  if (contents === null)
    throw new UserError(`${file}: the file has no settings; "version: 1" is enough for the defaults`);
  const result = fileSchema.safeParse(contents);
  if (result.success) return result.data;

  const problems = result.error.issues.flatMap((issue): { path: PropertyKey[]; message: string }[] => {
    if (issue.code !== 'unrecognized_keys') return [issue];
    // One issue stands for all of a mapping's unknown keys, with a line of its message for each.
    const messages = issue.message.split('\n');
    return issue.keys.map((key, index) => {
      const section = emptySectionBefore(document, issue.path, key);
      const message = section ? `is not a known key here; if it belongs to ${section}, indent it` : messages[index];
      return { path: [...issue.path, key], message };
    });
  });
  const lines = problems.slice(0, MOST_PROBLEMS).map(({ path, message }) => {
    const key = path.map((step) => (typeof step === 'number' ? `[${step}]` : `.${shownKey(String(step))}`)).join('');
    return `${at(offsetOf(document, path))}: ${key.slice(1) || 'the file'} ${message}`;
  });
  throw new UserError(lines.join('\n'));
}

function contentsOf(document: Document, file: string): unknown {
  try {
    return document.toJS();
  } catch (error) {
    throw new UserError(`${file}: not valid YAML: ${causeOf(error)}`);
  }
}

/** A line that has lost its indentation leaves the section above it empty. */
function emptySectionBefore(document: Document, path: readonly PropertyKey[], key: string): string | undefined {
  const mapping = document.getIn(path, true);
  const pairs = isMap(mapping) ? mapping.items : [];
  const before = pairs[pairs.findIndex((pair) => keyName(pair.key) === key) - 1];
  return isScalar(before?.value) && before.value.value === null ? shownKey(keyName(before.key)) : undefined;
}

/** Where a key is written, or else the nearest thing round it that is. */
function offsetOf(document: Document, path: readonly PropertyKey[]): number {
  let node: unknown = document.contents;
  let offset = 0;
  for (const step of path) {
    const pair = isMap(node) ? node.items.find(({ key }) => keyName(key) === step) : undefined;
    node = isSeq(node) ? node.items[Number(step)] : pair?.value;
    const written = pair?.key ?? node;
    if (isNode(written) && written.range) [offset] = written.range;
  }
  return offset;
}
