import { createRequire } from 'node:module';
import { lintSource } from '@secretlint/core';
import { creator as recommended } from '@secretlint/secretlint-rule-preset-recommend';
import { RE2JS, RE2Set } from 're2js';
import { presetNamed } from '../../src/config/presets.ts';
import { Guard } from '../../src/guard/guard.ts';
import { Session } from '../../src/mcp/session.ts';
import { defaultEngine } from '../../src/regex/engine.ts';
import { PatternSet } from '../../src/regex/pattern-set.ts';
import { builtInRules, isSecret } from '../../src/scan/rules.ts';
import { Scanner } from '../../src/scan/scanner.ts';
import { percentile, printTable } from '../table.ts';
import type { Texts } from './texts.ts';

const BYTES = 1_000_000;
// The slow baselines get less text, to keep the run short.
const BASELINE_BYTES = 100_000;
const MILLISECONDS_A_CELL = 400;

/** Prepares a text, and returns the work to time. */
type Contender = (text: string) => () => unknown;

export async function throughput(texts: Texts, withBaselines: boolean): Promise<void> {
  const kinds = Object.entries(texts.kinds(BYTES));
  const row = async (name: string, contender: Contender, bytes: number) => {
    const cells = [name];
    for (const [, text] of kinds)
      cells.push(await megabytesASecond(contender, Buffer.from(text).toString('utf8', 0, bytes)));
    return cells;
  };
  const rows: string[][] = [];
  for (const [name, contender] of Object.entries(sluice())) rows.push(await row(name, contender, BYTES));
  rows.push(await row('Decode and JSON.parse alone', parseOnly, BYTES));
  if (withBaselines)
    for (const [name, contender] of Object.entries(baselines())) rows.push(await row(name, contender, BASELINE_BYTES));
  printTable(`Throughput in MB/s (${defaultEngine().name})`, ['', ...kinds.map(([kind]) => kind)], rows);
}

async function megabytesASecond(contender: Contender, text: string): Promise<string> {
  const work = contender(text);
  const times: number[] = [];
  for (const stop = performance.now() + MILLISECONDS_A_CELL; times.length < 3 || performance.now() < stop; ) {
    const start = performance.now();
    await work();
    times.push(performance.now() - start);
  }
  const speed = Buffer.byteLength(text) / 1000 / percentile(times, 0.5);
  return speed.toFixed(speed < 1 ? 2 : speed < 10 ? 1 : 0);
}

const defaultRules = () => builtInRules().filter(({ pack }) => !pack);

const line = (message: object) => Buffer.from(`${JSON.stringify({ jsonrpc: '2.0', id: 1, ...message })}\n`);
const call = (text: string) => line({ method: 'tools/call', params: { name: 'write_file', arguments: { text } } });
const reply = (text: string) => line({ result: { content: [{ type: 'text', text }] } });
const onBytes =
  (work: (bytes: Buffer) => unknown): Contender =>
  (text) => {
    const bytes = Buffer.from(text);
    return () => work(bytes);
  };

const parseOnly: Contender = (text) => {
  const bytes = reply(text);
  return () => JSON.parse(bytes.toString());
};

function sluice(): Record<string, Contender> {
  const rules = defaultRules();
  const patterns = new PatternSet(rules.flatMap((rule) => rule.patterns));
  const scanner = new Scanner(rules);
  const session = new Session(new Guard(presetNamed('claude-code').config), { server: 'bench' });
  const exchange = (request: Buffer, response: Buffer) => () => [
    session.receive('client', request),
    session.receive('server', response),
  ];
  return {
    'Sluice: whole inspection of a call': (text) => exchange(call(text), reply('ok')),
    'Sluice: whole inspection of a reply': (text) => exchange(call('ok'), reply(text)),
    'Sluice: regex path, all rules': onBytes((bytes) => patterns.find(bytes, () => true)),
    'Sluice: secrets, with decoding': onBytes((bytes) => scanner.scan(bytes, isSecret)),
  };
}

function baselines(): Record<string, Contender> {
  const sources = defaultRules().flatMap((rule) => rule.patterns.map(({ source }) => source));
  const regexes = sources.map((source) => defaultEngine().compile(source));
  const set = regexSet(sources);
  const config = { rules: [{ id: '@secretlint/secretlint-rule-preset-recommend', rule: recommended }] };
  return {
    'One RE2 a rule': onBytes((bytes) => regexes.filter((regex) => regex.test(bytes))),
    'RE2.Set': onBytes((bytes) => set.match(bytes)),
    'secretlint, its recommended rules': (content) => () =>
      lintSource({
        source: { content, filePath: 'text.txt', contentType: 'text' },
        options: { config, noPhysicFilePath: true },
      }),
  };
}

function regexSet(sources: string[]): { match(bytes: Buffer): number[] } {
  if (defaultEngine().name === 're2') {
    const Native = createRequire(import.meta.url)('re2');
    return new Native.Set(sources, 'mu', { maxMem: 256 << 20 });
  }
  const set = new RE2Set(RE2Set.UNANCHORED, RE2JS.MULTILINE, 256 << 20);
  for (const source of sources) set.add(source);
  set.compile();
  return set;
}
