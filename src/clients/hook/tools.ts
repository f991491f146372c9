import { isObject, type JsonObject, mapStrings, mapValues, objectIn, without } from '../values.ts';
import type { HookInput } from './protocol.ts';

const WRITES = ['Write', 'Edit', 'MultiEdit', 'NotebookEdit'];
/** Notes and questions, which may name a file or a command but touch none. */
const TALK = ['TodoWrite', 'TaskCreate', 'TaskUpdate', 'AskUserQuestion', 'ExitPlanMode', 'ReportFindings'];
/** These give back what the model or the user wrote, or keep a copy of a file that the model is not shown. */
const ECHOES = [...WRITES, ...TALK];
const LOCAL = [...ECHOES, 'Agent', 'Task', 'Workflow', 'Grep', 'Glob'];
const INSTRUCTING = ['Skill', 'TaskGet', 'TaskList', 'CronList'];
// Claude Code checks such values against a list.
const STRUCTURAL_KEY = /^(?:type|status|mode|kind|action)$|(?:Type|_type|_mode)$/;
const LISTED_VALUE = /^[a-z_/-]{1,24}$/;
const FIELD_NAME = /^[a-z_]\w{0,35}$/;

const shell = (stdout: string) => ({ stdout, stderr: '', interrupted: false });
const blocks = (text: string) => [{ type: 'text', text }];

/** The least that each tool's output may hold. Claude Code ignores any other shape, and delivers the original. */
const SHAPES = new Map<string, (text: string, original: JsonObject) => unknown>([
  ['Bash', shell],
  ['PowerShell', shell],
  [
    'Read',
    (content, { file }) => ({
      type: 'text',
      file: { filePath: objectIn(file).filePath ?? '', content, numLines: 1, startLine: 1, totalLines: 1 },
    }),
  ],
  ['Grep', (content) => ({ mode: 'content', numFiles: 0, filenames: [], content, numLines: 1 })],
  ['Glob', (text) => ({ durationMs: 0, numFiles: 1, filenames: [text], truncated: false })],
  ['WebFetch', (result, original) => ({ ...original, codeText: '', result })],
  ['WebSearch', (text, original) => ({ ...original, results: [text] })],
  [
    'Agent',
    (text, original) => ({ ...objectIn(emptied(original, '')), agentId: original.agentId, content: blocks(text) }),
  ],
]);

export const isMcpTool = (tool: string) => tool.startsWith('mcp__');
export const onlyTalks = (tool: string) => TALK.includes(tool);
export const instructs = (tool: string) => INSTRUCTING.includes(tool);
export const staysLocal = ({ tool, input }: HookInput) => LOCAL.includes(tool) && input.isolation !== 'remote';

/** The part of a tool's output that can be news to the model. */
export function shownPart({ tool, input, output }: HookInput): unknown {
  if (isMcpTool(tool) || !isObject(output)) return output;
  if (ECHOES.includes(tool)) return { error: output.error };
  // A mask would only damage a picture or a PDF.
  if (tool === 'Read' && 'base64' in objectIn(output.file)) return without(output, 'file');
  return mapValues(output, (value, key) => (typeof value === 'string' && value === input[key] ? undefined : value));
}

export function withShownPart({ output }: HookInput, shown: unknown): unknown {
  return isObject(output) ? { ...output, ...objectIn(shown) } : shown;
}

/** An output of the same shape as the tool's own, that says nothing but `message`. */
export function withheld(tool: string, output: unknown, message: string): unknown {
  if (typeof output === 'string') return message;
  if (isMcpTool(tool)) return blocks(message);
  const shape = SHAPES.get(tool);
  return shape ? shape(message, objectIn(output)) : emptied(output, message);
}

/** The same shape with no text in it, but for `message` where the longest was. */
function emptied(output: unknown, message: string): unknown {
  let longest = '';
  const isStructural = (text: string, keys: readonly string[]) =>
    STRUCTURAL_KEY.test(keys.at(-1) ?? '') && LISTED_VALUE.test(text);
  const plain = withPlainKeys(output);
  mapStrings(plain, (text, keys) => {
    if (!isStructural(text, keys) && text.length > longest.length) longest = text;
    return text;
  });
  return mapStrings(plain, (text, keys) => (isStructural(text, keys) ? text : text === longest ? message : ''));
}

// A key that is a sentence is no part of any shape.
function withPlainKeys(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withPlainKeys);
  return isObject(value)
    ? mapValues(value, (inner, key) => (FIELD_NAME.test(key) ? withPlainKeys(inner) : undefined))
    : value;
}
