import { findConfigFile, readConfigText } from './config/load.ts';
import { parseConfig } from './config/parse.ts';
import { overPreset } from './config/presets.ts';
import type { Config } from './config/schema.ts';
import type { ContentEvent } from './guard/events.ts';
import { Guard } from './guard/guard.ts';
import { urlEvent } from './guard/web/events.ts';
import { type JsonDocument, ROOT } from './json/document.ts';
import { readJson } from './json/reader.ts';
import { examine } from './review/examine.ts';
import { callEvent } from './review/samples.ts';
import { existingTagKey } from './store/tag-key.ts';

// The types here are the package's public ones, so they name nothing from its other files.

export interface GuardOptions {
  /** A config file. Without it or `settings`, the one that the command would use. */
  readonly config?: string;
  /** What a config file would hold, such as `{ preset: 'strict' }`. */
  readonly settings?: Readonly<Record<string, unknown>>;
}

/** What exceptions and policies are matched against. */
export interface Origin {
  readonly server?: string;
  readonly tool?: string;
}

export interface Finding {
  readonly rule: string;
  readonly title: string;
  /** `warn`, `mark`, `mask`, `strip`, `ask` or `block`. */
  readonly action: string;
  /** What would have been done, where it was only logged. */
  readonly would?: string;
  readonly confidence: string;
  readonly place: string;
  /** The matched text, with secrets masked. */
  readonly match?: string;
}

export type Verdict<Value> = { readonly findings: readonly Finding[] } & (
  | { readonly verdict: 'pass' | 'edit'; readonly value: Value }
  | { readonly verdict: 'refuse' | 'hold'; readonly reason: string }
);

/** Each method gives the value to go on with, or the reason not to. */
export interface SluiceGuard {
  call<Arguments extends object | undefined>(tool: string, args: Arguments, origin?: Origin): Verdict<Arguments>;
  /** Takes a text, or any JSON value such as a tool's result. */
  reply<Result>(result: Result, origin?: Origin): Verdict<Result>;
  /** Poisoned definitions are left out of the value. */
  tools<Definition>(definitions: readonly Definition[], origin?: Origin): Verdict<readonly Definition[]>;
  url(url: string): Verdict<string>;
}

/** The guard that every entrance asks. It records, pins and remembers nothing, and throws on a bad config. */
export function createGuard(options: GuardOptions = {}): SluiceGuard {
  const guard = new Guard(configOf(options), {
    environment: process.env,
    tagKey: existingTagKey,
  });
  const subjectOf = ({ server = 'library', tool }: Origin = {}) => ({ server, tool });

  function judge<Value>(event: ContentEvent, value: Value): Verdict<Value> {
    const verdict = guard.judge(event);
    const { findings } = examine(guard, event, verdict);
    if ('reason' in verdict) return { verdict: verdict.type, reason: verdict.reason, findings };
    return {
      verdict: verdict.type,
      value: verdict.type === 'edit' ? JSON.parse(verdict.bytes.toString()) : value,
      findings,
    };
  }

  return {
    call(tool, args, origin) {
      // Some models' APIs give arguments as JSON text, in which no policy would find a command or a path.
      if (typeof args === 'string') throw new TypeError("a call's arguments must be an object; parse them first");
      return judge(callEvent(documentOf(args), subjectOf({ ...origin, tool })), args);
    },
    reply(result, origin) {
      const document = documentOf(result);
      const blocks = document.member(ROOT, 'content');
      const content = blocks !== undefined && document.type(blocks) === 'array' ? blocks : undefined;
      return judge({ kind: 'reply', subject: subjectOf(origin), document, body: ROOT, content }, result);
    },
    tools: (definitions, origin) =>
      judge(
        { kind: 'tools', subject: subjectOf(origin), document: documentOf([...definitions]), tools: ROOT },
        definitions,
      ),
    url: (url) => judge(urlEvent(url, subjectOf({ server: 'web' })), url),
  };
}

const PLAIN_KINDS = ['Object', 'Array', 'Date', 'URL'];

/** JSON would write a Buffer as numbers and a Map, an Error or a Promise as `{}`, and their text would pass unread. */
function documentOf(value: unknown): JsonDocument {
  const text = JSON.stringify(value ?? null, function (this: Record<string, unknown>, key, written) {
    const held = this[key];
    const kind = typeof held === 'object' && held ? Object.prototype.toString.call(held).slice(8, -1) : undefined;
    if (kind && !PLAIN_KINDS.includes(kind)) throw new TypeError(`Sluice judges text and JSON values, not: ${kind}`);
    return written;
  });
  return readJson(Buffer.from(text));
}

function configOf({ config, settings, ...others }: GuardOptions): Config {
  const [unknown] = Object.keys(others);
  if (unknown) throw new Error(`createGuard has no option \`${unknown}\`; a config's keys go in \`settings\``);
  if (config !== undefined && settings) throw new Error('createGuard takes `config` or `settings`, not both');
  if (settings) return overPreset(parseConfig(JSON.stringify(settings), 'settings'));
  const file = findConfigFile(config);
  return file === undefined ? overPreset({}) : { ...overPreset(parseConfig(readConfigText(file), file)), file };
}
