import type { Command } from '../intent.ts';
import { type Invocation, isHeader, type Operand } from './operands.ts';
import { DATABASES, INTERPRETERS, isAmong, SHELLS } from './programs.ts';
import { isSecretName } from './secrets.ts';

// The only places in a command where a secret that was picked out of a file is used, and not repeated or posted.

const SETS_OR_TESTS = 'export declare local readonly test [';
const CONNECTS = `${DATABASES} pg_dump pg_restore pg_isready mysqldump`;
const SETS_A_QUERY_VARIABLE = /^(?:-v|--set|--variable)/;
const LOGIN_OPTION = /^--(?:[a-z]+-){0,3}(?:token|password|secret|(?:api|access|secret)-?key)(?:=|$)/;
const LOGIN_HEADER = /^[\w-]{0,32}(?:auth|key|token|secret|cookie)[\w-]{0,32}:/i;
const SHOWS_ITS_REQUEST = { curl: /^-[a-zA-Z]{0,8}v|^--(?:verb|trace|libcurl)/, wget: /^-[a-zA-Z]{0,8}d|^--deb/ };

/** Whether each word that `holds` a secret is a login, or goes into a variable or a test. */
export function onlyLogsIn(command: Command, invocation: Invocation, holds: (text: string) => boolean): boolean {
  const { program, words } = command;
  const { usage, operands, launched } = invocation;
  if (holds(words[0] ?? '') || operands.some(({ role, value }) => role === 'code' && holds(value))) return false;
  if (isAmong(program, SETS_OR_TESTS)) return true;
  if (program === 'curl' || program === 'wget')
    return (
      !words.some((word) => SHOWS_ITS_REQUEST[program].test(word)) &&
      words.filter(holds).length === operands.filter((operand) => holds(operand.value) && isWebLogin(operand)).length
    );
  // What a wrapper launches is judged by itself, but `ssh` also takes it to another machine.
  const own = usage.joins ? words : words.slice(0, words.length - launched.length);
  return own.every((word, at) => {
    if (!holds(word)) return true;
    const option = word.startsWith('-') ? word : words[at - 1];
    if (isAmong(program, CONNECTS)) return !SETS_A_QUERY_VARIABLE.test(option);
    if (isAmong(program, 'redis-cli migrate')) return isAmong(option, '-a -u -h -p --pass -database');
    if (!usage.guesses || isAmong(program, INTERPRETERS) || isAmong(program, SHELLS)) return false;
    return LOGIN_OPTION.test(option) || (option === '--build-arg' && isSecretName(/^\w+(?==)/.exec(word)?.[0] ?? ''));
  });
}

/** An address is judged apart, by what is sent. */
const isWebLogin = ({ role, option = '', value }: Operand) =>
  isHeader(option)
    ? LOGIN_HEADER.test(value)
    : role === 'url' || isAmong(option, '-u --user -b --cookie --oauth2-bearer --password');
