import { runHook } from '../clients/hook/run.ts';
import { findConfigFile, loadConfig } from '../config/load.ts';
import { recordingGuard } from './recording-guard.ts';

export async function hook({ config, exitCode = false }: { config?: string; exitCode?: boolean }): Promise<void> {
  process.exitCode = await runHook(async () => recordingGuard(await loadConfig(findConfigFile(config))), exitCode);
}
