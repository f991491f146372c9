import { literal, nullable, optional, type output } from 'zod/mini';
import { amount, entry, flag, listOf, oneOf, regex, section, text } from './fields.ts';
import { policyKeys } from './policy-keys.ts';
import { PRESET_NAMES } from './presets.ts';
import { webKeys } from './web-keys.ts';

const MIB = 1024 * 1024;

const pattern = entry({ name: text, regex });

const exception = entry({
  rule: text,
  server: optional(text),
  tool: optional(text),
  path: optional(text),
  fingerprint: optional(text),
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
    section({
      action: optional(oneOf('warn', 'block')),
      suspicious: optional(oneOf('warn', 'block')),
      detect_drift: optional(flag),
      hold_changes: optional(flag),
    }),
  ),
  response_scanning: optional(
    section({
      action: optional(oneOf('warn', 'block', 'strip', 'ask')),
      suspicious: optional(oneOf('warn', 'mark', 'block')),
      patterns: optional(listOf(pattern)),
    }),
  ),
  ...policyKeys,
  ...webKeys,
  exceptions: optional(listOf(exception)),
  flows: optional(section({ enabled: optional(flag), remember_hours: optional(amount(0.01, 8760)) })),
  approvals: optional(
    section({
      wait_seconds: optional(amount(0, 3600)),
      expire_minutes: optional(amount(0.01, 10_080)),
      notify: optional(flag),
      unattended: optional(oneOf('deny', 'ask', 'allow')),
    }),
  ),
  audit: optional(
    section({ max_days: optional(amount(0.001, 36_500)), max_megabytes: optional(amount(1, 1_000_000)) }),
  ),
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

type Complete<Value> = Value extends unknown[] | string | number | boolean
  ? Value
  : { [Key in keyof Value]-?: Complete<NonNullable<Value[Key]>> };

export type Config = Complete<Omit<ConfigFile, 'version'>> & {
  /** Where it was read from. A bare preset has no file. */
  readonly file?: string;
};
