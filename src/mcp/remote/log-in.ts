import { UserError } from '../../config/errors.ts';
import { type Http, POST_HEADERS } from './http.ts';
import { describe } from './outcome.ts';
import { Stopper } from './stopper.ts';

// It starts no session, and a server checks the login before it reads the body.
const PROBE = Buffer.from('{"jsonrpc":"2.0","id":0,"method":"ping"}');
const PROBE_MILLISECONDS = 30_000;

/** Logs in ahead of time. The server's refusal of a request without a token says where, and for which scopes. */
export async function logIn(http: Http): Promise<void> {
  const { headers, url } = http.target;
  if (headers.authorization) throw new UserError('with an Authorization header there is no need to log in');
  const stopper = new Stopper();
  setTimeout(() => stopper.stop(), PROBE_MILLISECONDS).unref();
  const outcome = await http.follow({ method: 'POST', headers: POST_HEADERS, body: PROBE, stopper });
  try {
    if (outcome.failure) throw new Error(stopper.isStopped ? 'it does not answer' : describe(outcome, http.hide));
    const challenge = String(outcome.headers['www-authenticate'] ?? '');
    await http.login.renew({ challenge, mayOpenBrowser: true, isAskedFor: true });
  } catch (error) {
    const hint = outcome.failure || outcome.status === 401 ? '' : '. It did not ask for a login, and may need none';
    throw new UserError(`cannot log in to ${url.host}: ${http.hide((error as Error).message)}${hint}`, 1);
  }
}
