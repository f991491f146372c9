import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import spawn from 'cross-spawn';
import { causeOf } from '../../config/errors.ts';
import { findConfigFile } from '../../config/load.ts';
import { TIMEOUT_SECONDS } from '../hook/protocol.ts';
import { findProgram } from '../launcher.ts';
import { objectFrom, objectIn, stringIn } from '../values.ts';

export interface CanaryResult {
  /** `failed`: it denied for another reason than the canary, or did not answer. */
  readonly outcome: 'denied' | 'passed' | 'failed';
  readonly cause?: string;
}

/** Asks a hook about a command that would print a made-up token. Nothing runs that command. */
export function runCanary([name, ...args]: readonly string[]): CanaryResult {
  // The system's own search may try the working folder first, as Windows always does.
  const command = findProgram(name);
  if (!command) return { outcome: 'failed', cause: `${name} is not found` };
  const token = `ghp_${randomBytes(64).toString('base64').replace(/\W/g, '').slice(0, 36)}`;
  const event = { hook_event_name: 'PreToolUse', tool_name: 'Bash', tool_input: { command: `echo ${token}` } };
  // The real config, but a record of its own.
  const folder = mkdtempSync(join(tmpdir(), 'sluice-canary-'));
  const env = { ...process.env, SLUICE_CONFIG: findConfigFile(undefined), SLUICE_HOME: folder };
  const run = spawn.sync(command, args, { input: JSON.stringify(event), env, timeout: TIMEOUT_SECONDS * 1000 });
  rmSync(folder, { recursive: true, force: true });
  if (run.error) return { outcome: 'failed', cause: causeOf(run.error) };

  const { permissionDecisionReason } = objectIn(objectFrom(run.stdout).hookSpecificOutput);
  const reason = run.status === 0 ? stringIn(permissionDecisionReason) : run.stderr.toString();
  if (reason === undefined) return { outcome: 'passed' };
  if (reason.includes('rule secret.')) return { outcome: 'denied' };
  return {
    outcome: 'failed',
    cause: /^.*(?:Error|[Ss]luice|error:).*/m.exec(reason)?.[0] ?? `exit status ${run.status}`,
  };
}
