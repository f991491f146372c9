import { type Command, InvalidArgumentError } from 'commander';
import { configOption, examples, modeOption } from './options.ts';

const NEEDS = {
  upstream: ['header', 'clientId', 'clientSecret', 'callbackPort', 'scope'],
  listen: ['allowHost', 'idleSeconds'],
};

const collect = (value: string, earlier: string[] = []) => [...earlier, value];

const upTo = (most: number) => (text: string) => {
  if (!/^[1-9]\d*$/.test(text) || Number(text) > most) throw new InvalidArgumentError(`It must be from 1 to ${most}.`);
  return Number(text);
};

export function declareProxy(program: Command): void {
  const mcp = program
    .command('mcp')
    .description('stand in front of an MCP server, local or remote, and scan what passes both ways')
    .usage('[proxy] [options] (-- <command...> | --upstream <url>)')
    .argument('[command...]', 'a stdio server, with its arguments')
    .addOption(configOption())
    .addOption(modeOption())
    .option('--name <name>', 'what logs and exceptions call the server (default: from its command or host)')
    .option('--upstream <url>', 'a remote server, in place of a command');
  withRemoteOptions(mcp)
    .option('--listen <host:port>', 'serve Streamable HTTP in place of stdio')
    .option('--allow-host <name>', 'another name that clients reach the listener by (repeatable)', collect)
    .option('--idle-seconds <n>', "end a listener's session that is idle for this long", upTo(31_536_000), 1800)
    .passThroughOptions()
    .addHelpText(
      'after',
      examples(
        'sluice mcp proxy -- npx -y @modelcontextprotocol/server-filesystem /tmp',
        'sluice mcp --mode monitor --name notes -- python notes.py',
        'sluice mcp proxy --upstream https://notes.example/mcp',
        'sluice mcp proxy --listen 127.0.0.1:8080 -- python notes.py',
      ),
    )
    .action(async (command, options) => {
      checkCombination(mcp, command);
      await (await import('../proxy.ts')).proxy(command, options);
    });

  withRemoteOptions(program.command('login'))
    .description('log in to a remote server through the browser')
    .argument('<url>', 'the URL that --upstream is given')
    .addOption(configOption())
    .addHelpText('after', examples('sluice login https://notes.example/mcp'))
    .action(async (url, options) => (await import('../login.ts')).login(url, options));

  program
    .command('logout')
    .description("forget a remote server's tokens, and revoke them")
    .argument('<url>', 'the URL that was logged in to')
    .addHelpText('after', examples('sluice logout https://notes.example/mcp'))
    .action(async (url) => (await import('../login.ts')).logout(url));
}

function withRemoteOptions(command: Command): Command {
  return command
    .option(
      '--header <header>',
      `'Name: value' for the remote server; \${VAR} is taken from the environment (repeatable)`,
      collect,
    )
    .option('--client-id <id>', 'an OAuth client that is already registered')
    .option('--client-secret <secret>', `that client's secret, best given as '\${VAR}'`)
    .option('--callback-port <port>', 'the port in its redirect URI, http://127.0.0.1:PORT/callback', upTo(65_535))
    .option('--scope <scopes>', 'the OAuth scopes to ask for (default: those that the server names)');
}

function checkCombination(mcp: Command, command: string[]): void {
  const isGiven = (key: string) => mcp.getOptionValueSource(key) === 'cli';
  if (command.length === 0 && !isGiven('upstream'))
    mcp.error("error: missing required argument 'command', or --upstream <url>");
  if (command.length > 0 && isGiven('upstream')) mcp.error('error: give a command or --upstream, not both');
  if (/^https?:\/\//i.test(command[0] ?? '')) mcp.error('error: a URL goes after --upstream');
  // No shell reads the command, and "command not found" would quote the value, which is often a key.
  const variable = /^[a-z_]\w*(?==)/i.exec(command[0] ?? '');
  if (variable) mcp.error(`error: set ${variable} before \`sluice\`, or in the client's "env"; the server inherits it`);
  for (const [needed, keys] of Object.entries(NEEDS)) {
    const stray = mcp.options.find(
      (option) => keys.includes(option.attributeName()) && isGiven(option.attributeName()),
    );
    if (stray && !isGiven(needed)) mcp.error(`error: ${stray.long} needs --${needed}`);
  }
}
