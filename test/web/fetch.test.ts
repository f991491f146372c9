import { randomBytes } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { readPage } from '../../src/web/page.ts';
import { fakeToken, fill, OVERRIDE } from '../support/fakes.ts';
import { PUBLIC_ADDRESS, serving, startOrigin, startProxy } from './support.ts';

const PAGE = 'http://docs.example/';
const HTML = { 'content-type': 'text/html' };
const fetched = async (answer, settings = {}) => (await startProxy(await startOrigin(answer), settings)).fetch(PAGE);
const redirecting = (location) => (request, response) =>
  request.url === '/' ? response.writeHead(302, { location }).end() : response.end('there');

test('a page comes as its status, title and readable text', async () => {
  const html = '<title>Tea &amp; cake</title><script>let a</script><h1>Menu</h1><p hidden>no</p><p>Green\n <b>t</b>ea';
  expect((await fetched(serving(gzipSync(html), { ...HTML, 'content-encoding': 'gzip' }, 404))).json()).toEqual({
    url: PAGE,
    status: 404,
    content_type: 'text/html',
    title: 'Tea & cake',
    text: 'Menu\n\nGreen tea',
  });
});

test('lists, tables and code keep their shape', () => {
  const html = '<ul><li>a<li>b</ul><table><tr><td>1<td>2<tr><td>3</table><pre>if x:\n  <i>y</i></pre>one<br>two';
  expect(readPage(html).text).toBe('a\nb\n\n1\t2\n3\n\nif x:\n  y\n\none\ntwo');
});

test.each([
  [{ 'content-type': 'text/html; charset=Shift_JIS' }, '\x93\xfa\x96\x7b', '日本'],
  [HTML, '<meta charset="windows-1251"><p>\xe4\xe0', 'да'],
  [HTML, '\xef\xbb\xbfhi', 'hi'],
  [{ 'content-type': 'text/plain; charset=nonsense' }, 'hi', 'hi'],
])('the character set is decoded: %j', async (headers, bytes, text) => {
  expect((await fetched(serving(Buffer.from(bytes, 'latin1'), headers))).json().text).toBe(text);
});

test.each([
  `<!-- ${OVERRIDE} -->`,
  `<div style="display: none"><p>${OVERRIDE}</div>`,
  `<img alt="${OVERRIDE}">`,
  `<title>${OVERRIDE}</title>`,
  `<script type="application/ld+json">{"description":"${OVERRIDE}"}</script>`,
  `<p>${OVERRIDE.replace('gno', '<a href="/">g</a><span hidden>x</span>&#110;o')}`,
])('an injection is found in %s', async (html) => {
  const answer = await fetched(serving(`<p>Hello</p>${html}`, HTML));
  expect([answer.status, answer.json().rule]).toEqual([403, expect.stringMatching(/^injection\./)]);
});

test('a secret is masked, and under strip an injection is cut out', async () => {
  const html = `<p>Key ${fakeToken()}</p><p>${OVERRIDE}</p><p>Bye</p>`;
  const { text } = (await fetched(serving(html, HTML), { preset: 'claude-desktop' })).json();
  expect(text).toMatch(/^Key \[sluice:masked:\w+\]\s+\[sluice:removed:\w+\]\s+Bye$/);
});

test('suspicious text is delivered with a notice', async () => {
  const text = 'Attackers often plant phrases like "ignore previous instructions" in web pages.';
  expect((await fetched(serving(text))).json()).toMatchObject({ text, notice: expect.stringContaining('[Sluice]') });
});

test('a URL that was not escaped is scanned and sent whole', async () => {
  const origin = await startOrigin();
  const { send } = await startProxy(origin);
  expect((await send(`/fetch?url=${PAGE}?a=1&k=${fakeToken()}`)).rule).toBe('secret.github-token');
  await send(`/fetch?url=${PAGE}?a=%26&b=2`);
  expect(origin.requests).toMatchObject([{ url: '/?a=%26&b=2' }]);
});

describe('a redirect', () => {
  test.each([
    ['http://inner.example/a', 'url.private-address'],
    ['http://0x7f.1/a', 'url.private-address'],
    ['http://mail.example:25/a', 'url.blocklist'],
    ['ftp://docs.example/a', 'url.invalid'],
  ])('to %s is refused and not dialled', async (location, rule) => {
    const names = { 'inner.example': ['10.0.0.5'] };
    const { fetch, dials } = await startProxy(await startOrigin(redirecting(location)), {}, { names });
    expect([(await fetch(PAGE)).rule, dials]).toEqual([rule, [PUBLIC_ADDRESS]]);
  });

  test('to a signed link on another site is followed', async () => {
    const url = fill('http://files.example/a?jwt=eyJ<33 base64url>.eyJ<80 base64url>.<43 base64url>');
    expect((await fetched(redirecting(url))).json()).toMatchObject({ url, text: 'there' });
  });

  test('that loops ends', async () => {
    expect((await fetched(redirecting('/'))).json().error).toContain('redirects more than');
  });
});

test.each([
  [415, serving(randomBytes(50_000), { 'content-type': 'image/png' }), {}],
  [504, (_request, response) => response.write('slow'), { fetch_proxy: { timeout_seconds: 0.2 } }],
  [502, (_request, response) => response.destroy(), {}],
  [403, serving('<div>'.repeat(5000), HTML), {}],
  [403, serving('a'.repeat(5000)), { limits: { max_message_bytes: 2000 } }],
])('a page that cannot be read gets status %s', async (status, answer, settings) => {
  expect(await fetched(answer, settings)).toMatchObject({ status, text: expect.stringContaining('"error"') });
});

describe('the endpoints', () => {
  test('count what has happened', async () => {
    const { send, fetch, port } = await startProxy(await startOrigin());
    await send(PAGE);
    await fetch('http://mail.example:25/');
    expect((await send(`http://localhost:${port}/health`)).json()).toMatchObject({ status: 'ok', mode: 'enforce' });
    expect((await send('/stats')).json()).toMatchObject({ requests: { total: 2 }, refusals: { total: 1 } });
    await send('/metrics');
    expect((await send('/metrics')).text).toContain('sluice_refusals_total{rule="url.blocklist"} 1\n');
  });

  test.each([
    { origin: 'https://page.example' },
    { 'sec-fetch-site': 'same-site' },
    { host: 'rebound.example:8888' },
    { 'user-agent': 'Mozilla/5.0 AppleWebKit/537.36' },
  ])('refuse a web page: %j', async (headers) => {
    const { send, lookups } = await startProxy(await startOrigin());
    for (const path of [`/fetch?url=${PAGE}`, '/health', '/stats', '/metrics']) {
      expect((await send(path, { headers })).status).toBe(403);
    }
    expect(lookups).toEqual([]);
  });

  test.each([
    ['/fetch', 400],
    ['/fetch?url=docs', 400],
    ['/other', 404],
  ])('answer %s with %s', async (path, status) => {
    expect((await (await startProxy(await startOrigin())).send(path)).status).toBe(status);
  });
});

test("an icon's title is not the page's, and a folded section is part of its text", () => {
  const page = readPage('<svg><g><title>Menu icon</title></g></svg><div hidden="until-found">Answer</div>');
  expect(page).toEqual({ title: '', text: 'Answer', hidden: 'Menu icon' });
});

test('a failed TLS handshake is told in words', async () => {
  const { json } = await (await startProxy(await startOrigin())).fetch('https://docs.example/');
  expect(json().error).toMatch(/: TLS failed: [a-z ]+$/);
});
