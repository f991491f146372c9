import { styleText } from 'node:util';
import { visible } from '../guard/visible.ts';

export { visible };

export function print(line: string): void {
  process.stdout.write(`${line}\n`);
}

/** One object a line. What `visible` escapes is still JSON, and reads back the same. */
export function printJson(value: object): void {
  print(visible(JSON.stringify(value)));
}

/** Colour only on a terminal that has it. */
export function paint(style: Parameters<typeof styleText>[0], text: string): string {
  return process.stdout.isTTY && process.stdout.hasColors() ? styleText(style, text) : text;
}

export function highlight(text: string): string {
  const painted = paint(['bold', 'red'], text);
  return painted === text ? `»${text}«` : painted;
}

export function complain(message: string): void {
  for (const line of message.split('\n')) process.stderr.write(`sluice: ${visible(line)}\n`);
}
