import type { Command } from '../intent.ts';
import { isNetworkCommand, printsEnvironment } from './behaviours.ts';
import type { Invocation } from './operands.ts';
import { isAmong } from './programs.ts';

const SECRET_NAME = /key(?![a-z])|secret|token|passw|pass(?![a-z])|credential|dsn\b|(?:database|db)_ur[il]/i;
/** A variable's whole value, and not its length, its start or whether it is set. */
const WHOLE_VALUE = /\$(?:\w+|\{\w+\})/g;

export const isEnvFile = (path: string) => /\.env[^/]*$/.test(path.slice(-64));

/** Makes mere use of the environment files that a command would read, and returns them. */
export function loadEnvFiles({ paths }: Command): string[] {
  return paths.flatMap((use, index) => {
    if (use.access !== 'read' || !isEnvFile(use.path)) return [];
    paths[index] = { ...use, access: 'use' };
    return use.path;
  });
}

/** `export $(cat .env)` only uses the file, as `source .env` does, unless the pipeline also sends or saves it. */
export function loadFromPipeline(pipeline: readonly Command[]): string[] {
  const leaks = (command: Command) =>
    isNetworkCommand(command) || command.paths.some(({ access }) => access === 'write');
  return pipeline.some(leaks) ? [] : pipeline.flatMap(loadEnvFiles);
}

/** Those that a command such as `docker run --env-file` loads for the program that it runs. */
export function envFilesGivenTo({ program, paths }: Command, { operands }: Invocation): string[] {
  const loads = program.includes('env') || operands.some(({ option }) => option?.includes('env-file'));
  return loads ? paths.filter(({ path, access }) => access === 'use' && isEnvFile(path)).map(({ path }) => path) : [];
}

/** Whether the output holds all variables, or one that is named like a secret. */
export function outputsSecrets(command: Command): boolean {
  const { program, text } = command;
  if (isAmong(program, 'echo printf')) return (text.match(WHOLE_VALUE) ?? []).some((name) => SECRET_NAME.test(name));
  return printsEnvironment(command) || (program === 'printenv' && SECRET_NAME.test(text));
}
