import truncate from 'cli-truncate';
import stringWidth from 'string-width';
import { visible } from '../../guard/visible.ts';
import type { AuditRecord } from '../../store/records.ts';
import { gistOf, subjectOf, timeOf } from '../record-text.ts';
import { excerptText, pastTense } from '../tuning/wording.ts';
import type { Palette, Style } from './details.ts';

const CALLS: Record<string, string> = { pass: 'passed', edit: 'edited', refuse: 'refused', hold: 'held' };
const COLOURS: [verdicts: RegExp, style: Style][] = [
  [/^(?:pass|approved|unlocked)$/, 'green'],
  [/^(?:block|refuse|denied|locked)$/, 'red'],
  [/^(?:ask|asked|hold)$/, 'magenta'],
  [/^(?:warn|mark)$/, 'yellow'],
];
// More than a screen is wide, so that measuring a long text stays cheap.
const LONGEST = 600;
// The word before a match, which is what tells one masked secret from another.
const LEAD_IN = /(?<=^|\s)\S{1,20}$/u;

export const verdictWord = (verdict: string) => CALLS[verdict] ?? pastTense(verdict);
export const colourOf = (verdict: string) => COLOURS.find(([verdicts]) => verdicts.test(verdict))?.[1] ?? 'cyan';

/** Exactly this many columns wide. */
export function fitted(text: string, width: number): string {
  const cut = stringWidth(text) > width ? truncate(text, Math.max(0, width)) : text;
  return cut + ' '.repeat(Math.max(0, width - stringWidth(cut)));
}

const subjectWidth = (width: number) => Math.min(40, Math.floor(width / 4));
// A narrow pane needs the room for what happened. The details have the time.
const showsTime = (width: number) => width >= 70;

export function headingRow(width: number): string {
  return `  ${showsTime(width) ? 'TIME'.padEnd(10) : ''}${'VERDICT'.padEnd(13)}${fitted('SERVER/TOOL', subjectWidth(width))}  WHAT`;
}

/** `expires` is set for a question that waits. */
export function rowOf(
  record: AuditRecord & { expires?: number },
  isSelected: boolean,
  width: number,
  palette: Palette,
): string {
  const { paint } = isSelected ? { paint: (_: Style, text: string) => text } : palette;
  const { time, kind, would, expires } = record;
  const verdict = record.verdict ?? kind;
  const [day, clock] = timeOf(time).split(' ');
  const word = expires
    ? `${Math.ceil((expires - Date.now()) / 60_000)} min left`
    : would
      ? `would ${would}`
      : verdictWord(verdict);
  const columns = [
    ...(showsTime(width) ? [paint('dim', timeOf(Date.now()).startsWith(day) ? clock : day.slice(2))] : []),
    paint(colourOf(verdict), fitted(visible(word), 11)),
    fitted(visible(subjectOf(record)), subjectWidth(width)),
    whatOf(record, isSelected ? { paint, highlight: (text) => text } : palette),
  ];
  const row = fitted(`${isSelected ? '▶' : ' '} ${columns.join('  ')}`, width);
  return isSelected ? palette.paint('inverse', row) : row;
}

function whatOf(record: AuditRecord, { paint, highlight }: Palette): string {
  const found = record.kind === 'finding' ? record : record.findings?.[0];
  if (!found) {
    const gist = visible(gistOf(record).slice(0, LONGEST));
    return record.verdict === 'pass' ? paint('dim', gist) : gist;
  }
  const { excerpt, source, title = '' } = found;
  const words =
    excerpt && record.arguments === undefined
      ? excerptText({ ...excerpt, before: LEAD_IN.exec(excerpt.before)?.[0] ?? '' }, highlight)
      : visible((JSON.stringify(record.arguments) ?? title).slice(0, LONGEST));
  const parts = [
    paint('bold', visible(record.rule ?? '')),
    record.count > 1 && `×${record.count}`,
    source && `← ${visible(subjectOf(source))} `,
    words,
  ];
  return parts.filter(Boolean).join(' ');
}
