import { InvalidArgumentError, Option } from 'commander';

export const configOption = () =>
  new Option('-c, --config <file>', 'config file (default: $SLUICE_CONFIG, then ~/.sluice/sluice.yaml)');
export const jsonOption = () => new Option('--json', 'print one JSON object a line');
export const examples = (...lines: string[]) => `\nExamples:\n${lines.map((line) => `  ${line}`).join('\n')}`;

export const modeOption = () =>
  new Option('--mode <mode>', 'monitor logs what would happen and changes nothing').choices(['enforce', 'monitor']);

export const sinceOption = () => new Option('--since <when>', 'an age, such as 12h or 7d, or a date');

export function wholeNumber(written: string): number {
  if (!/^\d{1,15}$/.test(written)) throw new InvalidArgumentError('It must be a whole number.');
  return Number(written);
}
