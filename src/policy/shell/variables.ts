import { homedir } from 'node:os';
import { basename } from 'node:path';
import type { ParameterOperation, SyntaxNode, Word, WordPart } from 'unbash';
import { sluiceFolder } from '../../config/load.ts';
import { expandBraces } from '../globs/braces.ts';
import { hasWildcards } from '../globs/wildcards.ts';
import type { Command } from '../intent.ts';
import { withSlashes } from '../places.ts';
import { givesValue } from './secrets.ts';
import type { Stream } from './streams.ts';

export interface Host {
  readonly cwd: string;
  /** `isFed`: it takes the input of the command that it stands in, as `tee >(…)` does. */
  substitute(node: SyntaxNode | undefined, isFed?: boolean): Stream;
  /** Whether a variable holds a secret from an environment file. */
  isSecret(name: string): boolean;
  /** Counts work done, and throws when there has been too much. */
  spend(characters: number): void;
}

/** Parts the words that one word becomes. No argument can hold it. */
export const BREAK = '\0';
const STAND_IN = /\$__(\d+)_/g;
const WINDOWS_PATH = /^["']?(?:[a-z]:\\|%\w+%|\$env:|(?:~|\.{1,2}|\$home|\.\w+)\\)/i;

const USUAL_VALUES: Record<string, () => string> = {
  HOME: homedir,
  USER: () => basename(homedir()),
  IFS: () => ' ',
  SHELL: () => 'sh',
  HISTFILE: () => '~/.bash_history',
  KUBECONFIG: () => '~/.kube/config',
  AWS_SHARED_CREDENTIALS_FILE: () => '~/.aws/credentials',
  GOOGLE_APPLICATION_CREDENTIALS: () => '~/.config/gcloud/application_default_credentials.json',
  XDG_CONFIG_HOME: () => '~/.config',
  SLUICE_HOME: sluiceFolder,
  SLUICE_CONFIG: () => process.env.SLUICE_CONFIG || `${sluiceFolder()}/sluice.yaml`,
};

/** Expands words as a shell would, with what the command itself says of its variables. */
export class Variables {
  readonly values = new Map<string, string>();
  readonly patterns = new Set<string>();
  /** The variables whose secret values have been put into words, where they stand under their names. */
  readonly secrets = new Set<string>();
  /** Those that were looked up and that the script does not set. */
  readonly inherited = new Set<string>();
  private readonly streams: Stream[] = [];
  private readonly printed = new Map<string, Stream>();

  constructor(private readonly host: Host) {}

  /** Output that cannot be known goes on as a variable's name, so that it is recognised wherever it ends up. */
  standIn(stream: Stream): string {
    return `$__${this.streams.push(stream) - 1}_`;
  }

  /** The commands whose output is the whole of a text. */
  sourcesOf(text: string): readonly Command[] {
    return (/^\$__\d+_$/.test(text) ? this.streamsIn(text)[0] : this.printed.get(text))?.from ?? [];
  }

  /** The streams that a word was made of. */
  streamsIn(word: string): Stream[] {
    return word.includes('$__')
      ? [...word.matchAll(STAND_IN)].flatMap(([, index]) => this.streams[Number(index)] ?? [])
      : [];
  }

  /** The commands whose output is somewhere in a text. */
  readonly commandsIn = (text: string): Command[] => this.streamsIn(text).flatMap(({ from }) => from);

  words(word: Word): string[] {
    const { parts = [] } = word;
    const text = this.text(word, true);
    const alternatives = parts.some(({ type }) => type === 'BraceExpansion') ? expandBraces(text) : [text];
    const words = alternatives.flatMap((each) => (each.includes(BREAK) ? each.split(BREAK).filter(Boolean) : each));
    // In PowerShell and cmd a backslash parts folders. What could also be meant for bash is taken both ways.
    if (WINDOWS_PATH.test(word.text)) {
      if (!/^["']?(?:\.|\$home)/i.test(word.text) && !/[^"']["']*[$`{]/.test(word.text)) words.length = 0;
      words.push(withSlashes(word.text.replace(/["']/g, '')));
    }
    const expands =
      parts.some(({ type }) => type !== 'Literal' && type !== 'SingleQuoted') && /^[^"]|\$/.test(word.text);
    for (const each of words) {
      this.host.spend(each.length);
      if (expands && hasWildcards(each)) this.patterns.add(each);
    }
    return words;
  }

  text({ parts, value }: Pick<Word, 'parts' | 'value'>, splits = false): string {
    return parts ? this.joined(parts, splits) : value;
  }

  private joined(parts: readonly WordPart[], splits: boolean): string {
    let [text, previous] = ['', ''];
    for (const [index, part] of parts.entries()) {
      const value = this.valueOf(part, splits);
      // A variable of unknown value in the middle of a name is most likely empty, and there to disguise it.
      const isInName = index > 0 && 'value' in parts[index - 1] && /[\w.]/.test(previous.slice(-1));
      previous = value ?? (isInName ? '' : part.text);
      this.host.spend(previous.length);
      text += previous;
    }
    return text;
  }

  private valueOf(part: WordPart, splits: boolean): string | undefined {
    const split = (value: string | undefined) => (splits ? value?.replace(/\s+/g, BREAK) : value);
    switch (part.type) {
      case 'DoubleQuoted':
      case 'LocaleString':
        return this.joined(part.parts, false);
      case 'BraceExpansion':
        return part.parts ? `{${this.joined(part.parts, splits)}}` : part.text;
      case 'SimpleExpansion': {
        const name = part.text.slice(1);
        if (/^__\d+_/.test(name)) return part.text;
        if (!this.host.isSecret(name)) return split(this.named(name));
        this.secrets.add(name);
        return split(this.named(name)) ?? part.text;
      }
      case 'ParameterExpansion': {
        const name = part.prefix === '!' ? (this.named(part.parameter) ?? '') : part.parameter;
        const value = this.named(name);
        const isSecret = this.host.isSecret(name);
        const result = split(this.operated(isSecret ? undefined : value, part.operation));
        if (!isSecret || !givesValue(part, value !== undefined)) return result;
        this.secrets.add(name);
        // In `${KEY:-~/.ssh/id_rsa}` it may as well be that file.
        return value ?? `${/^[~./]/.test(result ?? '') ? result + BREAK : ''}\${${name}}`;
      }
      case 'CommandExpansion': {
        const stream = this.host.substitute(part.script);
        const text = stream.text?.trimEnd();
        if (text) this.printed.set(text, stream);
        return split(text) ?? (stream.from.length > 0 ? this.standIn(stream) : '');
      }
      case 'ProcessSubstitution':
        return this.standIn(this.host.substitute(part.script, part.operator === '>'));
      case 'ArithmeticExpansion':
        this.host.substitute(part.expression);
        return part.text;
      case 'ExtendedGlob':
        return part.operator === '@' && !part.pattern.includes('|') ? part.pattern : part.text;
      default:
        return part.value;
    }
  }

  private named(name: string): string | undefined {
    if (name === 'PWD') return this.host.cwd;
    if (!this.values.has(name)) this.inherited.add(name);
    return this.values.get(name) ?? (Object.hasOwn(USUAL_VALUES, name) ? USUAL_VALUES[name]() : undefined);
  }

  private operated(value: string | undefined, operation: ParameterOperation | undefined): string | undefined {
    // A part of unknown output is still that output.
    if (value && operation?.type !== 'Default' && this.streamsIn(value).length > 0) return value;
    switch (operation?.type) {
      case 'Default': {
        const operand = this.text(operation.operand);
        if (operation.operator.endsWith('?')) return value;
        return operation.operator.endsWith('+') ? operand : value || operand || undefined;
      }
      case 'Replace': {
        const [pattern, replacement] = [this.text(operation.pattern), this.text(operation.replacement)];
        this.host.spend(operation.operator === '//' ? (value?.length ?? 0) * replacement.length : 0);
        return value?.[operation.operator === '//' ? 'replaceAll' : 'replace'](pattern, () => replacement);
      }
      case 'Slice': {
        const length = operation.length && Number(this.text(operation.length));
        return value?.slice(Number(this.text(operation.offset))).slice(0, length);
      }
      case 'Remove': {
        const piece = this.text(operation.operand);
        if (operation.operator.startsWith('#')) return value?.startsWith(piece) ? value.slice(piece.length) : undefined;
        return value?.endsWith(piece) ? value.slice(0, value.length - piece.length) : undefined;
      }
      default:
        return value;
    }
  }
}
