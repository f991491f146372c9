import { runHook } from '../clients/hook/run.ts';
import { configFor, recordingGuard } from './gateway.ts';

export async function hook({ config, exitCode = false }: { config?: string; exitCode?: boolean }): Promise<void> {
  process.exitCode = await runHook(async () => recordingGuard(await configFor({ config })), exitCode);
}
