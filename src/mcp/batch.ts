import type { Command } from './commands.ts';
import type { Side } from './envelope.ts';

const [QUOTE, COMMA, BACKSLASH, OPEN_ARRAY, CLOSE_ARRAY, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('",\\[]{}');
const NEWLINE = Buffer.from('\n');

const isSpace = (byte: number) => byte === 0x20 || byte === 0x09 || byte === 0x0a || byte === 0x0d;

/**
 * A batch's members as lines of their own, up to `most`, or `undefined` if the line is no batch. It goes by brackets
 * and quotes alone, so that a member that cannot be read costs only itself.
 */
export function membersOf(line: Buffer, most: number): Buffer[] | undefined {
  let at = 0;
  while (isSpace(line[at])) at++;
  if (line[at] !== OPEN_ARRAY || !line.includes('"jsonrpc"')) return undefined;
  const members: Buffer[] = [];
  for (let start = ++at, depth = 0; at < line.length; at++) {
    const byte = line[at];
    if (byte === QUOTE) {
      for (at++; at < line.length && line[at] !== QUOTE; at++) if (line[at] === BACKSLASH) at++;
    } else if (depth === 0 && (byte === COMMA || byte === CLOSE_ARRAY)) {
      if (members.length < most) members.push(Buffer.concat([line.subarray(start, at), NEWLINE]));
      if (byte === CLOSE_ARRAY) return line.subarray(at + 1).every(isSpace) ? members : undefined;
      start = at + 1;
    } else if (byte === OPEN_ARRAY || byte === OPEN_OBJECT) depth++;
    else if (byte === CLOSE_ARRAY || byte === CLOSE_OBJECT) depth--;
  }
  return undefined;
}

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
