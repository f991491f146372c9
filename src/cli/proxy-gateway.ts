import { UserError } from '../config/errors.ts';
import type { Config } from '../config/schema.ts';
import type { Subject } from '../guard/events.ts';
import type { Command } from '../mcp/commands.ts';
import type { Server } from '../mcp/ends.ts';
import type { Side } from '../mcp/envelope.ts';
import { LocalServer } from '../mcp/local-server.ts';
import type { Target } from '../mcp/remote/target.ts';
import { foldersEnding } from '../mcp/served-folders.ts';
import { serverIdentity } from '../mcp/server-identity.ts';
import { serverNameOf } from '../mcp/server-name.ts';
import type { ServerProcess } from '../mcp/server-process.ts';
import { Session } from '../mcp/session.ts';
import { runStdioProxy } from '../mcp/stdio-proxy.ts';
import { secretsAmong } from '../scan/environment.ts';
import { type Gateway, openGateway } from './gateway.ts';
import type { Options } from './proxy.ts';
import { visible } from './terminal.ts';
import { adaptTo, keepHeapSmall } from './v8-settings.ts';

class WarmingSession extends Session {
  override receive(from: Side, line: Buffer): Command[] {
    adaptTo(line);
    return super.receive(from, line);
  }
}

/** What stands behind the gateway. */
interface Behind {
  readonly name: string;
  readonly words: readonly string[];
  credentials(): readonly string[];
  start(subject: Subject): Promise<Server>;
}

export async function runGateway(
  command: string[],
  spawn: () => Promise<ServerProcess>,
  config: Config,
  options: Options,
): Promise<never> {
  keepHeapSmall();
  const { upstream, listen, allowHost = [], idleSeconds } = options;
  const target =
    upstream === undefined
      ? undefined
      : (await import('../mcp/remote/target.ts')).targetOf(upstream, options, process.env);
  const sent = target && { ...Object.fromEntries(target.url.searchParams), ...target.headers };
  const gateway = openGateway(config, options, sent);
  const { guard, exit } = gateway;

  const behind = target ? await remote(target, gateway) : local(command, spawn, gateway);
  const subject = {
    server: options.name || guard.redactor.label(behind.name),
    identity: serverIdentity(behind.words, guard.redactor),
    served: foldersEnding(command),
  };
  // Only now: hiding these in the identity would change it, and lose the pins that are kept under it.
  guard.credentials = behind.credentials;
  const newSession = () => new WarmingSession(guard, subject);
  const startServer = () => behind.start(subject);
  if (listen === undefined) return exit(await runStdioProxy(newSession(), guard, await startServer()));

  const [{ Access }, { runListener }] = await Promise.all([
    import('../mcp/listener/access.ts'),
    import('../mcp/listener/listener.ts'),
  ]);
  const access = new Access(listen, allowHost, process.env.SLUICE_TOKEN);
  const listening = (url: string) => tell(gateway, `listening on ${url}`);
  return exit(await runListener({ access, idleSeconds, guard, newSession, startServer, listening }));
}

function local(command: string[], spawn: () => Promise<ServerProcess>, { guard, log }: Gateway): Behind {
  const start = async () => {
    const running = await spawn().catch(({ message, status }: UserError) => {
      // A command that cannot start is often a whole command line in one word, credentials included.
      throw new UserError(guard.redactor.maskString(message), status);
    });
    return new LocalServer(running, guard, (text) => log.write(text));
  };
  const secrets = secretsAmong(command);
  return { name: serverNameOf(command), words: command, credentials: () => secrets, start };
}

async function remote(target: Target, gateway: Gateway): Promise<Behind> {
  const { guard, log } = gateway;
  const [{ withoutKeys }, { Http }, { Upstream }] = await Promise.all([
    import('../scan/url/keys.ts'),
    import('../mcp/remote/http.ts'),
    import('../mcp/remote/upstream.ts'),
  ]);
  const { host } = target.url;
  const http = new Http(
    target,
    () => guard.config.limits,
    (text) => tell(gateway, text),
  );
  const output = {
    write: (text: Buffer) => log.write(text),
    warn: (problem: string) => log.entry('warn', { host }, problem),
  };
  const start = async (subject: Subject) => new Upstream(http, guard, output, subject);
  return { name: host, words: [withoutKeys(target.url)], credentials: http.credentials, start };
}

/** For the person who started it, whatever the log's level. */
function tell({ log }: Gateway, text: string): void {
  log.write(Buffer.from(`sluice: ${visible(text)}\n`));
}
