import { literal, nullable, optional, type output } from 'zod/mini';
import { defaultEngine } from '../regex/engine.ts';
import { amount, entry, flag, listOf, oneOf, section, text } from './fields.ts';
import { PRESET_NAMES } from './presets.ts';

const MIB = 1024 * 1024;

const regex = text.check((context) => {
  const problem = regexProblem(context.value);
  if (problem) context.issues.push({ code: 'custom', message: problem, input: context.value });
});

function regexProblem(pattern: string): string | undefined {
  try {
    return defaultEngine().compile(pattern).test(Buffer.alloc(0))
      ? 'matches empty text, so it would match everything'
      : undefined;
  } catch {
    // The engine's own message quotes the pattern, which may be a secret written out.
    return /\(\?<?[=!]|\\[1-9]/.test(pattern)
      ? 'is not a valid RE2 pattern: RE2 has no lookaround and no backreferences'
      : 'is not a valid RE2 pattern: check its brackets, escapes and repeat counts (at most 1000)';
  }
}

const pattern = entry({ name: text, regex });

const exception = entry({
  rule: text,
  server: optional(text),
  tool: optional(text),
  path: optional(text),
  reason: optional(nullable(text)),
});

/** What a config file may hold. A preset supplies everything that it leaves out. */
export const fileSchema = section({
  version: optional(literal([1, '1', '1.0'], { error: 'must be 1' })),
  preset: optional(oneOf(...PRESET_NAMES)),
  mode: optional(oneOf('enforce', 'monitor')),
  dlp: optional(
    section({
      scan_env: optional(flag),
      in_responses: optional(oneOf('mask', 'warn', 'off')),
      packs: optional(listOf(oneOf('financial'))),
      patterns: optional(listOf(pattern)),
    }),
  ),
  mcp_input_scanning: optional(section({ action: optional(oneOf('warn', 'block', 'ask')) })),
  mcp_tool_scanning: optional(
    section({ action: optional(oneOf('warn', 'block')), suspicious: optional(oneOf('warn', 'block')) }),
  ),
  response_scanning: optional(
    section({
      action: optional(oneOf('warn', 'block', 'strip', 'ask')),
      suspicious: optional(oneOf('warn', 'mark', 'block')),
      patterns: optional(listOf(pattern)),
    }),
  ),
  exceptions: optional(listOf(exception)),
  approvals: optional(section({ wait_seconds: optional(amount(0, 3600)) })),
  logging: optional(section({ level: optional(oneOf('debug', 'info', 'warn', 'error', 'silent')) })),
  limits: optional(
    section({
      max_message_bytes: optional(amount(1024, 256 * MIB)),
      max_depth: optional(amount(8, 2000)),
      max_open_requests: optional(amount(1, 1_000_000)),
      max_buffered_bytes: optional(amount(1024, 4096 * MIB)),
      drain_seconds: optional(amount(0, 86_400)),
    }),
  ),
});

export type ConfigFile = output<typeof fileSchema>;
export type Exception = output<typeof exception>;

type Complete<Section> = Section extends unknown[] | string ? Section : Required<Section>;
export type Config = { [Key in Exclude<keyof ConfigFile, 'version'>]-?: Complete<NonNullable<ConfigFile[Key]>> };
