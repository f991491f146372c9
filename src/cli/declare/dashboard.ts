import type { Command } from 'commander';
import { configOption, examples, sinceOption } from './options.ts';

export function declareDashboard(program: Command): void {
  program
    .command('serve')
    .description('run the dashboard and the scan API, and print a link that signs a browser in')
    .option('--background', 'keep running after this command ends, until `sluice serve stop`')
    .option('--open', 'open the dashboard in your browser')
    .option('--listen <address>', 'HOST:PORT or PORT (default: 127.0.0.1:9090)')
    .addOption(configOption())
    .addHelpText('after', examples('sluice serve --background --open', 'sluice serve stop'))
    .action(async (options) => (await import('../serve.ts')).serve(options))
    .command('stop')
    .description('stop the dashboard')
    .action(async () => (await import('../serve.ts')).stop());

  program
    .command('report')
    .description("write one HTML page of a period: charts, top findings and the chain's verification")
    .option('-o, --output <file>', 'where to write it, or - for standard output', 'sluice-report.html')
    .addOption(sinceOption().default('7d'))
    .addHelpText('after', examples('sluice report', 'sluice report --since 30d -o month.html'))
    .action(async (options) => (await import('../report.ts')).report(options));
}
