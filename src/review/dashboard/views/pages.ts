import { isChange } from '../../../pins/review.ts';
import type { Store } from '../../../store/store.ts';
import { summaryOf } from '../../page/charts.ts';
import { BRAND, type Content, type Html, html, pageMaker } from '../../page/html.ts';
import { badge } from '../../page/parts.ts';
import { DAY, HOUR, Tally } from '../../page/tally.ts';
import { inBrowser } from '../browser.ts';
import { Surveys } from '../surveys.ts';
import { activityRows, FILTERS } from './activity.ts';
import { approvalsView } from './approvals.ts';
import { changesView } from './changes.ts';
import { button } from './controls.ts';
import { DASHBOARD_STYLE } from './style.ts';
import { tuningView } from './tuning.ts';

const VIEWS = {
  overview: { name: 'Overview' },
  approvals: { name: 'Approvals' },
  changes: { name: 'Tool changes' },
  tuning: { name: 'Tuning' },
};
const PERIODS = {
  '1h': { name: 'Last hour', span: HOUR },
  '24h': { name: '24 hours', span: DAY },
  '7d': { name: '7 days', span: 7 * DAY },
  '30d': { name: '30 days', span: 30 * DAY },
};

interface Choice {
  readonly view: keyof typeof VIEWS;
  readonly period: keyof typeof PERIODS;
  readonly show: keyof typeof FILTERS;
}

const { page, policy } = pageMaker('dashboard', DASHBOARD_STYLE, `(${inBrowser})()`);

export const POLICY = policy;

const TROUBLE = html`<p class="notice bad" id="trouble" role="alert"></p>`;

/** All that is served without the token. Its script fetches the dashboard if the browser has a session. */
export const SIGN_IN_PAGE = page(
  'Sign in to Sluice',
  html`<main class="sign-in"><div class="card stack">${BRAND}<h1>Sign in to see the dashboard</h1>
<p>Only you should see what your assistants do. Run this in a terminal, and the dashboard opens by itself:</p>
<pre>sluice serve --open</pre>
<form><label for="token">Or paste the token, from <code>SLUICE_TOKEN</code> or the file <code>dashboard.token</code> in Sluice's folder:</label>
<input id="token" type="password" autocomplete="off" required><button class="primary">Sign in</button></form>
<output id="refusal" class="bad"></output><noscript>The dashboard needs JavaScript.</noscript></div></main>${TROUBLE}`,
);

export class Pages {
  readonly surveys: Surveys;
  private readonly tallies = new Map<string, Tally>();

  constructor(private readonly store: Store) {
    this.surveys = new Surveys(store);
  }

  async render(query: Record<string, string>): Promise<string> {
    const choice: Choice = {
      view: among(VIEWS, query.view) ?? 'overview',
      period: among(PERIODS, query.period) ?? '24h',
      show: among(FILTERS, query.show) ?? 'all',
    };
    const { store } = this;
    const [pending, changes] = [store.approvals.pending(), store.pins.all().filter(isChange)];
    const content = await {
      overview: () => this.overview(choice),
      approvals: () => approvalsView(pending),
      changes: () => changesView(changes),
      tuning: async () => tuningView(await this.surveys.get(), store.audit),
    }[choice.view]();
    const waiting: Record<string, number> = { approvals: pending.length, changes: changes.length };
    const countOf = (view: string) =>
      view in waiting &&
      html` <span class="count" id="count-${view}" data-live><b class="${waiting[view] > 0 ? 'some' : ''}">${waiting[view]}</b></span>`;
    return page(
      `${pending.length > 0 ? `(${pending.length}) ` : ''}${VIEWS[choice.view].name} · Sluice`,
      html`<header><div class="bar">${BRAND}<nav class="tabs" aria-label="Views">${links('view', VIEWS, choice, countOf)}</nav>
<div class="lock" id="lock" data-live>${lockOf(store.isLocked)}</div></div></header><main>${content}</main>${TROUBLE}`,
    );
  }

  private async overview(choice: Choice): Promise<Html> {
    const { span } = PERIODS[choice.period];
    const tally = this.tallies.get(choice.period) ?? new Tally(this.store, span);
    this.tallies.set(choice.period, tally);
    const timeline = await tally.timeline(Date.now() - span);
    return html`<div class="heading"><h1>What your assistants did</h1><nav class="pills" aria-label="Period">${links('period', PERIODS, choice)}</nav></div>
<div id="summary" data-live>${summaryOf(timeline)}</div>
<div class="heading"><h2>Live activity <small class="paused">Paused while you point at it</small></h2><nav class="pills" aria-label="Activity">${links('show', FILTERS, choice)}</nav></div>
<div class="card activity" id="activity" data-live>${activityRows(this.store, choice.show)}</div>`;
  }
}

function among<Options extends object>(options: Options, key = ''): keyof Options | undefined {
  return Object.hasOwn(options, key) ? (key as keyof Options) : undefined;
}

function links(
  setting: keyof Choice,
  options: Record<string, { name: string }>,
  choice: Choice,
  extra?: (value: string) => Content,
): Html[] {
  return Object.entries(options).map(
    ([value, { name }]) =>
      html`<a id="${setting}-${value}" href="#${String(new URLSearchParams({ ...choice, [setting]: value }))}" aria-current="${String(value === choice[setting])}">${name}${extra?.(value)}</a>`,
  );
}

function lockOf(isLocked: boolean): Html {
  return isLocked
    ? html`<span role="status">${badge(['Locked', 'bad'])}<span class="notice bad">Sluice is locked. It stops every call until you unlock it.</span></span>${button('Unlock', 'lock', { locked: false }, 'primary')}`
    : html`<span role="status">${badge(['Unlocked', 'good'])}</span>${button('Stop all calls', 'lock', { locked: true }, 'danger')}`;
}
