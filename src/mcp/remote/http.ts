import type { Config } from '../../config/schema.ts';
import { headOf, withCredentialsHidden } from '../../guard/quoted-credentials.ts';
import { withoutKeys } from '../../scan/url/keys.ts';
import { Login } from '../oauth/login.ts';
import { credentialsOf, SECRET_NAME } from './credentials.ts';
import { MOST_REDIRECTS, Network, redirectOf } from './network.ts';
import { describe, type Outcome } from './outcome.ts';
import type { Stopper } from './stopper.ts';
import type { Target } from './target.ts';
import { type Budget, type Receiver, Transfer } from './transfer.ts';
import { Turns } from './turns.ts';

export interface HttpRequest {
  readonly method: 'GET' | 'POST' | 'DELETE';
  readonly url?: URL;
  readonly headers: Readonly<Record<string, string>>;
  readonly body?: Buffer;
  readonly stopper: Stopper;
  readonly receiver?: Receiver;
  /** Only what the client is waiting for may open a browser. */
  readonly isAwaited?: boolean;
}

export const POST_HEADERS = { 'content-type': 'application/json', accept: 'application/json, text/event-stream' };

// With no Accept-Encoding a server may compress in any way.
const USUAL_HEADERS = { 'user-agent': 'sluice', 'accept-encoding': 'identity' };
const LONGEST_SHOWN_URL = 200;
const MOST_LOGINS = 3;
const LOGIN_ADVICE = "`sluice login` with the server's URL starts a new one. If it takes a key, check or add --header";

/** Requests to one remote server, with the user's headers and login, which go to no other origin. */
export class Http {
  readonly login: Login;
  readonly budget: Budget;
  readonly turns = new Turns();
  private readonly given: string[];
  private readonly network = new Network();

  constructor(
    readonly target: Target,
    limits: () => Config['limits'],
    tell: (text: string) => void,
  ) {
    this.login = new Login(target, this.network, tell);
    this.given = credentialsOf(target);
    this.budget = { used: 0, limits };
  }

  readonly credentials = (): string[] => this.login.tokens.concat(this.given);

  /** Servers echo credentials in their errors. */
  readonly hide = (text: string): string => withCredentialsHidden(text, this.credentials());

  /** For results, which may be written back. In those the guard masks a key from a header or the query. */
  readonly hideTokens = (text: string): string => withCredentialsHidden(text, this.login.tokens);

  /** Goes by a part that JSON has no reason to escape, which spares reading every reply twice. */
  mayQuoteCredential(line: Buffer): boolean {
    return this.credentials().some((value) => line.includes(/[\w-]{4,32}/.exec(headOf(value))?.[0] ?? ''));
  }

  /** A request goes again only after a refusal that shows that it did not run. */
  async send(request: HttpRequest): Promise<Outcome> {
    const { login } = this;
    if (login.isDue) await login.refresh();
    for (let logins = 0, curedStatus = 0; ; logins++) {
      const { token } = login;
      const outcome = await this.follow(request, token);
      const { status, headers } = outcome;
      const challenge = String(headers['www-authenticate'] ?? '');
      if (status !== 401 && !(status === 403 && challenge.includes('insufficient_scope'))) return outcome;
      const refusal = (reason: string) => ({ ...outcome, failure: `${describe(outcome, this.hide)}; ${reason}` });
      if (this.target.headers.authorization) return refusal('check the Authorization header that Sluice was given');
      if (request.stopper.isStopped) return outcome;
      if (logins === MOST_LOGINS || (status === 401 && curedStatus === 401)) {
        login.holdOff();
        return refusal('it refuses a fresh login too');
      }
      try {
        const isFresh = await login.renew({
          refused: token,
          challenge,
          needsScope: status === 403,
          mayOpenBrowser: request.isAwaited ?? false,
        });
        if (isFresh) curedStatus = status;
      } catch (error) {
        const keyed = Object.keys(this.target.headers).find((name) => SECRET_NAME.test(name));
        if (keyed && !token && !/bearer/i.test(challenge))
          return refusal(`check the ${keyed} header that Sluice was given, or log in with \`sluice login\``);
        return refusal(`the login failed (${(error as Error).message}). ${LOGIN_ADVICE}`);
      }
    }
  }

  /** One request, through redirects that stay within the origin. */
  async follow(request: HttpRequest, token?: string): Promise<Outcome> {
    const { method, body, stopper, receiver } = request;
    const headers: Record<string, string> = { ...USUAL_HEADERS, ...this.target.headers, ...request.headers };
    if (token) headers.authorization = `Bearer ${token}`;
    for (let url = request.url ?? this.target.url, redirects = 0; ; redirects++) {
      const options = { origin: url.origin, path: url.pathname + url.search, method, headers, body };
      const outcome = await new Promise<Outcome>((resolve) => {
        this.network.dispatcher.dispatch(options, new Transfer(stopper, receiver, this.budget, resolve));
      });
      const { status } = outcome;
      const next = redirectOf(status, outcome.headers.location, url);
      if (!next) return outcome;
      // After any other status a POST may have run.
      const keepsRequest = status === 307 || status === 308 || method === 'GET';
      if (next.origin !== url.origin || !keepsRequest || redirects === MOST_REDIRECTS) {
        // A query may hold a ticket.
        const where = withoutKeys({ origin: next.origin, pathname: next.pathname, search: '' }).slice(
          0,
          LONGEST_SHOWN_URL,
        );
        return { ...outcome, failure: `it redirects (HTTP ${status}) to ${where}, which Sluice does not follow` };
      }
      url = next;
    }
  }
}
