import { diagnose } from '../clients/doctor/doctor.ts';
import { print, printJson, visible } from './terminal.ts';

export async function doctor(options: { config?: string; json?: boolean }): Promise<void> {
  let section = '';
  let problems = 0;
  for await (const diagnosis of diagnose(options.config)) {
    const { status, subject, detail, fix } = diagnosis;
    if (status === 'problem') problems++;
    if (options.json) {
      printJson(diagnosis);
      continue;
    }
    if (diagnosis.section !== section) print(`${section && '\n'}${diagnosis.section}`);
    section = diagnosis.section;
    print(`  ${status.padEnd(8)} ${visible(`${subject}: ${detail}`)}`);
    if (fix) print(`           fix: ${visible(fix)}`);
  }
  if (!options.json) print(`\n${problems || 'No'} problem${problems === 1 ? '' : 's'}.`);
  process.exitCode = problems > 0 ? 1 : 0;
}
