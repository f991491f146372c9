import type { AuditRecord } from '../../../store/records.ts';
import type { Store } from '../../../store/store.ts';
import { type Content, type Html, html } from '../../page/html.ts';
import { argumentList, badge, emptyState, evidenceOf, headingOf } from '../../page/parts.ts';
import { counted, labelOf, toolWords } from '../../page/words.ts';
import { gistOf, timeOf } from '../../record-text.ts';

const MOST_ROWS = 50;
const LONGEST_GIST = 160;

export const FILTERS = {
  // A question's asking is told by its finding.
  all: { name: 'Everything', where: `kind != 'outcome' AND verdict IS NOT 'asked'` },
  findings: { name: 'Only findings', where: `kind = 'finding'` },
};

/** The newest first. */
export function activityRows(store: Store, filter: keyof typeof FILTERS): Content {
  const sql = `SELECT * FROM records WHERE ${FILTERS[filter].where} AND json_valid(detail) ORDER BY id DESC LIMIT ?`;
  const records = store.database.records(sql, MOST_ROWS);
  const explained = new Set(records.map(({ call }) => call));
  const rows = records
    .filter(({ id, rules }) => !(rules && explained.has(id)))
    .map((record) => row(record, record.call === undefined ? record : store.audit.get(record.call)));
  if (rows.length > 0) return rows;
  return filter === 'findings'
    ? emptyState('No findings', 'Sluice has noticed nothing so far.')
    : emptyState(
        'Nothing has happened yet',
        html`Calls appear here as your assistant uses its tools. If you expected some, run <code>sluice doctor</code> to check that Sluice is set up.`,
      );
}

function row(record: AuditRecord, call: AuditRecord | undefined): Html {
  const { id, time, kind, verdict, rule, rules } = record;
  const [day, clock] = timeOf(time).split(' ');
  const isToday = timeOf(Date.now()).startsWith(day);
  return html`<details data-key="${id}"><summary><time>${isToday ? clock : day}</time><span>${badge(labelOf(verdict))}</span>
<span>${toolWords(record) || 'Sluice'}</span><span class="${kind === 'finding' ? '' : 'meaning'}">${gistIn(record)}</span></summary>
<div class="reason">${kind === 'finding' ? [html`<h3>${headingOf(record)}</h3>`, evidenceOf(record, record)] : kind !== 'call' && html`<p>${gistOf(record)}</p>`}
${argumentList(call?.arguments)}<small>${[`Record ${id}`, timeOf(time), rule ?? rules?.join(', ')].filter(Boolean).join(' · ')}</small></div></details>`;
}

function gistIn(record: AuditRecord): Content {
  switch (record.kind) {
    case 'finding':
      return [headingOf(record), record.count > 1 && ` (${counted(record.count, 'time')})`];
    case 'call':
      return Object.values(typeof record.arguments === 'string' ? [record.arguments] : (record.arguments ?? {}))
        .map((value) => (typeof value === 'string' ? value : JSON.stringify(value)))
        .join(' · ')
        .slice(0, LONGEST_GIST);
    case 'approval':
      return `The answer to question ${record.question}`;
    case 'pin':
      return record.tools ? `Remembered ${counted(record.count, 'description')}` : "A tool's description";
    case 'lock':
      return record.verdict === 'locked' ? 'Every call is stopped' : 'Calls go through again';
    case 'config':
      return 'New settings were taken up';
    case 'prune':
      return `Removed ${counted(record.count, 'old record')}`;
    default:
      return gistOf(record);
  }
}
