import { createReadStream, statSync, writeFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { causeOf, UserError } from '../../config/errors.ts';
import { REPORT_OPENING } from './report.ts';

/** Replaces an earlier report, and nothing else. `make` is not called for a file that would be refused. */
export async function saveReport(file: string, make: () => Promise<string>): Promise<void> {
  const failure = (error: unknown) => new UserError(`cannot write ${file}: ${causeOf(error)}`);
  const isFree = await isReplaceable(file).catch((error) => Promise.reject(failure(error)));
  if (!isFree) throw new UserError(`${file} exists and is not a Sluice report; name another file with -o`);
  const report = await make();
  try {
    writeFileSync(file, report, { mode: 0o600 });
  } catch (error) {
    throw failure(error);
  }
}

async function isReplaceable(file: string): Promise<boolean> {
  if (!statSync(file, { throwIfNoEntry: false })?.size) return true;
  return (await text(createReadStream(file, { end: REPORT_OPENING.length - 1 }))) === REPORT_OPENING;
}
