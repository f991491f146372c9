import { createReadStream, existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { legacyHookDecode as decode } from '@exodus/bytes/encoding.js';
import { causeOf, tooLargeCause, UserError } from '../config/errors.ts';
import { findConfigFile, loadConfig } from '../config/load.ts';
import { Guard } from '../guard/guard.ts';
import { type Examination, examine } from '../review/examine.ts';
import { type SampleKind, sampleEvent } from '../review/samples.ts';
import { excerptText } from '../review/tuning/wording.ts';
import { existingTagKey } from '../store/tag-key.ts';
import { complain, highlight, print, printJson, visible } from './terminal.ts';

interface Options {
  readonly as: SampleKind;
  readonly config?: string;
  readonly json?: boolean;
  readonly server: string;
  readonly tool?: string;
}

const OUTCOMES = { pass: 'passes', edit: 'would be edited', refuse: 'would be refused', hold: 'would be held' };

export async function scan(files: string[], { as, config, json, server, tool }: Options): Promise<void> {
  const guard = new Guard(await loadConfig(findConfigFile(config)), {
    environment: process.env,
    tagKey: existingTagKey,
  });
  let status = 0;
  for (const file of files) {
    try {
      const text = await readText(file, guard.config.limits.max_message_bytes);
      const result = examine(
        guard,
        sampleEvent(as, text, { server, tool, paths: file === '-' ? [] : [resolve(file)] }),
      );
      if (json) printJson({ file, ...result });
      else print(describe(file, result));
      if (result.verdict !== 'pass') status ||= 1;
    } catch (error) {
      // The text to scan is easily given in place of a file's name.
      const isText = 'errno' in (error as Error) && /[\s{]|:\/\//.test(file) && !existsSync(file);
      const hint = isText ? `; to scan a text, pipe it into \`sluice scan --as ${as} -\`` : '';
      complain(guard.redactor.maskString(`${file}: ${causeOf(error)}${hint}`));
      status = 2;
    }
  }
  process.exitCode = status;
}

async function readText(file: string, limit: number): Promise<string> {
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of file === '-' ? process.stdin : createReadStream(file)) {
    length += chunk.length;
    if (length > limit) throw new UserError(tooLargeCause('it', limit));
    chunks.push(chunk);
  }
  // It follows a byte order mark, since PowerShell's `>` writes UTF-16.
  return decode(Buffer.concat(chunks), 'utf-8');
}

function describe(file: string, { verdict, findings }: Examination): string {
  const lines = findings.flatMap(
    ({ rule, title, tool, place, line, action, would, confidence, via, count, before = '', match, after = '' }) => {
      const where = place === 'text' ? `line ${line}` : [tool, place].filter(Boolean).join(' ');
      const notes = [
        confidence,
        would ? `${action}, would ${would}` : action,
        via && `through ${via.join(', ')}`,
        count && `${count - 1} more not shown`,
      ];
      const heading = visible(`  ${where}: ${rule}, ${title} (${notes.filter(Boolean).join('; ')})`);
      return match === undefined ? [heading] : [heading, `    ${excerptText({ before, match, after }, highlight)}`];
    },
  );
  return [`${visible(file)}: ${OUTCOMES[verdict]}`, ...lines].join('\n');
}
