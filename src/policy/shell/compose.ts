import { posix } from 'node:path';
import { textOf } from '../disk.ts';
import { type Command, pathsWith } from '../intent.ts';
import { absolute } from '../places.ts';
import { isEnvFile } from '../profiles.ts';
import { type EnvFiles, MOST_BYTES_OF_SETTINGS } from './env-files.ts';

const COMPOSE_CONFIG = /^(?:docker|podman)[ -]compose (?:-\S+ (?:[^-\s]\S* )?){0,16}(?:config|convert)(?= |$)/;
const SHOWS_NO_VALUES = / (?:-q|-o|--(?:quiet|output|services|variables|volumes|networks|profiles|images|hash|help))\b/;
const COMPOSE_FILES = ['compose', 'docker-compose'].flatMap((name) =>
  ['.yaml', '.yml', '.override.yaml', '.override.yml'].map((ending) => name + ending),
);
/** With a bare name in a service's `environment`, which is filled in too. */
const VARIABLE = /(?<=\$\{?|- ["']?)\w+|\b\w+(?=["']?:[ \t]*$)/gm;

const PLAIN_KEY = '(?:image|ports|published|target|container_name|volumes|networks|depends_on|restart|build|context)';
const PICKS_PLAIN_KEYS = new RegExp(
  `^e?grep (?:-[Ein]+ )?${PLAIN_KEY}:?(?:\\\\?\\|${PLAIN_KEY}:?)*$|^[jy]q (?:-r )?\\.services(?:(?:\\.?\\[\\]|\\.[\\w-]+)\\.${PLAIN_KEY}| ?\\| ?keys)$`,
);

const lineOf = ({ program, text, words }: Command) => program + text.slice(words[0]?.length);

/** Whether a command is fed by `docker compose config` alone, and keeps only settings that hold none of the `shown` files' secrets. */
export function narrowsCompose(command: Command, shown: readonly string[], files: EnvFiles): boolean {
  const { inputs, program, text } = command;
  if (inputs.length !== 1 || !COMPOSE_CONFIG.test(lineOf(inputs[0])) || !PICKS_PLAIN_KEYS.test(text)) return false;
  if (!program.endsWith('grep')) return true;
  // A search for `image` also finds `IMAGEKIT_KEY`, or a value.
  const searched = new RegExp(text.split(' ').at(-1)?.replaceAll('\\|', '|') ?? '', / -\w*i/.test(text) ? 'i' : '');
  return !shown.some((path) => files.hasSecretMatching(path, searched));
}

/** The environment files whose secrets `docker compose config` would print. */
export function shownByCompose(command: Command, cwd: string, files: EnvFiles): string[] {
  const line = lineOf(command);
  if (!COMPOSE_CONFIG.test(line) || SHOWS_NO_VALUES.test(line)) return [];
  const named = pathsWith(command, 'use');
  const [given, sources] = [named.filter(isEnvFile), named.filter((path) => /\.ya?ml$/.test(path))];
  if (sources.length === 0) sources.push(...COMPOSE_FILES.map((name) => `${cwd}/${name}`));
  const folder = posix.dirname(sources[0]);
  const filledIn = given.length > 0 ? given : [posix.join(folder, '.env')];
  if (command.isCarried) return filledIn;

  const text = sources.map((path) => textOf(path, MOST_BYTES_OF_SETTINGS)?.replace(/(?<!\S)#.*/g, '') ?? '').join('\n');
  files.spend(text.length);
  const variables = new Set(line.includes(' --no-interpolate') ? [] : text.match(VARIABLE));
  const isShown = (name: string) => text.trim() === '' || line.includes(' --environment') || variables.has(name);
  const words = text.includes('env_file') ? text.split(/[\s"',[\]]/) : [];
  const takenWhole = words.filter(isEnvFile).map((name) => absolute(name, folder));
  return [
    ...takenWhole.filter((path) => files.secretsIn(path)?.length),
    ...filledIn.filter((path) => files.secretsIn(path)?.some(isShown) ?? given.length > 0),
  ];
}
