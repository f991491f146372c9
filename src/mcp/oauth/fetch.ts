import type { FetchLike } from '@modelcontextprotocol/client';
import { isLoopback } from '../../config/address.ts';
import type { Network } from '../remote/network.ts';
import { networkCause } from '../remote/outcome.ts';
import type { Target } from '../remote/target.ts';

const TIMEOUT_MILLISECONDS = 30_000;
const LONGEST_BODY = 1 << 20;
const EMPTY_STATUSES = [204, 205, 304];

/** A server names the URLs of its login. One on the internet must not point Sluice at this machine, or at plain HTTP. */
export function checkLoginUrl(url: URL, server: URL): void {
  const isWeb = url.protocol === 'https:' || url.protocol === 'http:';
  const isSafe = isLoopback(url.hostname) ? isLoopback(server.hostname) : url.protocol === 'https:';
  if (isWeb && (isSafe || url.origin === server.origin)) return;
  throw new Error(
    `the server named ${isWeb ? url.origin : `a ${url.protocol} URL`}, which is not a safe place to log in`,
  );
}

/** The OAuth client's way to the network: bounded in time and size, and with the user's headers for their origin alone. */
export function loginFetch(target: Target, network: Network): FetchLike {
  return async (address, init) => {
    const url = new URL(address);
    checkLoginUrl(url, target.url);
    const given = url.origin === target.url.origin ? target.headers : {};
    try {
      const {
        statusCode: status,
        headers,
        body,
      } = await network.dispatcher.request({
        origin: url.origin,
        path: url.pathname + url.search,
        method: init?.method ?? 'GET',
        headers: { 'user-agent': 'sluice', ...given, ...Object.fromEntries(new Headers(init?.headers)) },
        body: init?.body?.toString(),
        signal: AbortSignal.timeout(TIMEOUT_MILLISECONDS),
      });
      const parts: Buffer[] = [];
      let length = 0;
      for await (const part of body) {
        length += part.length;
        if (length > LONGEST_BODY) throw new Error(`its answer is larger than ${LONGEST_BODY} bytes`);
        parts.push(part);
      }
      return new Response(EMPTY_STATUSES.includes(status) ? null : Buffer.concat(parts), {
        status,
        headers: Object.entries(headers).map(([name, value]): [string, string] => [name, String(value)]),
      });
    } catch (error) {
      // As from fetch. The client takes any other kind for "there is no such document", and guesses on.
      throw new TypeError(`${url.host}: ${networkCause(error as Error, false)}`);
    }
  };
}
