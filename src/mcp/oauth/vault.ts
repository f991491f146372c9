import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { checkSync, lock } from 'proper-lockfile';
import writeFileAtomic from 'write-file-atomic';
import { LOGIN_MILLISECONDS } from './callback.ts';
import { type Credentials, credentialsFile, readCredentials } from './credentials.ts';

const RETRY_MILLISECONDS = 200;

/** Runs a change to a server's login while no other process does. A refresh token may be good for one use only. */
export async function withLock<T>(url: URL, change: () => Promise<T>): Promise<T> {
  const file = credentialsFile(url);
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  const release = await lock(file, {
    realpath: false,
    retries: { retries: LOGIN_MILLISECONDS / RETRY_MILLISECONDS, factor: 1, minTimeout: RETRY_MILLISECONDS },
    // After a sleep the lock looks abandoned. By default that would end the process.
    onCompromised() {},
  }).catch((error: NodeJS.ErrnoException) => {
    throw error.code === 'ELOCKED' ? new Error('another login to this server is still under way') : error;
  });
  try {
    return await change();
  } finally {
    await release().catch(() => {});
  }
}

export const isLocked = (url: URL) => checkSync(credentialsFile(url), { realpath: false });

export function writeCredentials(url: URL, credentials: Credentials): void {
  writeFileAtomic.sync(credentialsFile(url), JSON.stringify(credentials), { mode: 0o600 });
}

/** Deletes a login, and gives what it held if there was one. */
export async function takeCredentials(url: URL): Promise<Credentials | undefined> {
  const file = credentialsFile(url);
  if (!existsSync(file)) return undefined;
  return withLock(url, async () => {
    const credentials = readCredentials(url);
    rmSync(file, { force: true });
    return credentials;
  });
}
