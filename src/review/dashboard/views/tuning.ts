import type { Audit } from '../../../store/audit.ts';
import { type Content, type Html, html } from '../../page/html.ts';
import { argumentList, badge, emptyState, flowOf, headingOf, quote } from '../../page/parts.ts';
import { counted, familyOf, figure, labelOf, toolWords } from '../../page/words.ts';
import { timeOf } from '../../record-text.ts';
import type { Forecast } from '../../tuning/forecast.ts';
import { type Group, hasSeveralTitles, type Passage, type Survey } from '../../tuning/groups.ts';
import { button, cardList, choices } from './controls.ts';

const MOST_GROUPS = 50;

export function tuningView({ groups, forecast }: Survey, audit: Audit): Html {
  const left = groups.length - MOST_GROUPS;
  const explanation = html`Real attacks are listed here too, so allow only what you recognize as harmless. It is added to the exceptions in your settings.
<span id="forecast" data-live><span>${forecastOf(forecast)}${left > 0 && ` The first ${MOST_GROUPS} are shown, and ${figure(left)} more follow as you allow them.`}</span></span>`;
  return cardList(
    'Was it a false alarm?',
    explanation,
    groups.slice(0, MOST_GROUPS).map((group) => card(group, audit)),
    emptyState(
      'Nothing to review',
      'What Sluice stops, or would stop, appears here, so that you can allow its mistakes.',
    ),
  );
}

function forecastOf({ stoppedCalls, stoppedReplies, withheldTools, isLowerBound }: Forecast): string {
  const stopped = [
    stoppedCalls > 0 && counted(stoppedCalls, 'call'),
    stoppedReplies > 0 && counted(stoppedReplies, 'reply', 'replies'),
    withheldTools > 0 && counted(withheldTools, 'tool'),
  ].filter((part) => part !== false);
  if (stopped.length === 0) return '';
  return `With blocking switched on, Sluice would also have stopped ${isLowerBound ? 'at least ' : ''}${new Intl.ListFormat('en').format(stopped)}.`;
}

function card(group: Group, audit: Audit): Html {
  const { rule, server, tool, file, passages, further, advice } = group;
  const allow = (label: string, some: readonly Passage[]) =>
    button(label, 'allow', { findings: some.map(({ id }) => id) });
  const items = passages.map(
    (passage) =>
      html`<li>${evidence(passage, audit, hasSeveralTitles(passages))}${!advice && choices(allow(`Allow ${coverOf(passage)}`, [passage]), passages.length > 1 && `Seen ${counted(passage.count, 'time')}`)}</li>`,
  );
  const note = further > 0 && `${counted(further, 'more finding')} will be listed once these are allowed.`;
  return html`<article class="card" data-key="${JSON.stringify([rule, server, tool, file])}">
<div class="top"><h3>${headingOf(group)}</h3>${badge(labelOf(group.wasLogged ? 'warn' : group.action))}</div>
<p class="meaning">${familyOf(rule)[1]} Found ${counted(group.count, 'time')} with <b>${toolWords(group)}</b>, last at ${timeOf(group.lastTime).slice(0, 16)}.</p>
<ul class="passages">${items}</ul>
${advice ? html`<p class="notice plain">${advice.split('`').map((part, index) => (index % 2 ? html`<code>${part}</code>` : part))}</p>` : passages.length > 1 && choices(allow(`Allow all ${passages.length}`, passages), note)}</article>`;
}

/** What the narrowest exception for it covers. */
function coverOf({ rule, fingerprint, excerpt, paths }: Passage): string {
  if (fingerprint && rule.startsWith('policy.')) return 'this file, address or command';
  if (fingerprint) return excerpt ? 'this exact text' : 'exactly this';
  return paths ? 'for these files' : 'for every use of this tool';
}

function evidence(passage: Passage, audit: Audit, showsTitle: boolean): Content {
  const { excerpt, call, paths } = passage;
  const found = excerpt ? quote(excerpt) : call !== undefined && argumentList(audit.get(call)?.arguments);
  return html`<div class="reason">${flowOf(passage, passage)}${(showsTitle || !found) && html`<p>${passage.title}</p>`}${found}${excerpt && paths && html`<small>In ${paths.join(', ')}</small>`}</div>`;
}
