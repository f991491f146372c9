import { posix } from 'node:path';
import type { Command } from '../intent.ts';
import { absolute } from '../places.ts';
import { decodes } from './code.ts';
import { masks } from './filters.ts';
import { type Invocation, invocationOf, isHeader } from './operands.ts';
import { isDecoding } from './output.ts';
import { DOWNLOADERS, isAmong, PASSES_ON, SHELLS, SOCKETS } from './programs.ts';

/** What a command's output may hold. It passes down pipes and through substitutions. */
type Content = 'download' | 'socket' | 'decoded' | 'environment' | 'shell';

export const SOCKET_FILE = /^\/dev\/(?:tcp|udp)\/([^/]+)\/([^/]+)/;

const PRINTS_A_DOWNLOAD =
  /^(?:dig|nslookup|host|gh (?:api|gist view)|(?:gsutil|rclone|gcloud storage) cat|aws s3 cp s3:\S+) /;

// To run a published package by its URL is no more than `npx` does.
const OUTSIDE_REGISTRIES =
  /^https?:\/\/(?!(?:deno\.land|jsr\.io|esm\.sh|fresh\.deno\.dev|localhost(?::\d+)?)(?:\/|$))/i;

const isSocket = ({ program, words }: Command) =>
  isAmong(program, SOCKETS) || (program === 'openssl' && words[1] === 's_client');

/** Whether a command talks to another machine, as far as its words tell. */
export const isNetworkCommand = (command: Command) =>
  command.urls.length > 0 || isSocket(command) || isAmong(command.program, DOWNLOADERS);

/** Whether it posts what it is given for people to read. */
export const isMessage = ({ program, words }: Command) =>
  isAmong(program, 'mail mailx sendmail mutt msmtp') ||
  (isAmong(program, 'gh glab git') && isAmong(words[1], 'gist snippet issue pr mr release commit'));

const filterOfJq = (words: readonly string[]) =>
  invocationOf('jq', words.slice(1)).operands.find(({ option }) => !option)?.value ?? '';

export const printsEnvironment = ({ program, words }: Command) =>
  (isAmong(program, 'env printenv set export declare typeset') &&
    words.slice(1).every((word) => /^-[0px]+$/.test(word))) ||
  (program === 'env' && words.slice(1).every((word) => /^\w+=/.test(word))) ||
  (program === 'jq' && isAmong(filterOfJq(words), 'env $ENV')) ||
  (isAmong(program, 'get-childitem gci dir ls') && /^env:\\?$/i.test(words[1] ?? ''));

/** Of commands whose output is shown, those that do not send it to a file, and those whose output they pass on. */
export function printedOf(shown: readonly Command[]): Command[] {
  const isKept = ({ redirects }: Command) =>
    redirects.some(({ descriptor = 1, operator }) => descriptor === 1 && /^&?>[>|]?$/.test(operator));
  const reached = new Set(shown);
  for (const command of reached)
    if (isAmong(command.program, PASSES_ON) && !isKept(command) && !masks(command))
      for (const input of command.inputs) reached.add(input);
  return [...reached].filter((command) => !isKept(command) && !masks(command));
}

/** The commands whose output goes into a request's body or address. In a header or a login, a token is merely used. */
export function sentBy(command: Command, { operands }: Invocation, sourcesOf: (word: string) => Command[]): Command[] {
  if (isMessage(command)) return [...command.inputs];
  if (!isAmong(command.program, 'curl wget') && !isSocket(command)) return [];
  const sent = operands.filter(({ role, option }) => /^(?:url|data|upload)$/.test(role) && !isHeader(option));
  if (isSocket(command) || sent.some(({ value }) => /(?:^|@)-$/.test(value))) return [...command.inputs];
  return sent.flatMap(({ value }) => sourcesOf(value.replace(/\/\/[^/@]*@/, '')));
}

export const WORTH_HIDING = `cat rm dd base64 sluice ${SHELLS} ${DOWNLOADERS} ${SOCKETS}`;

/** Whether a program's name was spelt so as not to be seen: `r\m`, `{rm,}`, or pieces parted by a changed `IFS`. */
export function isDisguised({ program }: Command, typed: string, separator = ''): boolean {
  const name = program.slice(0, 64).normalize('NFKC').toLowerCase();
  if (/^"?\$\{?\w+\}?"?$/.test(typed))
    return separator !== '' && isAmong(name.replaceAll(separator, ''), WORTH_HIDING) && name.includes(separator);
  return (
    isAmong(name, WORTH_HIDING) &&
    (!typed.toLowerCase().includes(name) || /\{[^{},]*,/.test(typed)) &&
    !/^"?\$\{/.test(typed)
  );
}

/** Follows what flows between the commands of one call, and marks those that do harm with it. */
export class Flows {
  private readonly contents = new Map<Command, Set<Content>>();
  /** What the files that the call itself writes may hold. */
  private readonly files = new Map<string, Set<Content>>();
  private hasOpenSocket = false;

  add(command: Command, { operands }: Invocation, cwd: string): void {
    const { program, words, redirects, behaviours, paths, urls } = command;
    const contents = new Set(command.inputs.flatMap((input) => [...(this.contents.get(input) ?? [])]));
    this.contents.set(command, contents);
    for (const { path, access } of paths) {
      if (access === 'read') for (const content of this.files.get(path) ?? []) contents.add(content);
      if (access === 'write') this.files.set(path, contents);
    }
    if (
      program === 'wget' ||
      (program === 'curl' && words.some((word) => /^-[a-zA-Z]{0,8}O|^--remote-name/.test(word)))
    )
      for (const { url } of urls) this.files.set(posix.join(cwd, posix.basename(url)), contents);
    const opensSocket = redirects.some(({ target }) => SOCKET_FILE.test(target));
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
    if (
      isAmong(program, 'uudecode gunzip zcat bunzip2 bzcat unxz xzcat rev') ||
      (isAmong(program, 'base64 base32 basenc xxd openssl gzip bzip2 xz zstd') && isDecoding(words)) ||
      (isAmong(program, 'echo printf') && /(?:\\x[\da-f]{2}){2}/i.test(command.text)) ||
      (program === 'tr' && /n-z/i.test(words.join(''))) ||
      operands.some(({ role, value }) => role === 'code' && decodes(value))
    )
      contents.add('decoded');
  }

  /** The output of `sources` is run as code by this command. */
  runs(command: Command, sources: readonly Command[]): void {
    const holds = (content: Content) => sources.some((source) => this.contents.get(source)?.has(content));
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
    this.contents.get(command)?.add(content);
  }
}

function givesAShell({ program, words, line }: Command): boolean {
  const namesAShell = (word: string) => /sh\b|cmd|shell|\/bin\//i.test(word);
  if (program === 'ztcp') return /sh\b[^;|]{0,64}[<>]&/.test(line.slice(0, 4096));
  if (program === 'socat') return words.some((word) => /^(?:exec|system|shell):/i.test(word) && namesAShell(word));
  const option = words.findIndex((word) => /^(?:-[a-z]{0,6}[ec](?:$|\/)|--(?:sh-)?exec)/.test(word));
  return isAmong(program, SOCKETS) && option > 0 && words.slice(option, option + 2).some(namesAShell);
}
