import {
  type AuthOptions,
  auth,
  computeScopeUnion,
  extractWWWAuthenticateParams,
  isStrictScopeSuperset,
} from '@modelcontextprotocol/client';
import { openInBrowser } from '../../config/browser.ts';
import type { Network } from '../remote/network.ts';
import type { Target } from '../remote/target.ts';
import { Callback } from './callback.ts';
import { type Credentials, needsRefresh, readCredentials } from './credentials.ts';
import { checkLoginUrl, loginFetch } from './fetch.ts';
import { Provider } from './provider.ts';
import { isLocked, withLock } from './vault.ts';

/** Why a new token is needed. */
export interface Need {
  /** The token that did not do. */
  readonly refused?: string;
  /** The server's `WWW-Authenticate` header. */
  readonly challenge?: string;
  readonly needsScope?: boolean;
  readonly mayOpenBrowser: boolean;
  /** The user asked to log in, whatever is stored. */
  readonly isAskedFor?: boolean;
}

export interface Surroundings {
  readonly target: Target;
  readonly network: Network;
  tell(text: string): void;
}

const LONGEST_CAUSE = 300;

/** Gets a token: another process's newer one, a refreshed one, or one through the browser. */
export function authorize(around: Surroundings, need: Need): Promise<{ credentials: Credentials; isFresh: boolean }> {
  const { target } = around;
  if (need.isAskedFor && isLocked(target.url))
    around.tell('waiting for another login to this server; finish it in the browser, or end the proxy that began it');
  return withLock(target.url, async () => {
    const credentials = readCredentials(target.url);
    const provider = new Provider(target, credentials);
    const stored = credentials.tokens?.access_token;
    const isUsable = stored !== undefined && stored !== need.refused && !needsRefresh(credentials);
    if (isUsable && !need.isAskedFor) return { credentials, isFresh: false };
    await obtain(provider, around, need).catch((error: Error) => {
      throw new Error(causeIn(error));
    });
    return { credentials, isFresh: true };
  });
}

async function obtain(provider: Provider, { target, network, tell }: Surroundings, need: Need): Promise<void> {
  const { credentials } = provider;
  const asked = extractWWWAuthenticateParams(
    new Response(null, { headers: { 'www-authenticate': need.challenge ?? '' } }),
  );
  const held = computeScopeUnion(credentials.scope, credentials.tokens?.scope);
  const scope = need.needsScope ? computeScopeUnion(held, asked.scope) : (target.scope ?? asked.scope);
  if (need.needsScope && credentials.tokens && !isStrictScopeSuperset(scope, held)) {
    throw new Error('the scope that it wants was asked for already');
  }
  credentials.resourceMetadataUrl = asked.resourceMetadataUrl?.href ?? credentials.resourceMetadataUrl;
  // The client takes any failure of a refresh for a reason to open the browser.
  let outage: unknown;
  const fetch = loginFetch(target, network);
  const options: AuthOptions = {
    serverUrl: target.url,
    resourceMetadataUrl: URL.parse(credentials.resourceMetadataUrl ?? '') ?? undefined,
    scope,
    fetchFn: (address, init) =>
      fetch(address, init).catch((error) => {
        outage = error;
        throw error;
      }),
  };

  const mayRefresh = credentials.tokens?.refresh_token && !need.needsScope && !need.isAskedFor;
  if (mayRefresh && (await auth(provider, options)) === 'AUTHORIZED') return;
  if (outage) throw outage;
  if (!need.mayOpenBrowser) throw new Error('it needs the browser');

  const callback = await Callback.open(target.callbackPort, credentials.callbackPort);
  try {
    // A server that has forgotten a registration says so only in the browser, so asking to log in registers anew.
    provider.useCallback(callback, need.isAskedFor);
    await auth(provider, { ...options, forceReauthorization: true });
    const url = provider.authorizationUrl as URL;
    checkLoginUrl(url, target.url);
    credentials.scope = url.searchParams.get('scope') ?? undefined;
    const visit = callback.visit();
    tell(`to log in to ${target.url.host}, open ${url.href}`);
    await openInBrowser(url);
    const query = await visit;
    const authorizationCode = query.get('code');
    if (!authorizationCode)
      throw new Error(`the server refused it: ${/^\w{1,40}$/.exec(query.get('error') ?? '') ?? 'no code'}`);
    await auth(provider, { ...options, authorizationCode, iss: query.get('iss') ?? undefined });
  } finally {
    callback.close();
  }
}

/** The client's errors may quote a whole body from the token endpoint, or the request's own secrets. */
function causeIn({ name, message }: Error): string {
  if (name === 'ZodError' || name === 'SyntaxError') return 'the server sent a document that is not valid OAuth';
  if (/dynamic client registration/i.test(message)) {
    const [status = ''] = / \(HTTP \d+\)/.exec(message) ?? [];
    return `the server does not register Sluice as a client${status}, so a login needs --client-id`;
  }
  const [ownWords] = message.split(/: Invalid OAuth error response|: <|\n/);
  return ownWords.replace(/(?<![\w./-])[\w.~+=-]{24,}/g, '[hidden]').slice(0, LONGEST_CAUSE);
}
