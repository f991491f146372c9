import type { Command } from '../intent.ts';
import { masks } from './filters.ts';
import { type Invocation, invocationOf, isHeader } from './operands.ts';
import { DOWNLOADERS, isAmong, PASSES_ON, SOCKETS } from './programs.ts';
import { outputsOf } from './redirects.ts';

// What a command prints or sends, as far as its words tell.

export const isSocket = ({ program, words }: Command) =>
  isAmong(program, SOCKETS) || (program === 'openssl' && words[1] === 's_client');

/** Whether a command talks to another machine. */
export const isNetworkCommand = (command: Command) =>
  command.urls.length > 0 || isSocket(command) || isAmong(command.program, DOWNLOADERS);

/** Whether it posts what it is given for people to read. */
export const isMessage = ({ program, words }: Command) =>
  isAmong(program, 'mail mailx sendmail mutt msmtp') ||
  (isAmong(program, 'gh glab git') && isAmong(words[1], 'gist snippet issue pr mr release commit'));

export const printsEnvironment = ({ program, words }: Command) =>
  (isAmong(program, 'env printenv set export declare typeset') &&
    words.slice(1).every((word) => /^-[0px]+$/.test(word))) ||
  (program === 'env' && words.slice(1).every((word) => /^\w+=/.test(word))) ||
  (program === 'jq' && isAmong(invocationOf('jq', words.slice(1)).positionals[0], 'env $ENV')) ||
  (isAmong(program, 'get-childitem gci dir ls') && /^env:\\?$/i.test(words[1] ?? ''));

/** Of commands whose output is shown, those that do not send it to a file, and those whose output they pass on. */
export function printedOf(shown: readonly Command[]): Command[] {
  const prints = (command: Command) =>
    !outputsOf(command).some(({ operator }) => /^&?>[>|]?$/.test(operator)) && !masks(command);
  const reached = new Set(shown);
  for (const command of reached)
    if (isAmong(command.program, PASSES_ON) && prints(command)) for (const input of command.inputs) reached.add(input);
  return [...reached].filter(prints);
}

/** The commands whose output goes into a request's body or address. In a header or a login, a token is merely used. */
export function sentBy(command: Command, { operands }: Invocation, sourcesOf: (word: string) => Command[]): Command[] {
  if (isMessage(command)) return [...command.inputs];
  if (!isAmong(command.program, 'curl wget') && !isSocket(command)) return [];
  const sent = operands.filter(({ role, option }) => /^(?:url|data|upload)$/.test(role) && !isHeader(option));
  if (isSocket(command) || sent.some(({ value }) => /(?:^|@)-$/.test(value))) return [...command.inputs];
  return sent.flatMap(({ value }) => sourcesOf(value.replace(/\/\/[^/@]*@/, '')));
}
