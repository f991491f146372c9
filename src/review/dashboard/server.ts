import { createServer } from 'node:http';
import { getRequestListener } from '@hono/node-server';
import type { Address } from '../../config/address.ts';
import { causeOf } from '../../config/errors.ts';
import { defaultConfigFile, loadConfig, watchConfig } from '../../config/load.ts';
import { listenOn, STOP_SIGNALS } from '../../config/serving.ts';
import { Guard } from '../../guard/guard.ts';
import { Store } from '../../store/store.ts';
import { loadTagKey } from '../../store/tag-key.ts';
import { Access, loadToken, newSecret } from './access.ts';
import { dashboardApp } from './app.ts';
import { RunningDashboard } from './running.ts';

const FAREWELL_MILLISECONDS = 200;

/** Serves from this process, until `serve stop` or a signal ends it. */
export async function runDashboard(
  address: Address,
  config: string | undefined,
  complain: (problem: string) => void,
): Promise<RunningDashboard> {
  const store = new Store();
  const { path: folder, problem } = store.folder;
  if (problem) complain(`${problem}; using ${folder}`);
  // With no store, it records nothing.
  const guard = new Guard(await loadConfig(config), {
    environment: process.env,
    tagKey: () => loadTagKey(folder, (error) => complain(`no shared key for masks: ${causeOf(error)}`)),
  });
  watchConfig(
    config ?? defaultConfigFile(),
    (changed) => guard.reconfigure(changed),
    (rejection) => complain(`config not reloaded; the last good one stays in force\n${rejection}`),
  );

  const { token, source: tokenSource } = loadToken(folder);
  const [key, proof] = [newSecret(), newSecret()];
  const stop = () => {
    dashboard.withdraw();
    server.close();
    setTimeout(() => process.exit(0), FAREWELL_MILLISECONDS).unref();
  };
  const app = dashboardApp({ address, access: new Access(token, key), store, guard, proof, stop, complain });
  const server = createServer(getRequestListener(app.fetch, { overrideGlobalObjects: false }));
  const { port } = await listenOn(server, address);
  const dashboard = RunningDashboard.announce({ ...address, port, pid: process.pid, config, tokenSource, key, proof });
  for (const signal of STOP_SIGNALS) process.once(signal, stop);
  return dashboard;
}
