import type { Command } from './commands.ts';
import type { Side } from './envelope.ts';

/** Puts the outcomes of a batch's members back into one array for each side. An untouched batch keeps its bytes. */
export function asBatch(to: Side, line: Buffer, members: readonly Buffer[], commands: readonly Command[]): Command[] {
  const isUntouched = (command: Command, index: number) => command.type === 'send' && command.bytes === members[index];
  if (commands.length === members.length && commands.every(isUntouched)) return [{ type: 'send', to, bytes: line }];

  const batches = (['client', 'server'] as const).flatMap((side): Command[] => {
    const parts = commands.flatMap((command) =>
      command.type === 'send' && command.to === side ? [command.bytes.subarray(0, -1)] : [],
    );
    if (parts.length === 0) return [];
    const separated = parts.flatMap((part, index) => [Buffer.from(index === 0 ? '[' : ','), part]);
    return [{ type: 'send', to: side, bytes: Buffer.concat([...separated, Buffer.from(']\n')]) }];
  });
  return batches.concat(commands.filter(({ type }) => type !== 'send'));
}
