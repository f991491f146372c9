import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { StoredOAuthClientInformation, StoredOAuthTokens } from '@modelcontextprotocol/client';
import { sluiceFolder } from '../../config/load.ts';

/** What is kept of the login to one server. */
export interface Credentials {
  client?: StoredOAuthClientInformation;
  tokens?: StoredOAuthTokens;
  expiresAt?: number;
  /** The scopes that were last asked for. */
  scope?: string;
  callbackPort?: number;
  resourceMetadataUrl?: string;
}

/** Named by a hash, since a URL may hold a key. A token is found by no other URL than its own. */
export function credentialsFile(url: URL): string {
  return join(sluiceFolder(), 'logins', `${hash('sha256', url.href).slice(0, 32)}.json`);
}

/** A file that is missing or spoilt costs a new login, and no more. */
export function readCredentials(url: URL): Credentials {
  try {
    return { ...JSON.parse(readFileSync(credentialsFile(url), 'utf8')) };
  } catch {
    return {};
  }
}

export const needsRefresh = ({ expiresAt, tokens }: Credentials) =>
  expiresAt !== undefined && expiresAt <= Date.now() && tokens?.refresh_token !== undefined;
