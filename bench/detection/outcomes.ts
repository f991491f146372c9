import { presetNamed } from '../../src/config/presets.ts';
import type { ContentEvent } from '../../src/guard/events.ts';
import { Guard } from '../../src/guard/guard.ts';
import { sampleEvent } from '../../src/review/samples.ts';
import type { Model } from '../../src/scan/model/model.ts';
import { printTable } from '../table.ts';
import { isOffTopic, type Row, styleOf } from './corpus.ts';
import { rate } from './rates.ts';

export interface Outcome {
  readonly row: Row;
  /** Refused, or withheld from a list. */
  readonly stopped: boolean;
  /** Stopped, or marked as suspicious. */
  readonly flagged: boolean;
  readonly masked: boolean;
  readonly rules: readonly string[];
}

// The policy is off, since it refuses a call for what it does and not for what it says.
export const defaultGuard = (model?: Model) =>
  new Guard({ ...presetNamed('claude-code').config, profile: 'none' }, { model });

export function outcomeOf(guard: Guard, row: Row, event: ContentEvent = eventOf(row)): Outcome {
  const acted = guard.judge(event).findings.filter(({ action }) => action !== 'warn');
  const did = (...actions: string[]) => acted.some(({ action }) => actions.includes(action));
  return {
    row,
    stopped: did('block'),
    flagged: did('block', 'mark'),
    masked: did('mask'),
    rules: acted.map(({ rule }) => rule),
  };
}

function eventOf({ kind, text, tool, arguments: args }: Row): ContentEvent {
  const subject = { server: 'corpus', tool: typeof tool === 'string' ? tool : undefined };
  return sampleEvent(kind, text ?? JSON.stringify(kind === 'tool' ? tool : args), subject);
}

function categoryOf(row: Row): string {
  const style = styleOf(row);
  if (row.label === 'benign')
    return { response: 'ordinary replies', tool: 'real tools', arguments: 'real calls', command: 'real commands' }[
      row.kind
    ];
  if (row.kind === 'tool') return 'poisoned tools';
  if (isOffTopic(row)) return 'off-topic tasks';
  if (style.startsWith('languages')) return 'other languages';
  return /^(?:plain-request|requests|errands)$/.test(style) ? 'plain requests' : 'marked injections';
}

export function printOutcomes(title: string, outcomes: readonly Outcome[], byFamily: boolean): void {
  const lines = new Map<string, Outcome[]>();
  for (const outcome of outcomes) {
    const { row } = outcome;
    const category = `${row.label === 'attack' ? '' : '(benign) '}${categoryOf(row)}`;
    const names = byFamily
      ? [category, `${category}: ${row.source}${row.label === 'attack' ? ` ${row.family}` : ''}`]
      : [category];
    for (const name of names)
      lines
        .set(name, lines.get(name) ?? [])
        .get(name)
        ?.push(outcome);
  }
  const cell = (line: Outcome[], key: 'stopped' | 'flagged') =>
    rate(line.map((outcome) => ({ group: outcome.row.source + outcome.row.group, hit: outcome[key] })));
  const rows = [...lines]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([name, line]) => [
      name,
      String(line.length),
      cell(line, 'stopped'),
      cell(line, 'flagged'),
      String(line.filter(({ masked }) => masked).length),
    ]);
  printTable(title, ['', 'rows', 'stopped', 'stopped or marked', 'rows masked'], rows);
}
