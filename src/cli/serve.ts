import { isLoopback, parseAddress } from '../config/address.ts';
import { openInBrowser } from '../config/browser.ts';
import { UserError } from '../config/errors.ts';
import { findConfigFile } from '../config/load.ts';
import { DASHBOARD_PORT } from '../policy/dashboard.ts';
import { RunningDashboard } from '../review/dashboard/running.ts';
import { complain, print, visible } from './terminal.ts';

interface Options {
  readonly background?: boolean;
  readonly open?: boolean;
  readonly listen?: string;
  readonly config?: string;
}

export async function serve({ background, open, listen, config }: Options): Promise<void> {
  const address = parseAddress(listen ?? String(DASHBOARD_PORT));
  const configFile = findConfigFile(config);
  const earlier = await RunningDashboard.find();
  if (earlier && !earlier.suits(listen ? address : undefined, config && configFile))
    throw new UserError(
      `a dashboard with other settings is at ${earlier.url}; end it first with \`sluice serve stop\``,
    );
  const dashboard =
    earlier ??
    (background
      ? await RunningDashboard.inBackground(address, configFile)
      : await (await import('../review/dashboard/server.ts')).runDashboard(address, configFile, complain));

  print(`The dashboard is ${earlier ? 'already ' : ''}running at ${dashboard.url}`);
  print(`To sign in, open this link. It works once, within ten minutes:\n\n  ${await dashboard.link()}\n`);
  print(`Programs send the token from ${visible(dashboard.tokenSource)}.`);
  print(`To stop it, ${earlier || background ? 'run `sluice serve stop`' : 'press Ctrl-C'}.`);
  if (!isLoopback(address.host)) complain(`other machines can reach ${address.host}, and the traffic is not encrypted`);
  if (open && !(await openInBrowser(await dashboard.link()))) complain('no browser could be started; open the link');
}

export async function stop(): Promise<void> {
  const dashboard = await RunningDashboard.find();
  await dashboard?.stop();
  print(dashboard ? `Stopped the dashboard at ${dashboard.url}` : 'The dashboard is not running.');
}
