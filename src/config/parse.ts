import { type Document, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } from 'yaml';
import { causeOf, UserError } from './errors.ts';
import { type ConfigFile, fileSchema } from './schema.ts';

const MOST_PROBLEMS = 10;

const keyName = (key: unknown) => String(isScalar(key) ? key.value : key).toLowerCase();

/** Reads a config's text. Each mistake is reported as `file:line: key problem`. */
export function parseConfig(source: string, file: string): ConfigFile {
  const lineCounter = new LineCounter();
  const document = parseDocument(source, {
    lineCounter,
    prettyErrors: false,
    uniqueKeys: (a, b) => keyName(a) === keyName(b),
  });
  const at = (offset: number) => `${file}:${lineCounter.linePos(offset).line}`;

  const [mistake] = [...document.errors, ...document.warnings];
  if (mistake) {
    const [start] = mistake.pos;
    const key = /^[\w-]+/.exec(source.slice(start))?.[0];
    if (mistake.code === 'DUPLICATE_KEY') throw new UserError(`${at(start)}: ${key ?? 'this key'} is set twice`);
    const hint = mistake.code === 'BAD_DQ_ESCAPE' ? '; put patterns and Windows paths in single quotes' : '';
    throw new UserError(`${at(start)}: not valid YAML: ${mistake.message}${hint}`);
  }

  const contents = contentsOf(document, file);
  // An editor that is half-way through saving must not reset a running proxy to the defaults.
  if (contents === null)
    throw new UserError(`${file}: the file has no settings; "version: 1" is enough for the defaults`);
  const result = fileSchema.safeParse(contents);
  if (result.success) return result.data;

  const problems = result.error.issues.slice(0, MOST_PROBLEMS).map((issue) => {
    const path = issue.code === 'unrecognized_keys' ? [...issue.path, issue.keys[0]] : issue.path;
    const key = path.map((step) => (typeof step === 'number' ? `[${step}]` : `.${String(step)}`)).join('');
    return `${at(offsetOf(document, path))}: ${key.slice(1) || 'the file'} ${issue.message}`;
  });
  throw new UserError(problems.join('\n'));
}

function contentsOf(document: Document, file: string): unknown {
  try {
    return document.toJS();
  } catch (error) {
    throw new UserError(`${file}: not valid YAML: ${causeOf(error)}; put values that start with * in single quotes`);
  }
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
