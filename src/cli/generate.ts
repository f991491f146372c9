import { copyFileSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { toJSONSchema } from 'zod/mini';
import { causeOf, UserError } from '../config/errors.ts';
import { defaultConfigFile, expandTilde, findConfigFile } from '../config/load.ts';
import type { PresetName } from '../config/presets.ts';
import { type Config, fileSchema } from '../config/schema.ts';
import { configTemplate } from '../config/template.ts';
import { print, visible } from './terminal.ts';

interface Options {
  readonly output?: string;
  readonly force?: boolean;
}

type ConfigOptions = Options & { readonly preset: PresetName; readonly profile?: Config['profile'] };

const TO_SWITCH = '. To switch presets and keep your exceptions, edit its `preset:` line instead';

export const init = (options: ConfigOptions) => generateConfig({ ...options, output: defaultConfigFile() });

export function generateConfig({ preset, profile, ...options }: ConfigOptions): void {
  const before = findConfigFile(undefined);
  const file = emit(configTemplate(preset, profile), options, TO_SWITCH);
  if (!file) return;
  if (profile === 'allowlist') print('Every call is denied until a policy in that file allows it.');
  if (file !== findConfigFile(undefined)) {
    const why = process.env.SLUICE_CONFIG ? 'SLUICE_CONFIG names another file, so this one' : 'It';
    print(`${why} applies only where you name it with --config, as in \`sluice setup CLIENT --config FILE\`.`);
  } else if (file !== before) {
    print('It is now your default config. Running proxies take it up within a second.');
  }
}

export function generateSchema(options: Options): void {
  const schema = { ...toJSONSchema(fileSchema, { io: 'input', target: 'draft-7' }), title: 'Sluice configuration' };
  emit(`${JSON.stringify(schema, null, 2)}\n`, options);
}

/** Returns the file that it wrote, if it wrote one. */
function emit(text: string, { output = '-', force }: Options, otherWay = ''): string | undefined {
  if (output === '-') {
    process.stdout.write(text);
    return undefined;
  }
  const file = resolve(expandTilde(output));
  try {
    const present = statSync(file, { throwIfNoEntry: false });
    if (/[\\/]$/.test(output) || present?.isDirectory()) throw new Error('it is a folder; name a file in it');
    if (force && present?.isFile() && readFileSync(file, 'utf8') !== text) {
      copyFileSync(file, `${file}.bak`);
      print(`Saved the previous file as ${visible(file)}.bak`);
    }
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    writeFileSync(file, text, { flag: force ? 'w' : 'wx' });
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    const exists = code === 'EEXIST' && syscall === 'open';
    throw new UserError(
      exists
        ? `${file} already exists; pass --force to replace it${otherWay}`
        : `cannot write ${file}: ${causeOf(error)}`,
    );
  }
  print(`Wrote ${visible(file)}`);
  return file;
}
