import type { AuditRecord } from '../../store/records.ts';
import type { Store } from '../../store/store.ts';
import { type Verification, verifyChain } from '../../store/verify.ts';
import { summaryOf } from '../page/charts.ts';
import { BRAND, type Content, type Html, html, pageMaker } from '../page/html.ts';
import { argumentList, badge, emptyState, evidenceOf, headingOf } from '../page/parts.ts';
import { STYLE } from '../page/style.ts';
import { Tally } from '../page/tally.ts';
import { counted, figure, labelOf, toolWords } from '../page/words.ts';
import { timeOf } from '../record-text.ts';

const MOST_FINDINGS = 15;
const MOST_FLOWS = 15;

// A record that was tampered with must not keep the report from saying so.
const FINDINGS = `FROM records WHERE kind = 'finding' AND id > ? AND time >= ? AND json_valid(detail)`;
const COMMONEST = `SELECT max(id) AS id, sum(count) AS count, count(*) OVER () AS outOf ${FINDINGS}
  GROUP BY rule, server, tool, verdict ORDER BY 2 DESC, 1 DESC LIMIT ${MOST_FINDINGS}`;
const FLOWS = `SELECT id, count, count(*) OVER () AS outOf ${FINDINGS}
  AND detail -> '$.source' IS NOT NULL ORDER BY id DESC LIMIT ${MOST_FLOWS}`;
const ARGUMENTS = `SELECT detail -> '$.arguments' FROM records WHERE id = ? AND json_valid(detail)`;

const { page, opening } = pageMaker('report', STYLE);

export const REPORT_OPENING = opening;

/** One page on the time from `since` until now, which needs no script and nothing from outside. */
export async function reportOf(store: Store, since: number): Promise<{ text: string; problem?: string }> {
  const now = Date.now();
  const timeline = await new Tally(store, now - since).timeline(since, now);
  const after = store.audit.lastIdBefore(since);
  const [commonest, flows] = [COMMONEST, FLOWS].map((sql) => {
    const rows = store.database.all<{ id: number; count: number; outOf: number }>(sql, after, since);
    const cards = rows.flatMap(({ id, count }) => {
      const record = store.audit.get(id);
      return record ? [findingCard(record, count, store)] : [];
    });
    const cut = rows[0]?.outOf > rows.length ? ` These are ${rows.length} of ${figure(rows[0].outOf)}.` : '';
    return { cards, cut };
  });
  const verification = verifyChain(store);
  const period = `${timeOf(since).slice(0, 16)} to ${timeOf(now).slice(0, 16)}`;
  const body = html`<header><div class="bar">${BRAND}</div></header><main>
<div class="heading"><h1>What your assistants did</h1><p>${period} (${Intl.DateTimeFormat().resolvedOptions().timeZone})</p></div>
<div class="stack">${verificationOf(verification)}<div>${summaryOf(timeline)}</div></div>
${
  commonest.cards.length > 0
    ? section('Top findings', `The commonest first, each with its latest example.${commonest.cut}`, commonest.cards)
    : section('Top findings', '', emptyState('No findings', 'Sluice noticed nothing in this period.'))
}
${flows.cards.length > 0 && section('Where data was going', `The latest first.${flows.cut}`, flows.cards)}
</main>`;
  return { text: page(`Sluice report, ${period}`, body), problem: verification.problem };
}

function section(heading: string, explanation: string, content: Content): Html {
  return html`<div class="heading"><h2>${heading}</h2><p>${explanation}</p></div><div class="stack">${content}</div>`;
}

function findingCard(record: AuditRecord, count: number, { database }: Store): Html {
  const [given] = (!record.excerpt && database.row<[string | null]>(ARGUMENTS, record.call ?? 0)) || [];
  return html`<article class="card">
<div class="top">${badge(labelOf(record.verdict))}<h3>${headingOf(record)}</h3><b>${counted(count, 'time')}</b></div>
${evidenceOf(record, record)}${given && argumentList(JSON.parse(given))}
<small>${toolWords(record)} · ${timeOf(record.time)} · ${record.rule} · record ${record.id}</small></article>`;
}

function verificationOf({ records, head, prunedThrough, problem }: Verification): Html {
  if (problem)
    return html`<p class="notice bad"><b>The record has been altered or damaged:</b> ${problem}. What follows may be wrong or incomplete.</p>`;
  if (head.id === 0) return html`<p class="notice plain"><b>Nothing has been recorded yet.</b></p>`;
  return html`<p class="notice good"><b>The record is intact.</b> Its chain of ${counted(records, 'record')} was checked, and none is changed or missing.
${prunedThrough > 0 && `Records up to ${prunedThrough} were removed earlier, to keep within the limits on age and size.`}<br>
<small>To check it against this report later: <code>sluice audit verify --head ${head.id}:${head.hash}</code></small></p>`;
}
