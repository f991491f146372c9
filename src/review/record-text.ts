import type { AuditRecord } from '../store/records.ts';

/** Local time, to the second. */
export function timeOf(time: number): string {
  return new Date(time - new Date(time).getTimezoneOffset() * 60_000).toISOString().slice(0, 19).replace('T', ' ');
}

export function subjectOf({ server, tool }: Pick<AuditRecord, 'server' | 'tool'>): string {
  return [server, tool].filter(Boolean).join('/');
}

/** Claude Code lets no hook change the output of a failed call, so no setting would have stopped what is in it. */
export const isInFailedOutput = ({ place }: { place?: string }) => place === 'error';

/** What a record says beyond its kind, verdict and subject, in one line. It holds outside text. */
export function gistOf(record: AuditRecord): string {
  const { kind, rule, rules, title, would, count, call, milliseconds, question, by, tools, through, config } = record;
  const { source } = record;
  const parts = [
    rules?.join(', '),
    rule && (title ? `${rule}: ${title}` : rule),
    source?.record && `(see record ${source.record})`,
    would && `(would ${would})`,
    kind === 'finding' && count > 1 && `(${count} times)`,
    kind === 'outcome' && call && `call ${call}, ${milliseconds} ms`,
    question && `(question ${question}${by ? `, by ${by}` : ''})`,
    tools?.join(', '),
    through && `records up to ${through.id}`,
    kind === 'config' && config,
    JSON.stringify(record.arguments),
  ];
  return parts.filter(Boolean).join(' ');
}
