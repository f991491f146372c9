import { posix } from 'node:path';
import { statsOf } from './disk.ts';
import type { Step } from './intent.ts';
import { absolute, addPlace } from './places.ts';
import { isCredentialStore, isEnvFile, staysGuarded } from './profiles.ts';

const SERVED = /(?:^|\/)(?:public|static|www|dist|build|docs|tmp)(?:\/|$)/;
/** Where keys are installed. */
const KEEPS_KEYS = /^\/etc\/(?:[^/]+\/)?(?:ssl|tls|pki|certs|keys)\/|^~\/\.(?:ssh|kube)\/[^/]+$/;

/** A copy into a folder writes a file in it. And one that stays near, under a guarded name, gives nothing away. */
export function settleCopies(step: Step, written: string, cwd: string): void {
  const destination = absolute(written, cwd);
  const intoFolder = /(?:^\.|\/)$/.test(written) || statsOf(destination)?.isDirectory();
  for (const [index, source] of [...step.paths.entries()]) {
    if (source.access !== 'read') continue;
    const name = posix.basename(source.path);
    const copy = intoFolder ? posix.join(destination, name) : destination;
    if (intoFolder) addPlace(step, copy, 'write', cwd, source.isPattern);
    const folder = posix.dirname(copy);
    // A project's own keys are moved about in it, and environment files are copied between its worktrees too.
    const isInProject = folder === cwd || (/^(?:\.\.?\/)?\.?\w/.test(written) && !SERVED.test(written));
    const isOwnKey = /\.(?:key|pem|p12|pfx)$/.test(name) && posix.dirname(source.path) === cwd && copy.startsWith(cwd);
    const staysNear =
      KEEPS_KEYS.test(copy.replace(absolute('~', '/'), '~')) ||
      folder === posix.dirname(source.path) ||
      (isInProject && (isEnvFile(name) || isOwnKey));
    if (staysNear && isCredentialStore(source.path) && staysGuarded(source.path, copy))
      step.paths[index] = { ...source, access: 'use' };
  }
}
