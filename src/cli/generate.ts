import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { toJSONSchema } from 'zod/mini';
import { causeOf, UserError } from '../config/errors.ts';
import type { PresetName } from '../config/presets.ts';
import { fileSchema } from '../config/schema.ts';
import { configTemplate } from '../config/template.ts';
import { print, visible } from './terminal.ts';

interface Options {
  readonly output?: string;
  readonly force?: boolean;
}

export function generateConfig(options: Options & { preset: PresetName }): void {
  emit(configTemplate(options.preset), options);
}

export function generateSchema(options: Options): void {
  const schema = { ...toJSONSchema(fileSchema, { io: 'input', target: 'draft-7' }), title: 'Sluice configuration' };
  emit(`${JSON.stringify(schema, null, 2)}\n`, options);
}

export function emit(text: string, { output, force }: Options): void {
  if (output === undefined || output === '-') {
    process.stdout.write(text);
    return;
  }
  try {
    mkdirSync(dirname(output), { recursive: true, mode: 0o700 });
    writeFileSync(output, text, { flag: force ? 'w' : 'wx' });
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    const exists = code === 'EEXIST' && syscall === 'open';
    throw new UserError(
      exists ? `${output} already exists; pass --force to replace it` : `cannot write ${output}: ${causeOf(error)}`,
    );
  }
  print(`Wrote ${visible(output)}`);
}
