import type { styleText } from 'node:util';
import { exceptionText } from '../../config/edit-text.ts';
import { visible } from '../../guard/visible.ts';
import type { Audit } from '../../store/audit.ts';
import type { AuditRecord, FindingDetail } from '../../store/records.ts';
import { counted } from '../page/words.ts';
import { gistOf, subjectOf, timeOf } from '../record-text.ts';
import type { Allowance } from '../tuning/allow.ts';
import { evidenceOf, excerptText, flowOf, type Highlight, pastTense } from '../tuning/wording.ts';

export type Style = Parameters<typeof styleText>[0];

export interface Palette {
  readonly paint: (style: Style, text: string) => string;
  readonly highlight: Highlight;
}

/** All that is known of a record, as lines of any length that are safe for a terminal. */
export function detailsOf(record: AuditRecord, audit: Audit, { paint, highlight }: Palette): string[] {
  const { kind, rule, verdict, would, count, call, findings = [] } = record;
  const field = (name: string, value: string | false | undefined) =>
    value ? [paint('dim', name.padEnd(11)) + visible(value)] : [];
  const finding = (found: Partial<FindingDetail>, name: string | null) => [
    paint('bold', visible(`${name}: ${found.title}`)),
    ...(found.excerpt ? [excerptText(found.excerpt, highlight)] : []),
    ...flowOf(found, record),
    ...field('place', [found.place, found.confidence, ...(found.via ?? [])].join(' · ')),
  ];
  const sent = (call === undefined ? record : audit.get(call))?.arguments;
  const isPlain = kind !== 'finding' && kind !== 'call' && findings.length === 0;
  return [
    ...(kind === 'finding'
      ? finding(record, rule)
      : withoutCopies(findings).flatMap((each) => finding(each, each.rule))),
    ...field('what', isPlain && `${verdict ?? kind} ${gistOf(record)}`),
    ...field(
      'action',
      kind === 'finding' && pastTense(verdict ?? '') + (would ? `; would be ${pastTense(would)}` : ''),
    ),
    ...field('count', kind === 'finding' && count > 1 && counted(count, 'time')),
    ...field('rules', record.rules?.join(', ')),
    ...field('files', record.paths?.join(', ')),
    ...field('arguments', JSON.stringify(sent)),
    ...field('time', timeOf(record.time)),
    ...field('config', kind === 'finding' && (record.config ?? 'the built-in preset')),
  ];
}

/** Servers often send one text twice, and each copy is a finding. */
export function withoutCopies<Found extends Partial<AuditRecord>>(all: readonly Found[]): Found[] {
  const seen = new Set<string>();
  return all.filter(({ id, call, rule, fingerprint, count }) => {
    const key = `${call ?? id} ${rule} ${fingerprint} ${count}`;
    return fingerprint === undefined || (!seen.has(key) && seen.add(key));
  });
}

export function titleOf(record: AuditRecord): string {
  const { id, kind, about } = record;
  return visible(`${about ? `question ${id}, about a ${about}` : `${kind} ${id}`}  ${subjectOf(record)}`.trimEnd());
}

export function allowanceLines(
  { file, findings, exceptions, remaining }: Allowance,
  audit: Audit,
  { paint, highlight }: Palette,
): string[] {
  return [
    ...findings.flatMap((finding) => [
      paint('bold', visible(`${finding.rule}: ${finding.title}`)),
      ...evidenceOf(finding, audit, highlight),
      '',
    ]),
    `To add to ${visible(file)}:`,
    ...exceptions.map((exception) => `  - ${exceptionText(exception)}`),
    ...(remaining.length > 0
      ? ['', `Still in force in the same message: ${remaining.map(({ id }) => id).join(', ')}`]
      : []),
  ];
}
