import { statsOf, textOf } from '../disk.ts';
import type { Command } from '../intent.ts';
import { isEnvFile } from '../profiles.ts';
import { isAmong } from './programs.ts';
import { isAddressName, isSecretName, isSettingName } from './secrets.ts';

export const MOST_BYTES_OF_SETTINGS = 262_144;

const NAMED_LINE = /^(?:$|#|(?:export )?([\w.-]+) ?= ?(.*))/;
/** With no password. In other schemes, a lone name before the `@` may be one. */
const PLAIN_ADDRESS =
  /^["']?(?:(?:postgres|mysql)[\w+]*:\/\/\w+@|[\w+:]{1,32}:\/\/|file:|sqlite:)[\w.:,/-]*(?:[?&](?:sslmode|schema|charset)=[\w-]+)*["']?(?: +#[^@=]*)?$/;
const ONE_WHOLE_NAME = /^\^\w+(?<!_UR[IL])=$/;

interface Line {
  readonly text: string;
  /** Empty for a comment. A further line of a value has none. */
  readonly name?: string;
  readonly isPlain: boolean;
}

/** `picked` is a name as a search spells it, perhaps with `^` and `=`. */
export function mayBeASetting(picked: string): boolean {
  const name = picked.replace(/[=^]/g, '');
  return isSettingName(name) || (/[_^=]/.test(picked) && isAddressName(name));
}

/** What the environment files on disk tell of one call. */
export class EnvFiles {
  private readonly read = new Map<string, Line[] | undefined>();
  /** Another machine's file is not the one here, and nor is one that the call has copied into place. */
  private areOutOfSight = false;

  constructor(readonly spend: (characters: number) => void) {}

  add({ program, paths, isCarried }: Command): void {
    const brings = !isAmong(program, 'sed echo printf');
    this.areOutOfSight ||= paths.some(
      ({ path, access }) => isEnvFile(path) && (isCarried || (brings && access === 'write')),
    );
  }

  /** The further lines of a value have no name to be cut down to. A file that is too large to read may have some. */
  hasLongValues(path: string): boolean {
    return this.onDisk(path)?.some(({ name }) => name === undefined) ?? Boolean(statsOf(path)?.size);
  }

  /** A search for `PORT` also finds `SUPPORT_KEY`, or a value. */
  showsOnlySettings(path: string, picked: readonly string[]): boolean {
    const isFound = ({ text }: Line) => picked.some((name) => text.toUpperCase().includes(name.replace('^', '')));
    const found = this.linesOf(path)?.filter(isFound);
    return found ? found.every(({ isPlain }) => isPlain) : picked.every((name) => ONE_WHOLE_NAME.test(name));
  }

  /** Whether these files set a variable, and only ever to an address without a password. */
  setPlainAddress(paths: readonly string[], variable: string): boolean {
    if (!isAddressName(variable)) return false;
    const settings = paths.flatMap((path) => this.linesOf(path)?.filter(({ name }) => name === variable) ?? undefined);
    return settings.length > 0 && settings.every((line) => line?.isPlain);
  }

  /** The names of a file's secrets, if there is such a file. */
  secretsIn(path: string): string[] | undefined {
    return this.secretLines(path)?.map(({ name = '' }) => name);
  }

  /** Whether a search finds one of a file's secrets, once they are written as YAML. */
  hasSecretMatching(path: string, search: RegExp): boolean {
    return this.secretLines(path)?.some(({ text }) => search.test(text.replace('=', ': '))) ?? false;
  }

  private secretLines(path: string): Line[] | undefined {
    return this.onDisk(path)?.filter(({ name = '', isPlain }) => !isPlain && isSecretName(name));
  }

  private linesOf(path: string): Line[] | undefined {
    return this.areOutOfSight || !path.startsWith('/') ? undefined : this.onDisk(path);
  }

  private onDisk(path: string): Line[] | undefined {
    if (!this.read.has(path)) this.read.set(path, textOf(path, MOST_BYTES_OF_SETTINGS)?.split('\n').map(lineOf));
    const lines = this.read.get(path);
    this.spend(lines?.length ?? 0);
    return lines;
  }
}

export const isPlainSetting = (line: string) => lineOf(line).isPlain;

function lineOf(written: string): Line {
  const text = written.trim();
  const [isNamed, name = '', value = ''] = NAMED_LINE.exec(text) ?? [];
  if (isNamed === undefined) return { text, isPlain: false };
  if (name === '') return { text, name, isPlain: !text.includes('=') };
  return {
    text,
    name,
    isPlain: isAddressName(name) ? PLAIN_ADDRESS.test(value) : isSettingName(name) && !/[@?]/.test(value),
  };
}
