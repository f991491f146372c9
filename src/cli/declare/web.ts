import type { Command } from 'commander';
import { configOption, examples, modeOption } from './options.ts';

export function declareWeb(program: Command): void {
  program
    .command('run')
    .description("run the web proxy, which scans an agent's web traffic both ways")
    .option('--listen <address>', 'HOST:PORT (default: fetch_proxy.listen, 127.0.0.1:8888)')
    .addOption(configOption())
    .addOption(modeOption())
    .addHelpText(
      'after',
      examples(
        'sluice run --config sluice.yaml',
        'HTTPS_PROXY=http://127.0.0.1:8888 HTTP_PROXY=http://127.0.0.1:8888 claude',
        "curl 'http://127.0.0.1:8888/fetch?url=https://example.com/'",
      ),
    )
    .action(async (options) => (await import('../run.ts')).run(options));

  program
    .command('tls')
    .description("the web proxy's certificate authority")
    .command('init')
    .description('make the certificate authority that lets the web proxy scan HTTPS')
    .option('--force', 'replace the one that is there; clients must then trust the new one')
    .action(async (options) => (await import('../tls.ts')).initTls(options));
}
