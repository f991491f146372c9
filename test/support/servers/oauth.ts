import { createHash } from 'node:crypto';
import { fill } from '../fakes.ts';
import { mockRemote } from './http.ts';

/** A server whose calls need a token, and on another origin the server that issues them. Each refresh token works once. */
export async function mockProtected({
  metadata = {},
  refuses = false,
  expiresIn = 3600,
  before = () => {},
  answer = () => {},
} = {}) {
  const state = { access: undefined, refresh: undefined, issued: [], logins: 0, refreshes: 0 };
  let challenge;
  const issuer = await mockRemote((seen) => {
    if (before(seen)) return true;
    const { path, body, json, response } = seen;
    const { pathname, searchParams: query } = new URL(path, issuer.origin);
    const form = new URLSearchParams(body);
    if (pathname === '/.well-known/oauth-authorization-server') {
      const endpoints = ['authorization', 'token', 'registration', 'revocation'].map((name) => [
        `${name}_endpoint`,
        `${issuer.origin}/${name}`,
      ]);
      return json({
        issuer: issuer.origin,
        ...Object.fromEntries(endpoints),
        response_types_supported: ['code'],
        ...metadata,
      });
    }
    if (pathname === '/revocation') return json('');
    if (pathname === '/registration') return json({ ...JSON.parse(body), client_id: 'registered' }, 201);
    if (pathname === '/authorization') {
      state.logins++;
      challenge = query.get('code_challenge');
      const location = `${query.get('redirect_uri')}?${refuses ? 'error=access_denied' : 'code=c'}&state=${query.get('state')}`;
      return response.writeHead(302, { location }).end();
    }
    const isRefresh = form.get('grant_type') === 'refresh_token';
    const proof = createHash('sha256')
      .update(form.get('code_verifier') ?? '')
      .digest('base64url');
    if (isRefresh ? form.get('refresh_token') !== state.refresh : proof !== challenge)
      return json({ error: 'invalid_grant' }, 400);
    state.refreshes += Number(isRefresh);
    [state.access, state.refresh] = [1, 2].map((offset) => fill('<32 alnum>', state.issued.length + offset));
    state.issued.push(state.access, state.refresh);
    return json({
      access_token: state.access,
      refresh_token: state.refresh,
      token_type: 'Bearer',
      expires_in: expiresIn,
    });
  });
  const remote = await mockRemote((seen) => {
    const { path, method, headers, json } = seen;
    if (path === '/about') return json({ resource: remote.url, authorization_servers: [issuer.origin] });
    const isAllowed = !['tools/call', 'ping'].includes(method) || headers.authorization === `Bearer ${state.access}`;
    if (isAllowed) return answer(seen);
    return json({}, 401, { 'www-authenticate': `Bearer resource_metadata="${remote.origin}/about"` });
  });
  return { remote, issuer, state };
}
