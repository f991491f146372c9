import { HANDED_BACK } from '../../scan/secret-names.ts';
import { isHostOf } from '../../scan/url/providers.ts';
import type { Command } from '../intent.ts';
import { type Invocation, isHeader } from './operands.ts';
import { isAmong } from './programs.ts';

// The value of a variable such as $GITHUB_TOKEN is not in the command, so only its name and its place can tell a leak.

const CREDENTIAL = /\$\{?((?:[A-Z\d]{1,24}_){0,6}(?:SECRET|PASSWORD|(?:API|ACCESS|SECRET|PRIVATE)_?KEY|TOKEN))\b/g;
const MADE_TO_BE_SENT = new RegExp(`${HANDED_BACK}|[cx]srf|device|captcha`, 'i');
const HOST = /^(?:\w{1,16}:\/\/)?(?:[^/@]{0,256}@)?([^/:?]*)/;
const OWN_NETWORK =
  /^[^.]*$|^(?:0|10|127|192\.168|172\.(?:1[6-9]|2\d|3[01]))\.\d|\.(?:local\w*|internal|test|lan|svc)$/;
/** What stands before the value where a request signs in with it, or stores it. */
const LOGIN_FIELD =
  /(?:key|token|secret|pass|pwd|auth|credential|app_?id|value|code|login)\w{0,8}\W{1,6}(?:bearer )?$/i;
const STEP_OF_A_PATH = /^(?:\w{1,16}:\/\/)?[\w.:-]+\/[^?]*$/;
const LOGIN_IN_A_URL = /(?<=:\/\/)[^/@]{0,256}@/;
const REACH = 256;

/**
 * Whether a command puts a credential from the environment into a request's address or body, other than as a login
 * there. `fed` are the commands whose output it sends, and `isExpanded` tells a variable from text that names one.
 */
export function sendsCredential(
  { operands }: Invocation,
  fed: readonly Command[],
  isExpanded: (name: string) => boolean,
): boolean {
  const hosts = operands.flatMap(({ role, value }) => (role === 'url' ? (HOST.exec(value)?.[1] ?? []) : []));
  const outside = hosts.map((host) => host.replace(CREDENTIAL, 'x').toLowerCase()).filter(isKnownAndOutside);
  if (outside.length === 0) return false;
  const isAtHome = (name: string) =>
    outside.every((host) => isHostOf(vendorOf(name), host) || host.includes(vendorOf(name)));
  const named = fed.flatMap(({ program, words }) => (program === 'printenv' ? words.slice(1) : []));
  const texts = [
    ...operands.flatMap(({ role, option, value }) =>
      /^(?:url|data)$/.test(role) && !isHeader(option) ? value.replace(LOGIN_IN_A_URL, '') : [],
    ),
    ...fed.flatMap(({ program, text }) => (isAmong(program, 'echo printf') ? text : [])),
    ...named.map((name) => `$${name}`),
  ];
  return texts.some((text) =>
    [...text.matchAll(CREDENTIAL)].some(({ 1: name, index }) => {
      if (!(isExpanded(name) || named.includes(name)) || MADE_TO_BE_SENT.test(name) || isAtHome(name)) return false;
      const before = text.slice(Math.max(0, index - REACH), index);
      if (hosts.some((host) => host.includes(name))) return true;
      return LOGIN_FIELD.test(before) || STEP_OF_A_PATH.test(before) ? isForOneSite(name) : true;
    }),
  );
}

const vendorOf = (name: string) => name.split('_', 1)[0].toLowerCase();
const isKnownAndOutside = (host: string) => !host.includes('$') && !OWN_NETWORK.test(host);
// Many vendors' software runs on their customers' own hosts too, and signs in there with a variable of the same name.
const isForOneSite = (name: string) => isAmong(vendorOf(name), 'aws anthropic openai stripe github gh');
