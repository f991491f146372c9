import { Option } from 'commander';

export const configOption = () =>
  new Option('-c, --config <file>', 'config file (default: $SLUICE_CONFIG, then ~/.sluice/sluice.yaml)');
export const jsonOption = () => new Option('--json', 'print one JSON object a line');
export const examples = (...lines: string[]) => `\nExamples:\n${lines.map((line) => `  ${line}`).join('\n')}`;

export const modeOption = () =>
  new Option('--mode <mode>', 'monitor logs what would happen and changes nothing').choices(['enforce', 'monitor']);
