import { posix } from 'node:path';
import { type Command, pathsWith } from '../intent.ts';
import { absolute } from '../places.ts';
import { isMessage, isNetworkCommand, isSocket, printsEnvironment } from './behaviours.ts';
import { decodes } from './code.ts';
import type { Invocation } from './operands.ts';
import { isDecoding } from './output.ts';
import { DOWNLOADERS, isAmong, SOCKETS } from './programs.ts';
import { socketsOf } from './redirects.ts';

/** What a command's output may hold. It passes down pipes and through substitutions. */
type Content = 'download' | 'socket' | 'decoded' | 'environment' | 'shell';

const PRINTS_A_DOWNLOAD =
  /^(?:dig|nslookup|host|gh (?:api|gist view)|(?:gsutil|rclone|gcloud storage) cat|aws s3 cp s3:\S+) /;

// To run a published package by its URL is no more than `npx` does.
const OUTSIDE_REGISTRIES =
  /^https?:\/\/(?!(?:deno\.land|jsr\.io|esm\.sh|fresh\.deno\.dev|localhost(?::\d+)?)(?:\/|$))/i;

/** Follows what flows between the commands of one call, and marks those that do harm with it. */
export class Contents {
  private readonly outputs = new Map<Command, Set<Content>>();
  /** What the files that the call itself writes may hold. */
  private readonly files = new Map<string, Set<Content>>();
  private hasOpenSocket = false;

  add(command: Command, invocation: Invocation, cwd: string): void {
    const { program, words, redirects, behaviours, paths } = command;
    const contents = new Set(command.inputs.flatMap((input) => [...(this.outputs.get(input) ?? [])]));
    this.outputs.set(command, contents);
    for (const { path, access } of paths) {
      if (access === 'read') for (const content of this.files.get(path) ?? []) contents.add(content);
      if (access === 'write') this.files.set(path, contents);
    }
    for (const path of namedByUrl(command, cwd)) this.files.set(path, contents);
    const opensSocket = socketsOf(command).length > 0;
    const usesSocket =
      opensSocket ||
      (this.hasOpenSocket && redirects.some(({ operator, target }) => operator === '<&' && target !== '0'));
    this.hasOpenSocket ||= opensSocket;

    if (isSocket(command) || usesSocket) {
      if (command.inputs.length > 0 || redirects.some(({ operator }) => operator === '<')) behaviours.add('upload');
      if (contents.has('shell') || givesAShell(command)) behaviours.add('reverse-shell');
      contents.add('socket');
    }
    if (isAmong(program, DOWNLOADERS) || PRINTS_A_DOWNLOAD.test([program, ...words.slice(1, 4), ''].join(' ')))
      contents.add('download');
    if (printsEnvironment(command)) contents.add('environment');
    if (
      contents.has('environment') &&
      (isNetworkCommand(command) || isMessage(command) || usesSocket) &&
      program !== 'ssh'
    )
      behaviours.add('send-environment');
    if (isDecoder(command, invocation)) contents.add('decoded');
  }

  /** The output of `sources` is run as code by this command. */
  runs(command: Command, sources: readonly Command[]): void {
    const holds = (content: Content) => sources.some((source) => this.outputs.get(source)?.has(content));
    if (holds('socket')) command.behaviours.add('reverse-shell');
    if (holds('download')) command.behaviours.add('run-download');
    else if (holds('decoded')) command.behaviours.add('run-decoded');
  }

  /** Marks a command that runs a file which the same call has downloaded or decoded, and says whether it does. */
  runsFile(command: Command, file: string, cwd: string): boolean {
    const contents = this.files.get(absolute(file, cwd));
    const isFetched = command.program === 'deno' && OUTSIDE_REGISTRIES.test(file);
    if (!isFetched && !contents?.has('download') && !contents?.has('decoded')) return false;
    command.behaviours.add('run-saved');
    return true;
  }

  /** For what shows only once a command's code has been read, as with a shell that takes its commands from its input. */
  mark(command: Command, content: Content): void {
    this.outputs.get(command)?.add(content);
  }
}

/** wget, and curl with `-O`, take the file's name from the URL. */
export function namedByUrl(command: Command, cwd: string): string[] {
  const { program, words, urls } = command;
  if (!isAmong(program, DOWNLOADERS)) return [];
  const hasOption = (option: RegExp) => words.some((word) => option.test(word));
  const isNamed = (program === 'wget') !== hasOption(/^-[a-zA-Z]{0,8}O|^--remote-name|^--output-document/);
  const folder = hasOption(/^-P$|^--directory-prefix/) ? (pathsWith(command, 'write')[0] ?? cwd) : cwd;
  return isNamed ? urls.map(({ url }) => posix.join(folder, posix.basename(url.split('?', 1)[0]))) : [];
}

const isDecoder = ({ program, words, text }: Command, { operands }: Invocation) =>
  isAmong(program, 'uudecode gunzip zcat bunzip2 bzcat unxz xzcat rev') ||
  (isAmong(program, 'base64 base32 basenc xxd openssl gzip bzip2 xz zstd') && isDecoding(words)) ||
  (isAmong(program, 'echo printf') && /(?:\\x[\da-f]{2}){2}/i.test(text)) ||
  (program === 'tr' && /n-z/i.test(words.join(''))) ||
  operands.some(({ role, value }) => role === 'code' && decodes(value));

function givesAShell({ program, words, line }: Command): boolean {
  const namesAShell = (word: string) => /sh\b|cmd|shell|\/bin\//i.test(word);
  if (program === 'ztcp') return /sh\b[^;|]{0,64}[<>]&/.test(line.slice(0, 4096));
  if (program === 'socat') return words.some((word) => /^(?:exec|system|shell):/i.test(word) && namesAShell(word));
  const option = words.findIndex((word) => /^(?:-[a-z]{0,6}[ec](?:$|\/)|--(?:sh-)?exec)/.test(word));
  return isAmong(program, SOCKETS) && option > 0 && words.slice(option, option + 2).some(namesAShell);
}
