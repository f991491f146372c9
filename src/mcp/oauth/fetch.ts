import type { FetchLike } from '@modelcontextprotocol/client';
import { fetch } from 'undici';
import { isLoopback } from '../../config/address.ts';
import { MOST_REDIRECTS, type Network, networkCause, redirectOf } from '../remote/network.ts';
import { isPassing } from '../remote/outcome.ts';
import type { Target } from '../remote/target.ts';

const TIMEOUT_MILLISECONDS = 30_000;
const LONGEST_BODY = 1 << 20;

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
  const follow = async (url: URL, init: RequestInit, redirects: number): Promise<Response> => {
    checkLoginUrl(url, target.url);
    const given = url.origin === target.url.origin ? target.headers : {};
    const headers = { 'user-agent': 'sluice', ...given, ...Object.fromEntries(new Headers(init.headers)) };
    const response = await fetchWhole(url, { ...init, headers, dispatcher: network.dispatcher });
    // Some gateways fail for a document that they do not have, and a login can do without the resource's own.
    const isOptional =
      init.method !== 'POST' && (response.status === 502 || url.pathname.includes('protected-resource'));
    if (isPassing(response) && !isOptional)
      throw new TypeError(`${url.host} answered HTTP ${response.status}; try again in a moment`);
    const next = redirectOf(response.status, response.headers.get('location'), url);
    // A POST holds a code, a token or a secret, so it stays within its origin.
    const mayFollow = next && (init.method !== 'POST' || (next.origin === url.origin && response.status >= 307));
    return mayFollow && redirects < MOST_REDIRECTS ? follow(next, init, redirects + 1) : response;
  };
  return (address, init = {}) => follow(new URL(address), init, 0);
}

async function fetchWhole(url: URL, init: object): Promise<Response> {
  try {
    const signal = AbortSignal.timeout(TIMEOUT_MILLISECONDS);
    const { status, headers, body } = await fetch(url, { ...init, redirect: 'manual', signal });
    const parts: Uint8Array[] = [];
    let length = 0;
    for await (const part of body ?? []) {
      length += part.length;
      if (length > LONGEST_BODY) throw new Error(`its answer is larger than ${LONGEST_BODY} bytes`);
      parts.push(part);
    }
    return new Response(body && Buffer.concat(parts), { status, headers: [...headers] });
  } catch (error) {
    // The client takes any kind but fetch's own for "there is no such document", and guesses on.
    throw new TypeError(`${url.host}: ${networkCause(((error as Error).cause ?? error) as Error, false)}`);
  }
}
