import { UserError } from '../../config/errors.ts';
import { findConfigFile, loadConfig } from '../../config/load.ts';
import type { Config } from '../../config/schema.ts';
import type { Place } from '../setup/places.ts';

export interface Diagnosis {
  /** A note is a limit that nothing need be done about. */
  readonly status: 'ok' | 'note' | 'problem';
  readonly subject: string;
  readonly detail: string;
  readonly fix?: string;
}

export const ok = (subject: string, detail: string): Diagnosis => ({ status: 'ok', subject, detail });
export const note = (subject: string, detail: string, fix?: string): Diagnosis => ({
  status: 'note',
  subject,
  detail,
  fix,
});
export const problem = (subject: string, detail: string, fix: string): Diagnosis => ({
  status: 'problem',
  subject,
  detail,
  fix,
});

export const setupCommand = (words: string, { isShared }: Place) => `sluice ${words}${isShared ? ' --project' : ''}`;

export const BLOCK = 'after `sluice tune`, use `preset: claude-code`';
export const ENFORCE = 'set `mode: enforce` in its config, and take out any `--mode monitor`';

/** The config that a command with this `--config` would get, or what is wrong with it. */
export async function configOrProblem(subject: string, named: string | undefined): Promise<Config | Diagnosis> {
  try {
    return await loadConfig(findConfigFile(named));
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return problem(
      subject,
      error.message.replaceAll('\n', '; '),
      'mend the config, or run setup again with another `--config`',
    );
  }
}

export function fixForMissing(program: string, setup: string): string {
  return program === 'sluice' ? 'put `sluice` on your PATH, as `make install` does' : setup;
}
