import type { IncomingMessage, ServerResponse } from 'node:http';
import { answersTo } from '../config/address.ts';
import { Failure } from './failure.ts';
import { fetchPage } from './fetch.ts';
import { sendJson } from './replies.ts';
import type { Route } from './route.ts';

// The proxy is also reached by any of this machine's addresses, but by no name other than localhost.
const ANY_ADDRESS = { host: '0.0.0.0', port: 0 };
const BROWSER_ENGINE = /AppleWebKit\/|Gecko\/\d/;

export async function serveEndpoint(
  route: Route,
  target: string,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const { stats, config } = route.gate;
  const [path] = target.split('?', 1);
  if (mayComeFromPage(request, path)) throw new Failure(403, "a web page cannot use Sluice's endpoints");
  if (request.method !== 'GET' && request.method !== 'HEAD') throw new Failure(405, "Sluice's endpoints take GET");
  switch (path) {
    case '/fetch':
      stats.requests.fetch++;
      return sendJson(response, 200, await fetchPage(route, urlIn(target.slice(path.length + 1)), response));
    case '/health':
      return sendJson(response, 200, {
        status: 'ok',
        preset: config.preset,
        mode: config.mode,
        tls_interception: config.tls_interception.enabled,
        uptime_seconds: stats.uptimeSeconds,
      });
    case '/stats':
      return sendJson(response, 200, stats);
    case '/metrics': {
      const registry = await stats.prometheus();
      return void response.setHeader('content-type', registry.contentType).end(await registry.metrics());
    }
    default:
      throw new Failure(404, "Sluice's endpoints are /fetch?url=, /health, /metrics and /stats");
  }
}

/** A URL that was not escaped runs to the end of the query, its own parameters included. */
function urlIn(query: string): string {
  const url = /(?:^|&)url=(https?:\/\/.*)/is.exec(query)?.[1] ?? new URLSearchParams(query).get('url')?.trim();
  if (!url || !URL.canParse(url)) throw new Failure(400, 'give a whole URL, as in /fetch?url=https://example.com/');
  return url;
}

function mayComeFromPage({ headers, socket }: IncomingMessage, path: string): boolean {
  const isLocalOnly = /^(?:127\.|::1$|::ffff:127\.)/.test(socket.localAddress ?? '');
  if (isLocalOnly && !answersTo(ANY_ADDRESS, headers.host ?? 'localhost')) return true;
  if (headers.origin !== undefined || headers.referer !== undefined) return true;
  // "none" is an address that the user typed, or one that a typed address redirected to.
  const site = headers['sec-fetch-site'];
  if (site !== undefined) return site !== 'none' || path === '/fetch';
  // Browsers leave that header out for addresses such as 0.0.0.0.
  return BROWSER_ENGINE.test(headers['user-agent'] ?? '');
}
