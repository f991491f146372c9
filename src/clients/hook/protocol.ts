import type { Config } from '../../config/schema.ts';
import { tryReadJson } from '../../json/reader.ts';
import { isObject, type JsonObject, objectIn, stringIn } from '../values.ts';

export const EVENTS = ['PreToolUse', 'PostToolUse', 'PostToolUseFailure'] as const;
export type EventName = (typeof EVENTS)[number];

/** How long Claude Code waits for the hook. */
export const TIMEOUT_SECONDS = 60;

/** One event from Claude Code. */
export interface HookInput {
  readonly event: EventName;
  readonly tool: string;
  readonly input: JsonObject;
  /** What the tool returned, or its error. */
  readonly output: unknown;
  readonly cwd?: string;
  readonly permissionMode?: string;
  /** An MCP tool's server as the settings name it, and which settings those are. */
  readonly server: { readonly name?: string; readonly source?: string };
}

export interface Unreadable {
  readonly fault: string;
  readonly cause: string;
}

export interface HookAnswer {
  /** For the user. */
  readonly systemMessage?: string;
  readonly hookSpecificOutput?: {
    readonly hookEventName: EventName;
    /** Never `allow`, which would skip the user's own permission prompt. */
    readonly permissionDecision?: 'deny' | 'ask';
    readonly permissionDecisionReason?: string;
    readonly updatedToolOutput?: unknown;
    readonly additionalContext?: string;
  };
}

const textOf = (bytes: Buffer) => new TextDecoder().decode(bytes);

/** As much as can be made out, so that even an event that is refused gets the right kind of answer. */
export function fieldsOf(bytes: Buffer): JsonObject {
  try {
    return objectIn(JSON.parse(textOf(bytes)));
  } catch {
    return {};
  }
}

export function readInput(bytes: Buffer, fields: JsonObject, limits: Config['limits']): HookInput | Unreadable {
  const malformed = (cause: string) => ({ fault: 'malformed', cause });
  if (bytes.length > limits.max_message_bytes)
    return { fault: 'too-large', cause: 'the event is larger than limits.max_message_bytes' };
  const text = textOf(bytes);
  if (!text.trim()) return malformed('there is no event on standard input');
  const document = tryReadJson(Buffer.from(text), limits.max_depth);
  if (document instanceof Error)
    return { fault: document.fault, cause: `the event cannot be read: ${document.message}` };

  const event = EVENTS.find((name) => name === fields.hook_event_name);
  const { tool_name: tool, tool_input: input } = fields;
  const outputKey = event === 'PostToolUse' ? 'tool_response' : 'error';
  if (!event) return malformed(`hook_event_name is not one of ${EVENTS.join(', ')}`);
  if (typeof tool !== 'string' || !tool) return malformed('the event has no tool_name');
  if (!isObject(input)) return malformed('tool_input is not an object');
  if (event !== 'PreToolUse' && !(outputKey in fields)) return malformed(`the event has no ${outputKey}`);
  const server = objectIn(fields.mcp_server);
  return {
    event,
    tool,
    input,
    output: fields[outputKey],
    cwd: stringIn(fields.cwd),
    permissionMode: stringIn(fields.permission_mode),
    server: { name: stringIn(server.name), source: stringIn(server.source) },
  };
}
