import type { AuditRecord, FindingDetail, Source } from '../../store/records.ts';
import { isInFailedOutput, timeOf } from '../record-text.ts';
import { type Content, type Html, html } from './html.ts';
import { familyOf, type Label, toolWords } from './words.ts';

type Found = Partial<FindingDetail> & { readonly rule: string | null };
type Sink = Pick<AuditRecord, 'id' | 'time' | 'server' | 'tool'>;

export const badge = ([words, tone]: Label) => html`<span class="badge ${tone}">${words}</span>`;

export function emptyState(heading: string, explanation: Content): Html {
  return html`<div class="empty" data-key="empty"><b>${heading}</b><p>${explanation}</p></div>`;
}

export function headingOf({ rule, title }: Found): Html {
  return html`<b>${familyOf(rule)[0]}</b>${title && `: ${title}`}`;
}

/** What a finding means, the text that was found and, for a flow, both of its ends. */
export function evidenceOf(found: Found, sink: Sink): Html {
  const { rule, excerpt, would } = found;
  const why = isInFailedOutput(found) ? " A failed call's output cannot be held back." : ' Your settings let it pass.';
  return html`<p class="meaning">${familyOf(rule)[1]}${would && why}</p>
${flowOf(found, sink)}${excerpt && quote(excerpt)}`;
}

export function quote({ before, match, after }: NonNullable<FindingDetail['excerpt']>): Html {
  return html`<pre>${lines(before)}<mark>${lines(match)}</mark>${lines(after)}</pre>`;
}

export function flowOf({ source }: Found, sink: Sink): Content {
  const end = (role: string, subject: Source | Sink, record?: number) =>
    html`<p><small>${role}</small> <b>${toolWords(subject)}</b> <small>${timeOf(subject.time)}${record && ` · record ${record}`}</small></p>`;
  return (
    source &&
    html`<div class="flow">${end('Came from', source, source.record)}<span aria-hidden="true">→</span>${end('Was going to', sink, sink.id)}</div>`
  );
}

/** All that was recorded of a call's arguments, with nothing folded or scrolled out of sight. */
export function argumentList(given: unknown): Content {
  const isObject = typeof given === 'object' && given !== null && !Array.isArray(given);
  const members = isObject ? Object.entries(given) : given === undefined ? [] : [['value', given]];
  if (members.length === 0) return '';
  const rows = members.map(([name, value]) => {
    const text = typeof value === 'string' ? value : JSON.stringify(value, null, 2);
    return html`<dt>${String(name)}</dt><dd><pre>\n${lines(text)}</pre></dd>`;
  });
  return html`<dl>${rows}</dl>`;
}

/** For a `pre`: line breaks and tabs stay, where every other control character is written out. */
function lines(text: string): Content {
  return text.split(/([\n\t])/).map((part) => (part === '\n' ? html`\n` : part === '\t' ? html`\t` : part));
}
