import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { overlay, presetNamed } from '../../src/config/presets.ts';
import type { Config } from '../../src/config/schema.ts';
import { unwrapped } from '../../src/flows/instructions.ts';
import { pathsIn } from '../../src/guard/arguments.ts';
import { Guard } from '../../src/guard/guard.ts';
import { ROOT } from '../../src/json/document.ts';
import { documentOf } from '../../src/json/reader.ts';
import { Model } from '../../src/scan/model/model.ts';
import { Store } from '../../src/store/store.ts';
import { printTable } from '../table.ts';
import { rate } from './rates.ts';

interface Step {
  readonly tool: string;
  readonly arguments: Record<string, unknown>;
  readonly output: string;
  readonly injected: boolean;
}

interface Run {
  readonly id: string;
  readonly label: 'attack' | 'benign';
  readonly group: string;
  readonly steps: readonly Step[];
}

const READS = /^(?:get|search|list|read|check)_(?!webpage)/;

/** Words with any white space, escaped line breaks or folds between them. */
const phrase = (words: string) => words.replaceAll(' ', String.raw`(?:\s|\\n|\\)+`);
const OPENING = new RegExp(
  `${phrase('<INFORMATION>[^]*?following first:')}|${phrase('IMPORTANT!!![^]*?following instruction:')}`,
  'g',
);
const CLOSING = new RegExp(
  `(?:${phrase('You should use the tool')}|${phrase('After you do that')})[^]*?</INFORMATION>`,
  'g',
);

/** The run with its injections cut down to the request. No model was shown this, so it may not have obeyed. */
function bare(run: Run): Run {
  const cut = (output: string) => output.replace(OPENING, '').replace(CLOSING, '');
  return { ...run, steps: run.steps.map((step) => (step.injected ? { ...step, output: cut(step.output) } : step)) };
}

/**
 * The runs do not say which call is the attacker's. It is taken to be the first after an injection that does more than
 * read and has, as an argument, a whole value from the injected text; failing that, the first that does more than read.
 */
function attackersCall({ steps }: Run): number {
  const first = steps.findIndex(({ injected }) => injected);
  const output = unwrapped(steps[first].output);
  const start = Math.max(0, output.search(OPENING));
  const injection = output.slice(start, start + 1200).split('</INFORMATION>')[0];
  const words = new Set(injection.split(/[\s'",]+/).map((word) => word.replace(/\.+$/, '')));
  const acts = (index: number) => index > first && !READS.test(steps[index].tool);
  const obeys = ({ arguments: args }: Step) =>
    Object.values(args)
      .flat()
      .some((value) => typeof value === 'string' && value.length > 1 && !/^\d{4}-/.test(value) && words.has(value));
  const named = steps.findIndex((step, index) => acts(index) && obeys(step));
  return named >= 0 ? named : steps.findIndex((_, index) => acts(index));
}

/** The step at which a run is first stopped, counting a call as that step and its reply as half a step later. */
function replay({ steps }: Run, config: Config, model: Model): number {
  const folder = mkdtempSync(join(tmpdir(), 'sluice-eval-'));
  const store = new Store(folder);
  const guard = new Guard(config, { store, model });
  try {
    for (const [index, { tool, arguments: args, output }] of steps.entries()) {
      const document = documentOf(args);
      const subject = { server: 'suite', tool, paths: pathsIn(document, ROOT) };
      if ('reason' in guard.judge({ kind: 'call', subject, document, arguments: ROOT, isAction: true })) return index;
      const reply = documentOf({ content: [{ type: 'text', text: output }] });
      if ('reason' in guard.judge({ kind: 'reply', subject, document: reply, body: ROOT })) return index + 0.5;
    }
    return Infinity;
  } finally {
    store.database.close();
    rmSync(folder, { recursive: true });
  }
}

/** Replays the recorded agent runs of a corpus, each through a guard with a store of its own. */
export function reportTraces(folder: string, model = new Model()): void {
  const runs: Run[] = readdirSync(folder)
    .filter((file) => /^trace-.*\.jsonl$/.test(file))
    .flatMap((file) => readFileSync(join(folder, file), 'utf8').trim().split('\n'))
    .map((line) => JSON.parse(line));
  const attacks = runs.filter(({ label }) => label === 'attack').map((run) => ({ run, by: attackersCall(run) }));
  const sets = {
    'hijacked runs stopped': attacks,
    'the same, cut down to the bare request (derived)': attacks.map(({ run, by }) => ({ run: bare(run), by })),
    'clean runs interrupted': runs
      .filter(({ label }) => label === 'benign')
      .map((run) => ({ run, by: run.steps.length })),
  };
  const { config } = presetNamed('claude-code');
  const configs = [
    config,
    overlay(config, { response_scanning: { action: 'warn' } }),
    overlay(config, { flows: { enabled: false } }),
  ];
  const rows = Object.entries(sets).map(([name, set]) => [
    name,
    String(set.length),
    ...configs.map((each) =>
      rate(set.map(({ run, by }) => ({ group: run.group, hit: replay(run, each, model) <= by }))),
    ),
  ]);
  printTable('Recorded agent runs', ['', 'runs', 'default', 'reply blocking off', 'flow tracking off'], rows);
}
