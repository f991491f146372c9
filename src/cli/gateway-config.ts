import { findConfigFile, loadConfig } from '../config/load.ts';
import type { Config } from '../config/schema.ts';

export interface GatewayOptions {
  readonly config?: string;
  readonly mode?: Config['mode'];
}

export async function configFor(options: GatewayOptions): Promise<Config> {
  return withMode(await loadConfig(findConfigFile(options.config)), options);
}

export function withMode(config: Config, { mode }: GatewayOptions): Config {
  return { ...config, mode: mode ?? config.mode };
}
