import { responseEvent, type WebCall } from '../guard/web/events.ts';
import { ROOT } from '../json/document.ts';
import type { Answer } from './answer.ts';
import { HeldBody } from './bodies.ts';
import { textOf } from './charset.ts';
import { Failure, Unreadable } from './failure.ts';
import type { Client } from './gate.ts';
import { mediaTypeOf } from './headers.ts';
import { readPage } from './page.ts';
import { readText } from './response-text.ts';
import type { Route } from './route.ts';

const MOST_REDIRECTS = 10;
const REDIRECTS = new Set([301, 302, 303, 307, 308]);
const HEADERS = Object.entries({
  'user-agent': 'Sluice',
  accept: 'text/html, text/*;q=0.9, application/json;q=0.9, */*;q=0.5',
  'accept-encoding': 'gzip, deflate, br',
}).flat();

/** A page's readable text. Every redirect is judged as a request of its own. */
export async function fetchPage(route: Route, url: string, client: Client, redirects = 0): Promise<object> {
  const { gate } = route;
  if (redirects > MOST_REDIRECTS) throw new Failure(502, `the page redirects more than ${MOST_REDIRECTS} times`);
  const call = gate.call({ url });
  await gate.pass(call, client);
  const found = await gate.carryOut(call, client, () => pageOrRedirect(route, call, client));
  return typeof found === 'string' ? fetchPage(route, found, client, redirects + 1) : found;
}

async function pageOrRedirect(route: Route, call: WebCall, client: Client): Promise<object | string> {
  const { gate, upstream } = route;
  // As in a browser, what a URL cannot hold is escaped.
  const url = call.web.target?.href ?? call.web.url;
  const answer = upstream.send({ ...call.web, url }, { headers: HEADERS });
  const seconds = gate.config.fetch_proxy.timeout_seconds;
  const late = `the page took more than ${seconds} seconds (fetch_proxy.timeout_seconds)`;
  const timer = setTimeout(() => answer.abort(new Failure(504, late)), seconds * 1000);
  try {
    await answer.started();
    const { location } = answer.headers;
    if (!REDIRECTS.has(answer.status) || typeof location !== 'string') return await pageOf(route, call, answer, client);
    const written = Buffer.from(location, 'latin1').toString();
    const next = URL.parse(written, url)?.href ?? written;
    // The guard lets a signed link go out once it has seen it come in.
    await gate.pass(responseEvent(call, { location: next }), client);
    return next;
  } catch (error) {
    throw error instanceof Unreadable ? gate.refusalOfUnread(error, call.subject, 'reply') : error;
  } finally {
    clearTimeout(timer);
    answer.abort();
  }
}

async function pageOf({ gate, budget }: Route, call: WebCall, answer: Answer, client: Client): Promise<object> {
  const body = new HeldBody(answer, gate.config.limits, budget);
  const read = await readText(body, answer.headers).finally(() => body.release());
  if (typeof read === 'string')
    throw new Failure(415, 'the page is a binary file, which has no text; download it through the proxy');

  const type = mediaTypeOf(answer.headers);
  const text = textOf(read, answer.headers);
  const isHtml = type.includes('html') || (type === '' && /^\s*<(?:!doctype|html)/i.test(text));
  const page = isHtml ? readPage(text) : { title: '', text };
  const fields = { url: call.web.url, status: answer.status, content_type: type, ...page, notices: [] };
  const event = responseEvent(call, fields, undefined, { isFixed: false });
  const edited = await gate.pass({ ...event, content: event.document.member(ROOT, 'notices') }, client);
  const { hidden: _hidden, notices, ...shown } = edited ? JSON.parse(edited.toString()) : fields;
  return { ...shown, notice: notices[0]?.text };
}
