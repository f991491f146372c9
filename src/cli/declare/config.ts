import { type Command, Option } from 'commander';
import { DEFAULT_PRESET, PRESET_NAMES } from '../../config/presets.ts';
import { configOption, examples, jsonOption } from './options.ts';

export function declareConfig(program: Command): void {
  program
    .command('presets')
    .description('list the presets')
    .addOption(jsonOption())
    .action(async (options) => (await import('../presets.ts')).presets(options));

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
    .action(async (options) => (await import('../generate.ts')).generateConfig(options));

  generator('schema', "write the config's JSON Schema, for completion in editors").action(async (options) =>
    (await import('../generate.ts')).generateSchema(options),
  );

  program
    .command('check')
    .description('validate a config and show what it does')
    .argument('[file]', 'the same as --config')
    .addOption(configOption())
    .action(async (file, options) => (await import('../check.ts')).check(file ?? options.config));

  program
    .command('version')
    .description('print the version and the regex engine')
    .action(async () => (await import('../version.ts')).version());
}
