import { setTimeout as sleep } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { causeOf, UserError } from '../config/errors.ts';
import { defaultConfigFile, findConfigFile, loadConfig, sluiceFolder, watchConfig } from '../config/load.ts';
import type { Config } from '../config/schema.ts';
import { Guard } from '../guard/guard.ts';
import { serverNameOf } from '../mcp/server-name.ts';
import { ServerProcess } from '../mcp/server-process.ts';
import { runStdioProxy } from '../mcp/stdio-proxy.ts';
import { loadTagKey } from '../store/tag-key.ts';
import { Log } from './log.ts';

interface Options {
  readonly config?: string;
  readonly mode?: Config['mode'];
  readonly name?: string;
}

const LOG_FLUSH_MILLISECONDS = 500;

export async function proxy(command: string[], options: Options): Promise<never> {
  // A proxy's garbage dies young. Left to grow, V8's nursery would add 30 MB to every wrapped server.
  setFlagsFromString('--semi-space-growth-factor=1');
  const file = findConfigFile(options.config);
  const withMode = (config: Config): Config => ({ ...config, mode: options.mode ?? config.mode });
  const config = withMode(await loadConfig(file));

  // The client chose the environment, so the server gets all of it but Sluice's own secret.
  const { SLUICE_TOKEN: _token, ...environment } = process.env;
  // The server starts up while the guard is being built.
  const starting = ServerProcess.start(command, environment);

  const log = new Log(() => guard.config.logging.level);
  const guard: Guard = new Guard(config, {
    environment: process.env,
    tagKey: () =>
      loadTagKey(sluiceFolder(), (error) =>
        log.entry(
          'warn',
          { problem: causeOf(error) },
          "no shared key for masks; other gateways will not know this one's",
        ),
      ),
    record: ({ title, ...fields }) => log.entry('warn', fields, title),
  });
  // With no file yet, one that the user makes to allow something is taken up too.
  const watched = file ?? defaultConfigFile();
  watchConfig(
    watched,
    (changed) => {
      guard.reconfigure(withMode(changed));
      log.entry('info', { file: watched }, 'config reloaded');
    },
    (problem) =>
      log.entry('error', { file: watched, problem }, 'config not reloaded; the last good one stays in force'),
  );

  const server = await starting.catch(({ message, status }: UserError) => {
    // A command that cannot start is often a whole command line in one word, credentials included.
    throw new UserError(guard.redactor.mask(Buffer.from(message)).toString(), status);
  });

  const name = options.name ?? guard.redactor.label(serverNameOf(command));
  const status = await runStdioProxy({ server, name, guard, writeLog: (text) => log.write(text) });
  await Promise.race([new Promise((resolve) => process.stderr.write('', resolve)), sleep(LOG_FLUSH_MILLISECONDS)]);
  process.exit(status);
}
