import { causeOf } from '../../config/errors.ts';
import { defaultEngine } from '../../regex/engine.ts';
import { CLAUDE_CODE } from '../table.ts';
import { configOrProblem, type Diagnosis, note, ok, problem } from './diagnosis.ts';
import { diagnoseHooks } from './hooks.ts';
import { diagnoseServers, foundClients } from './servers.ts';

export async function* diagnose(namedConfig: string | undefined): AsyncGenerator<Diagnosis & { section: string }> {
  for (const diagnosis of [await diagnoseConfig(namedConfig), diagnoseEngine()])
    yield { section: 'Sluice', ...diagnosis };
  const clients = foundClients();
  if (clients.length === 0) yield { section: 'Sluice', ...note('clients', 'none found, so nothing is protected') };
  for (const client of clients) {
    const hooks = client === CLAUDE_CODE ? await diagnoseHooks() : [];
    const isHooked = hooks.length > 0 && hooks.every(({ status }) => status === 'ok');
    for (const diagnosis of hooks) yield { section: client.title, ...diagnosis };
    for await (const diagnosis of diagnoseServers(client, isHooked)) yield { section: client.title, ...diagnosis };
  }
}

async function diagnoseConfig(named: string | undefined): Promise<Diagnosis> {
  const config = await configOrProblem('config', named);
  if ('status' in config) return config;
  return ok('config', `${config.file ?? 'built-in defaults'} (preset ${config.preset}, mode ${config.mode})`);
}

function diagnoseEngine(): Diagnosis {
  try {
    const { name, compile } = defaultEngine();
    if (!compile('^a+$').test(Buffer.from('aa'))) throw new Error(`${name} gives wrong answers`);
    return ok('regex engine', `${name} on Node ${process.versions.node}`);
  } catch (error) {
    return problem('regex engine', causeOf(error).split('\n')[0], 'install Sluice again: `make install` in its folder');
  }
}
