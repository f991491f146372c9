import { isLoopback } from '../config/address.ts';
import { sluiceFolder } from '../config/load.ts';
import { stopSignal } from '../config/serving.ts';
import { WebProxy } from '../web/proxy.ts';
import { openGateway } from './gateway.ts';
import { configFor, type GatewayOptions } from './gateway-config.ts';

interface Options extends GatewayOptions {
  readonly listen?: string;
}

export async function run(options: Options): Promise<never> {
  const config = await configFor(options);
  const { guard, log, exit } = openGateway(config, options);
  const proxy = new WebProxy(guard, sluiceFolder());
  const stopped = stopSignal();
  const url = await proxy.listen(options.listen ?? config.fetch_proxy.listen);
  const { preset, mode, tls_interception } = config;
  log.entry('info', { url, preset, mode, tls_interception: tls_interception.enabled }, `listening on ${url}`);
  if (!isLoopback(new URL(url).hostname))
    log.entry('warn', { url }, 'anyone who can reach this address can use the proxy');
  await stopped;
  await proxy.close();
  return exit(0);
}
