import { fingerprintOf } from '../../../pins/canonical.ts';
import { type Change, diffOf } from '../../../pins/review.ts';
import type { PinStatus } from '../../../store/pin-table.ts';
import { type Html, html } from '../../page/html.ts';
import { badge, emptyState } from '../../page/parts.ts';
import { type Label, toolWords } from '../../page/words.ts';
import { button, cardList, choices } from './controls.ts';

const HARMLESS = [
  ['Still works', 'info'],
  'Until you approve, your assistant goes on seeing the old version.',
] as const;
const STATUSES: Record<PinStatus, readonly [Label, meaning: string]> = {
  pinned: HARMLESS,
  changed: HARMLESS,
  flagged: [
    ['Looks like an attack', 'bad'],
    'The new text seems written to mislead your assistant. If in doubt, leave it.',
  ],
  breaking: [['Needs approval', 'warn'], 'The tool now asks for different input, so the old version no longer fits.'],
  held: [['Needs approval', 'warn'], 'Your settings hold every new or changed tool until you approve it.'],
};

export function changesView(changes: readonly Change[]): Html {
  return cardList(
    'Tool changes',
    'Sluice remembers how each tool first described itself, since a server could later slip in orders for your assistant.',
    changes.map(card),
    emptyState(
      'No tool has changed',
      'If a server changes what one of its tools says, you can compare both versions here.',
    ),
  );
}

function card(change: Change): Html {
  const { identity, tool, status, offered } = change;
  const [label, meaning] = STATUSES[status];
  const shown = { identity, tool, fingerprint: fingerprintOf(offered) };
  const diff = diffOf(change).map((line) =>
    line[0] === '+'
      ? html`<ins class="good">${line}</ins>`
      : line[0] === '-'
        ? html`<del class="bad">${line}</del>`
        : html`<span>${line}</span>`,
  );
  const approval =
    status === 'flagged'
      ? button('Approve anyway', 'pin', shown, 'danger')
      : button('Approve this version', 'pin', shown, 'primary');
  return html`<article class="card" data-key="${JSON.stringify(shown)}">
<div class="top"><h2><span class="subject">${toolWords(change)}</span> ${change.pinned === null ? 'is new' : 'changed'}</h2>${badge(label)}</div>
<p class="meaning">${meaning} Lines with − were taken out, and lines with + were added.</p>
<pre class="diff">${diff}</pre>
${choices(approval, `Version ${shown.fingerprint}`)}</article>`;
}
