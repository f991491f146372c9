import { resolve } from 'node:path';
import { UserError } from '../config/errors.ts';
import { expandTilde } from '../config/load.ts';
import { reportOf } from '../review/report/report.ts';
import { saveReport } from '../review/report/save.ts';
import { timeSince } from '../review/since.ts';
import { Store } from '../store/store.ts';
import { complain, print, visible } from './terminal.ts';

export async function report({ output, since }: { output: string; since: string }): Promise<void> {
  const start = Math.max(0, timeSince(since));
  if (start > Date.now()) throw new UserError('--since names a time that has not come yet');
  const make = async () => {
    const { text, problem } = await reportOf(new Store(), start);
    if (problem) complain(`the chain is broken: ${problem}`);
    return text;
  };
  if (output === '-') return print(await make());
  const file = resolve(expandTilde(output));
  await saveReport(file, make);
  print(`Wrote ${visible(file)}`);
}
