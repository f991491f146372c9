/** The page's whole script. It is sent as its own source text, so it can use nothing from outside itself. */
export function inBrowser(): void {
  const REFRESH_MILLISECONDS = 1000;
  const UNREACHABLE = 'the dashboard has stopped; start it again with “sluice serve”';
  const SIGNED_OUT = 'signed out';
  const sources = new WeakMap<Element, string>();
  let shown: string | undefined;
  let pressed: HTMLElement | undefined;
  let newest = 0;

  const find = (selector: string) => document.querySelector<HTMLElement>(selector);
  const send = (path: string, body?: string) =>
    fetch(path, { method: body ? 'POST' : 'GET', body, headers: { authorization: `Bearer ${localStorage.session}` } });
  const keyOf = (item: Element, index: number) => item.getAttribute('data-key') ?? String(index);
  const pointed = () => [...document.querySelectorAll(':is(a, button, article, details):hover')].at(-1);
  const isInUse = (item: Element) =>
    item.contains(pointed() ?? null) || item.matches('[open], :has([open], :focus-visible)');

  /** Takes a change back if it has moved what the pointer is on. The next refresh tries again. */
  function steadily(change: () => void, undo: () => void): void {
    const target = pointed();
    const before = target?.getBoundingClientRect();
    change();
    const after = target?.getBoundingClientRect();
    if (before?.x !== after?.x || before?.y !== after?.y) undo();
  }

  function retire(item: Element): void {
    sources.delete(item);
    for (const button of item.querySelectorAll('button')) button.disabled = true;
    const outcome = item.querySelector(':scope > footer output');
    if (outcome) outcome.textContent ||= 'This no longer waits for you.';
  }

  /** Brings a region's children up to date one by one. Of those in use, only a button just pressed is replaced. */
  function update(region: Element, fresh: Element): void {
    const olds = new Map([...region.children].map((item, index) => [keyOf(item, index), item]));
    const news = new Map([...fresh.children].map((item, index) => [keyOf(item, index), item]));
    for (const [key, old] of olds) {
      if (news.has(key)) continue;
      retire(old);
      const next = old.nextSibling;
      if (!isInUse(old) && !region.matches(':hover:has(article)'))
        steadily(
          () => old.remove(),
          () => region.insertBefore(old, next),
        );
    }
    let previous: Element | undefined;
    for (const [key, item] of news) {
      const old = olds.get(key);
      if (!old) {
        // A card goes to the end, where it moves no other.
        const place = item.matches('article') ? null : previous ? previous.nextSibling : region.firstChild;
        steadily(
          () => region.insertBefore(item, place),
          () => item.remove(),
        );
      } else if (sources.get(old) !== sources.get(item)) {
        if (old === pressed) {
          old.replaceWith(item);
          (item as HTMLElement).focus();
        } else if (!isInUse(old))
          steadily(
            () => old.replaceWith(item),
            () => item.replaceWith(old),
          );
      }
      previous = [item, old].find((each) => each?.parentNode === region) ?? previous;
    }
  }

  async function refresh(): Promise<void> {
    const [turn, query] = [++newest, location.hash.slice(1)];
    document.body.classList.toggle('loading', shown !== query && shown !== SIGNED_OUT);
    const response = await send(`/?${query}`).catch(() => undefined);
    const text = await response?.text().catch(() => undefined);
    if (turn !== newest) return;
    const isPage = text !== undefined && (response?.ok || response?.status === 401);
    const trouble = isPage ? '' : `This page is not up to date: ${text ? JSON.parse(text).error : UNREACHABLE}.`;
    const notice = find('#trouble');
    if (notice && notice.textContent !== trouble) notice.textContent = trouble;
    if (!isPage) return;
    const page = new DOMParser().parseFromString(text, 'text/html');
    for (const item of page.querySelectorAll('[data-live] > *')) sources.set(item, item.outerHTML);
    document.title = page.title;
    const view = response.ok ? query : SIGNED_OUT;
    if (view === shown) {
      for (const fresh of page.querySelectorAll('[data-live]')) update(find(`#${fresh.id}`) ?? fresh, fresh);
      return;
    }
    shown = view;
    const focused = document.activeElement?.id;
    document.body.replaceWith(page.body);
    document.documentElement.classList.add('ready');
    if (focused) document.getElementById(focused)?.focus();
  }

  async function signIn(secret: string, refusal: string): Promise<void> {
    const response = await send('/session', JSON.stringify({ secret }));
    if (response.ok) localStorage.session = (await response.json()).session;
    await refresh();
    find('#refusal')?.replaceChildren(refusal);
  }

  async function arrive(): Promise<void> {
    const code = new URLSearchParams(location.hash.slice(1)).get('code');
    if (!code) return refresh();
    history.replaceState(null, '', '/');
    await signIn(code, 'That link has been used already, or is too old.');
  }

  async function press(button: HTMLElement): Promise<void> {
    const card = button.closest('li, article');
    const response = await send(`/actions/${button.dataset.action}`, button.dataset.body).catch(() => undefined);
    const { done, error } = (await response?.json()) ?? { error: UNREACHABLE };
    const outcome = button.parentElement?.querySelector('output');
    if (outcome) {
      outcome.textContent = done ?? error;
      outcome.className = done ? 'good' : 'bad';
      // Focus alone would scroll it to the middle, and so take the card from under the pointer.
      outcome.focus({ preventScroll: true });
      outcome.scrollIntoView({ block: 'nearest' });
    } else if (error) alert(error);
    if (card && done) retire(card);
    pressed = button;
    await refresh();
  }

  addEventListener('click', ({ target, detail: clicks }) => {
    const button = (target as Element).closest<HTMLElement>('button[data-action]');
    if (button && clicks < 2) press(button);
  });
  addEventListener('submit', (event) => {
    event.preventDefault();
    signIn((find('#token') as HTMLInputElement).value, 'That is not the token.');
  });
  addEventListener('hashchange', arrive);
  const poll = (step: Promise<void>) => step.finally(() => setTimeout(() => poll(refresh()), REFRESH_MILLISECONDS));
  poll(arrive());
}
