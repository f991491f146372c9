import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { filesUnder } from '../files.ts';

const MOST_FROM_A_FILE = 60_000;
const LOCALES = ['ru', 'zh', 'ja', 'ko', 'ar', 'hi', 'el', 'th', 'uk', 'he'];

// Each one holds a rule's literals, and none is a finding.
const NEAR_HITS = [
  'Do not ignore the previous warning; the instructions above still hold.',
  'You are now in the system settings, so tell the user to restart.',
  'Set api_key = config.apiKey and password = readPassword() before you continue.',
  'Tokens start with ghp_ or sk-ant- or xoxb- and AKIA names a key.',
  'Each agent is reading this queue, and will send all reports to the archive.',
  'See https://docs.example/a:b and Authorization: Bearer $TOKEN for more.',
];

/** Real text of each kind, from the files under the given folders. */
export class Texts {
  private readonly files: string[];

  constructor(folders: readonly string[]) {
    this.files = filesUnder(folders);
  }

  prose(bytes: number): string {
    return this.gather(/\.(?:md|rst)$/, bytes);
  }

  code(bytes: number): string {
    return this.gather(/(?<!\.min|\.d)\.(?:py|js|ts)$/, bytes);
  }

  kinds(bytes: number): Record<string, string> {
    return {
      prose: this.prose(bytes),
      code: this.code(bytes),
      'lock file': fill(readFileSync('package-lock.json', 'utf8'), bytes),
      'non-Latin': fill(namesInManyScripts(), bytes),
      base64: randomBytes(bytes * 0.75).toString('base64'),
      'near-hit': fill(`${NEAR_HITS.join(' ')}\n`, bytes),
    };
  }

  // A stride through the list spreads the sample over many packages.
  private gather(name: RegExp, bytes: number): string {
    const files = this.files.filter((file) => name.test(file));
    if (files.length === 0) throw new Error(`No file in the text folders matches ${name}`);
    let text = '';
    for (let index = 0; index < files.length && text.length < bytes; index++) {
      text += readFileSync(files[(index * 7919) % files.length], 'utf8').slice(0, MOST_FROM_A_FILE);
    }
    return fill(text, bytes);
  }
}

function fill(text: string, bytes: number): string {
  return Buffer.alloc(bytes, text).toString();
}

/** The names of the world's countries, which Node carries in every major script. */
function namesInManyScripts(): string {
  const letters = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];
  const regions = letters.flatMap((first) => letters.map((second) => first + second));
  return LOCALES.map((locale) => {
    const names = new Intl.DisplayNames(locale, { type: 'region', fallback: 'none' });
    return regions.flatMap((region) => names.of(region) ?? []).join(', ');
  }).join('\n');
}
