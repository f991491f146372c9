import type { Command } from 'commander';
import { configOption, examples, modeOption } from './options.ts';

export function declareProxy(program: Command): void {
  program
    .command('mcp')
    .description('wrap a stdio MCP server, and scan what passes both ways')
    .usage('[proxy] [options] -- <command...>')
    .argument('<command...>', 'the server, with its arguments')
    .addOption(configOption())
    .addOption(modeOption())
    .option('--name <name>', 'what logs and exceptions call the server (default: from its command)')
    .passThroughOptions()
    .addHelpText(
      'after',
      examples(
        'sluice mcp proxy -- npx -y @modelcontextprotocol/server-filesystem /tmp',
        'sluice mcp --mode monitor --name notes -- python notes.py',
      ),
    )
    .action(async (command, options) => (await import('../proxy.ts')).proxy(command, options));
}
