import { Command, CommanderError, Option } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { UserError } from '../config/errors.ts';
import { DEFAULT_PRESET, PRESET_NAMES } from '../config/presets.ts';
import { complain } from './terminal.ts';

const ERROR_STATUS = 2;

const configOption = () =>
  new Option('-c, --config <file>', 'config file (default: $SLUICE_CONFIG, then ~/.sluice/sluice.yaml)');
const jsonOption = () => new Option('--json', 'print one JSON object a line');
const examples = (...lines: string[]) => `\nExamples:\n${lines.map((line) => `  ${line}`).join('\n')}`;

const program = new Command('sluice')
  .description(manifest.description)
  .version(manifest.version)
  .enablePositionalOptions()
  // A server's option that was put before the `--` may carry a credential.
  .configureOutput({ outputError: (text, write) => write(text.replace(/(?<=unknown option '[^=']*)=.*'/s, "'")) })
  .exitOverride();

program
  .command('mcp')
  .description('wrap a stdio MCP server, and scan what passes both ways')
  .usage('[proxy] [options] -- <command...>')
  .argument('<command...>', 'the server, with its arguments')
  .addOption(configOption())
  .addOption(
    new Option('--mode <mode>', 'monitor logs what would happen and changes nothing').choices(['enforce', 'monitor']),
  )
  .option('--name <name>', 'what logs and exceptions call the server (default: from its command)')
  .passThroughOptions()
  .addHelpText(
    'after',
    examples(
      'sluice mcp proxy -- npx -y @modelcontextprotocol/server-filesystem /tmp',
      'sluice mcp --mode monitor --name notes -- python notes.py',
    ),
  )
  .action(async (command, options) => (await import('./proxy.ts')).proxy(command, options));

program
  .command('scan')
  .description("give the guard's verdict on files; exit 0 passes, 1 would be stopped or edited, 2 error")
  .argument('<files...>', 'files, or - for standard input')
  .addOption(
    new Option('--as <kind>', 'what the input is')
      .choices(['response', 'arguments', 'tool', 'command', 'url'])
      .default('response'),
  )
  .option('--server <name>', 'the server to assume, for exceptions', 'scan')
  .option('--tool <name>', 'the tool to assume, for exceptions')
  .addOption(configOption())
  .addOption(jsonOption())
  .addHelpText(
    'after',
    examples('sluice scan --as response README.md', `echo '{"query":"weather"}' | sluice scan --as arguments -`),
  )
  .action(async (files, options) => (await import('./scan.ts')).scan(files, options));

program
  .command('presets')
  .description('list the presets')
  .addOption(jsonOption())
  .action(async (options) => (await import('./presets.ts')).presets(options));

const generate = program.command('generate').description('write a config file, or its JSON Schema');

const generator = (name: string, description: string) =>
  generate
    .command(name)
    .description(description)
    .option('-o, --output <file>', 'where to write it (default: standard output)')
    .option('--force', 'replace the file if it exists');

generator('config', 'write a short, commented config')
  .addOption(new Option('--preset <name>', 'what it starts from').choices(PRESET_NAMES).default(DEFAULT_PRESET))
  .addHelpText('after', examples('sluice generate config --preset claude-code -o sluice.yaml'))
  .action(async (options) => (await import('./generate.ts')).generateConfig(options));

generator('schema', "write the config's JSON Schema, for completion in editors").action(async (options) =>
  (await import('./generate.ts')).generateSchema(options),
);

program
  .command('check')
  .description('validate a config and show what it does')
  .argument('[file]', 'the same as --config')
  .addOption(configOption())
  .action(async (file, options) => (await import('./check.ts')).check(file ?? options.config));

program
  .command('version')
  .description('print the version and the regex engine')
  .action(async () => (await import('./version.ts')).version());

// `sluice scan … | head` is no failure.
process.stdout.on('error', () => {});

// As a default subcommand, `proxy` would hide its options from `mcp --help`, and take the server's --help for its own.
const args = process.argv.slice(2);
if (args[0] === 'mcp' && args[1] === 'proxy') args.splice(1, 1);

try {
  await program.parseAsync(args, { from: 'user' });
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : ERROR_STATUS;
  } else {
    complain(error instanceof UserError ? error.message : `internal error: ${(error as Error).stack}`);
    process.exitCode = (error instanceof UserError && error.status) || ERROR_STATUS;
  }
}
