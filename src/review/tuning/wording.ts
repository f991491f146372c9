import type { Exception } from '../../config/schema.ts';
import { SECRET_RULE } from '../../guard/flows/search.ts';
import { visible } from '../../guard/visible.ts';
import type { Audit } from '../../store/audit.ts';
import type { AuditRecord, FindingDetail } from '../../store/records.ts';
import { counted } from '../page/words.ts';
import { subjectOf, timeOf } from '../record-text.ts';
import type { Forecast } from './forecast.ts';

export type Highlight = (text: string) => string;

const DONE: Record<string, string> = {
  block: 'blocked',
  ask: 'held',
  strip: 'stripped',
  restore: 'shown as pinned',
  mask: 'masked',
  mark: 'marked',
  warn: 'logged',
};

export const pastTense = (action: string) => DONE[action] ?? action;

/** What follows "lifting the rule". */
export function reachOf({ rule, tool, path, fingerprint }: Exception): string {
  if (fingerprint && rule.startsWith('policy.')) return 'for each use of that file, address or command by this tool';
  if (fingerprint && rule === SECRET_RULE) return 'for that secret, to the same sites by this tool';
  if (fingerprint) return 'for no other text';
  if (path && !/^\{?(?:[/~]|\w+:)/.test(path)) return 'for any text under that path, in any folder or repository';
  if (path) return 'for any text in these files';
  return tool ? 'for anything that this tool sends or returns' : 'for all of this server';
}

/** What follows "would have", or nothing if it would have changed nothing. */
export function forecastText(forecast: Forecast): string {
  const some = (count: number, one: string, many?: string) => (count > 0 ? [counted(count, one, many)] : []);
  const replies = (count: number) => some(count, 'reply', 'replies');
  const stopped = [...some(forecast.stoppedCalls, 'call'), ...replies(forecast.stoppedReplies)].join(' and ');
  const parts = [
    ...(stopped ? [`stopped ${stopped}`] : []),
    ...some(forecast.withheldTools, 'tool definition').map((tools) => `kept back ${tools}`),
    ...replies(forecast.maskedReplies).map((masked) => `masked secrets in ${masked}`),
    ...replies(forecast.markedReplies).map((marked) => `marked ${marked} as suspicious`),
  ];
  const list = parts.length > 1 ? `${parts.slice(0, -1).join(', ')}, and ${parts.at(-1)}` : parts.join('');
  return list && forecast.isLowerBound ? `${list} (at least)` : list;
}

export function excerptText(
  { before, match, after }: NonNullable<FindingDetail['excerpt']>,
  highlight: Highlight,
): string {
  return visible(before) + highlight(visible(match)) + visible(after);
}

/** What a person judges a finding by, safe for a terminal: its words or else its call, and a flow's two ends. */
export function evidenceOf(finding: AuditRecord, audit: Audit, highlight: Highlight): string[] {
  const { excerpt, call, title } = finding;
  const sent = excerpt || call === undefined ? undefined : audit.get(call)?.arguments;
  const words = excerpt ? excerptText(excerpt, highlight) : visible(JSON.stringify(sent) ?? title ?? '');
  return [words, ...flowOf(finding, finding)];
}

export function flowOf({ source }: Partial<FindingDetail>, sink: AuditRecord): string[] {
  if (!source) return [];
  const record = source.record === undefined ? '' : ` (record ${source.record})`;
  return [
    `came from  ${subjectOf(source)} at ${timeOf(source.time)}${record}`,
    `going to   ${subjectOf(sink)} at ${timeOf(sink.time)}`,
  ].map(visible);
}
