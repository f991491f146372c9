import { parseArgs } from 'node:util';
import { hook } from './hook.ts';
import { complain } from './terminal.ts';

// `sluice claude hook` by itself, without the time that it takes to declare every command.

const BLOCKS = 2;

async function main(): Promise<void> {
  const options = { config: { type: 'string', short: 'c' }, 'exit-code': { type: 'boolean' } } as const;
  const { values } = parseArgs({ args: process.argv.slice(4), options });
  await hook({ config: values.config, exitCode: values['exit-code'] });
  // Ending by itself, it would first fold SQLite's log into the store and wait for the disk.
  process.exit();
}

main().catch(({ message }: Error) => {
  complain(message);
  process.exitCode = BLOCKS;
});
