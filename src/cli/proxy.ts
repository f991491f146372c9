import { setFlagsFromString } from 'node:v8';
import { UserError } from '../config/errors.ts';
import { serverIdentity } from '../mcp/server-identity.ts';
import { serverNameOf } from '../mcp/server-name.ts';
import { ServerProcess } from '../mcp/server-process.ts';
import { runStdioProxy } from '../mcp/stdio-proxy.ts';
import { configFor, type GatewayOptions, openGateway } from './gateway.ts';

interface Options extends GatewayOptions {
  readonly name?: string;
}

export async function proxy(command: string[], options: Options): Promise<never> {
  // A proxy's garbage dies young. Left to grow, V8's nursery would add 30 MB to every wrapped server.
  setFlagsFromString('--semi-space-growth-factor=1');
  const config = await configFor(options);

  // The client chose the environment, so the server gets all of it but Sluice's own secret.
  const { SLUICE_TOKEN: _token, ...environment } = process.env;
  // The server starts up while the guard is being built.
  const starting = ServerProcess.start(command, environment);
  const { guard, log, exit } = openGateway(config, options);

  const server = await starting.catch(({ message, status }: UserError) => {
    // A command that cannot start is often a whole command line in one word, credentials included.
    throw new UserError(guard.redactor.mask(Buffer.from(message)).toString(), status);
  });

  const name = options.name ?? guard.redactor.label(serverNameOf(command));
  const identity = serverIdentity(command, guard.redactor);
  return exit(await runStdioProxy({ server, name, identity, guard, writeLog: (text) => log.write(text) }));
}
