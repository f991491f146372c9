import { join } from 'node:path';
import { causeOf } from '../../config/errors.ts';
import { expandTilde } from '../../config/load.ts';
import { PROMPT_EVENT, TOOL_EVENTS } from '../hook/protocol.ts';
import { flagIn, HOOK, type Invocation, wordsOf } from '../invocation.ts';
import { FROM_PATH, missingPart, ownLauncher } from '../launcher.ts';
import { readSettings } from '../settings/file.ts';
import { hooksIn, type InstalledHook, PROJECT_ROOT } from '../setup/hook-entries.ts';
import { hookFile, isInProject, type Place } from '../setup/places.ts';
import { isSame, type JsonObject } from '../values.ts';
import { runCanary } from './canary.ts';
import {
  BLOCK,
  configOrProblem,
  type Diagnosis,
  ENFORCE,
  fixForMissing,
  note,
  ok,
  problem,
  setupCommand,
} from './diagnosis.ts';

const MANAGED_FOLDERS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: '/Library/Application Support/ClaudeCode',
  win32: 'C:\\Program Files\\ClaudeCode',
};

export async function diagnoseHooks(): Promise<Diagnosis[]> {
  const managedFolder = MANAGED_FOLDERS[process.platform] ?? '/etc/claude-code';
  const managed = { ...hookFile(false), path: join(managedFolder, 'managed-settings.json') };
  const inProject = isInProject() ? [hookFile(true), hookFile(true, 'settings.local.json')] : [];
  const diagnoses: Diagnosis[] = [];
  // Each overrides those before it.
  const files = [hookFile(false), ...inProject, managed].map((file): [Place, JsonObject] => {
    try {
      return [file, readSettings(file).value];
    } catch (error) {
      diagnoses.push(problem('hooks', `${causeOf(error)}, so no hook in it runs`, 'mend the file'));
      return [file, {}];
    }
  });

  const hooked = files.filter(([, settings]) => hooksIn(settings).length > 0);
  if (hooked.length === 0)
    diagnoses.push(problem('hooks', 'not installed, so the built-in tools are not protected', 'sluice claude setup'));
  for (const [file, settings] of hooked) diagnoses.push(await diagnoseInstalled(file, hooksIn(settings)));
  if (
    hooked.length > 0 &&
    !hooked.some(([, settings]) => hooksIn(settings).some(({ event }) => event === PROMPT_EVENT))
  )
    diagnoses.push(
      note('hooks', "background tasks' reports are not scanned", setupCommand('claude setup', hooked[0][0])),
    );

  const [decider, decided] = files.findLast(([, settings]) => 'disableAllHooks' in settings) ?? [];
  if (decider && decided?.disableAllHooks === true)
    diagnoses.push(problem('hooks', `switched off by "disableAllHooks" in ${decider.path}`, 'take that setting out'));
  const [, policy] = files[files.length - 1];
  if (policy.allowManagedHooksOnly === true && hooksIn(policy).length === 0) {
    const detail = `switched off by "allowManagedHooksOnly" in ${managed.path}`;
    diagnoses.push(problem('hooks', detail, 'ask your administrator to install the hooks in that file'));
  }
  return diagnoses;
}

async function diagnoseInstalled(file: Place, hooks: readonly InstalledHook[]): Promise<Diagnosis> {
  const subject = `hooks in ${file.path}`;
  const setup = setupCommand('claude setup', file);
  const sound = hooks.filter(({ coversEveryTool, blocksOnFailure }) => coversEveryTool && blocksOnFailure);
  const lacking = TOOL_EVENTS.filter((wanted) => !sound.some(({ event }) => event === wanted));
  if (lacking.length > 0)
    return problem(subject, `no hook for ${lacking.join(', ')} covers every tool and blocks when it fails`, setup);

  const invocation = expanded((sound.find(({ event }) => event === 'PreToolUse') as InstalledHook).invocation);
  const { launcher } = invocation;
  // Running doctor in a cloned repository must not run that repository's code.
  if (file.isShared && !isSame(launcher, FROM_PATH) && !isSame(launcher, ownLauncher()))
    return problem(subject, `not tried, because ${launcher.at(-1)} may not be Sluice`, setup);
  const missing = missingPart(launcher);
  if (missing) return problem(subject, `every call is blocked: ${missing} is not found`, fixForMissing(missing, setup));
  const config = await configOrProblem(subject, flagIn(invocation, '--config'));
  if ('status' in config) return { ...config, detail: `every call is blocked: ${config.detail}` };

  const { outcome, cause } = runCanary(wordsOf(invocation, HOOK));
  if (outcome === 'denied') return ok(subject, 'denied the canary');
  if (outcome === 'failed') return problem(subject, `failed on the canary: ${cause}`, setup);
  if (config.mode === 'monitor') return problem(subject, 'let the canary through, as they only monitor', ENFORCE);
  if (config.mcp_input_scanning.action === 'warn')
    return note(subject, 'let the canary through, as their config only warns of a secret', BLOCK);
  return problem(subject, 'let the canary through', `look for too wide an exception in the config, or run ${setup}`);
}

/** As the shell, or Claude Code, would. */
function expanded({ launcher, flags, rest }: Invocation): Invocation {
  const expand = (word: string) => expandTilde(word).replace(PROJECT_ROOT, () => `${process.cwd()}/`);
  return {
    launcher: launcher.map(expand),
    flags: flags.map(([name, value]) => (value ? [name, expand(value)] : [name])),
    rest,
  };
}
