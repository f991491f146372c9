import { hash, randomBytes } from 'node:crypto';
import { chmodSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { causeOf, UserError } from '../../config/errors.ts';
import { isSameSecret } from '../../config/serving.ts';

const LINK_MILLISECONDS = 10 * 60_000;

export const newSecret = () => randomBytes(24).toString('base64url');

// Only digests are looked up, so the time that it takes says nothing about a secret.
const digestOf = (secret: string) => hash('sha256', secret);

/** `SLUICE_TOKEN`, else one that is made on first use and kept in Sluice's folder. */
export function loadToken(folder: string): { token: string; source: string } {
  const given = process.env.SLUICE_TOKEN?.trim();
  const source = given ? 'SLUICE_TOKEN' : join(folder, 'dashboard.token');
  const token = given || keptToken(source);
  if (!/^[ -~]+$/.test(token)) throw new UserError(`the token in ${source} must be one line of ASCII, to fit a header`);
  return { token, source };
}

function keptToken(file: string): string {
  try {
    const kept = existsSync(file) ? readFileSync(file, 'utf8').trim() : '';
    if (!kept) writeFileSync(file, `${newSecret()}\n`, { mode: 0o600 });
    chmodSync(file, 0o600);
    return readFileSync(file, 'utf8').trim();
  } catch (error) {
    throw new UserError(`cannot keep the token in ${file}: ${causeOf(error)}`);
  }
}

/**
 * Who may use the dashboard. A browser never keeps the token: it trades a link's code for a session, which ends with
 * this process. It keeps that in its storage for this very port, since a cookie would go to every port of the host.
 */
export class Access {
  private readonly tokens: readonly string[];
  private readonly sessions = new Set<string>();
  private readonly codes = new Map<string, { expires: number; session?: string }>();

  constructor(...tokens: string[]) {
    this.tokens = tokens;
  }

  isToken(secret: string): boolean {
    return this.tokens.some((token) => isSameSecret(token, secret));
  }

  admits(secret: string): boolean {
    return this.isToken(secret) || this.sessions.has(digestOf(secret));
  }

  newCode(): string {
    const code = newSecret();
    this.codes.set(digestOf(code), { expires: Date.now() + LINK_MILLISECONDS });
    return code;
  }

  /** A session, for a link's code or the token. `held` is the one that the browser already has. */
  signIn(secret: string, held: string): string | undefined {
    const code = this.codes.get(digestOf(secret));
    const isFresh = code !== undefined && Date.now() < code.expires;
    // A link shows in the list of processes. If two use it, the first may have been the thief.
    if (isFresh && code.session && code.session !== digestOf(held)) this.sessions.delete(code.session);
    if (!this.isToken(secret) && (!isFresh || code.session)) return undefined;
    const session = this.sessions.has(digestOf(held)) ? held : newSecret();
    this.sessions.add(digestOf(session));
    if (code) code.session = digestOf(session);
    return session;
  }
}
