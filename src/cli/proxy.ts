import type { TargetOptions } from '../mcp/remote/target.ts';
import { ServerProcess } from '../mcp/server-process.ts';
import { configFor, type GatewayOptions } from './gateway-config.ts';

export interface Options extends GatewayOptions, TargetOptions {
  readonly name?: string;
  readonly upstream?: string;
  readonly listen?: string;
  readonly allowHost?: string[];
  readonly idleSeconds: number;
}

export async function proxy(command: string[], options: Options): Promise<never> {
  const config = await configFor(options);
  // The client chose the environment, so the server gets all of it but Sluice's own secret.
  const { SLUICE_TOKEN: _token, ...environment } = process.env;
  const spawn = () => ServerProcess.start(command, environment);
  // The server starts up while the guard is being loaded.
  const early = options.upstream === undefined && options.listen === undefined ? spawn() : undefined;
  const { runGateway } = await import('./proxy-gateway.ts');
  return runGateway(command, () => early ?? spawn(), config, options);
}
