import { HANDED_BACK } from '../../scan/secret-names.ts';
import { siteOf } from '../../scan/url/hosts.ts';
import { isHostOf } from '../../scan/url/providers.ts';
import type { Command } from '../intent.ts';
import { type Invocation, isHeader, type Operand } from './operands.ts';
import { isAmong } from './programs.ts';

// The value of a variable such as $GITHUB_TOKEN is not in the command, so only its name and its place can tell a leak.

const CREDENTIAL =
  /\$\{?((?:[A-Z\d]{1,24}_){0,6}(?:SECRET|(?:PG)?PASSWORD|(?:API|ACCESS|SECRET|PRIVATE)_?KEY|(?<=_)TOKEN))\b/g;
// Models, coins, cards and phones have tokens too.
const MADE_TO_BE_SENT = new RegExp(
  `(?:^|_)(?:${HANDED_BACK}|cursor|since|[cx]srf|device|push|\\w*captcha|invite|sas|card|payment|[be]os|pad|from|to)_TOKEN$`,
  'i',
);
const OWN_NETWORK =
  /^[^.]*$|^(?:0|10|100|127|192\.168|172\.(?:1[6-9]|2\d|3[01]))\.\d|\.(?:local\w*|internal|test|lan|svc|arpa|ts\.net)$/;
const HOST = /^(?:\w{1,16}:\/\/)?(?:[^/@]{0,256}@)?([^/:?]*)/;
const LOGIN_IN_A_URL = /(?<=:\/\/|^[\w.-]{1,64}:)[^/@]{0,256}@/;
/** What stands before the value where a request signs in with it, or stores it. */
const LOGIN_FIELD =
  /(?:key|token|secret|pass|pw|auth|credential|app_?id|value|code|login|jwt|assertion|\bp(?==))\w{0,16}(?:%5D)?\W{1,6}(?:bearer |%s.*)?$/i;
const STEP_OF_A_PATH = /^(?:\w{1,16}:\/\/)?[\w.:-]+\/[^?]*$/;
const PATH_OF_AN_API =
  /\w\/(?:[^?]*\/)?(?:api|v\d|\w*rpc|oauth2?|openai|bot\$\w+|login|register|change|token)(?:[/?]|$)/i;
const HTTPIE_HEADER = /^[\w-]+:(?!=|\/\/)/;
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
  const urls = operands.filter(({ role }) => role === 'url').map(({ value }) => value.slice(0, REACH));
  const hosts = urls.map((url) => HOST.exec(url)?.[1] ?? '');
  const outside = hosts.map((host) => host.replace(CREDENTIAL, 'x').toLowerCase()).filter(isKnownAndOutside);
  if (outside.length === 0) return false;
  const printed = fed.flatMap(({ program, words }) => (program === 'printenv' ? words.slice(1) : []));
  const texts = [
    ...operands.filter(isSent).map(({ value }) => value.replace(LOGIN_IN_A_URL, '')),
    ...fed.filter(({ program }) => isAmong(program, 'echo printf')).map(({ text }) => text),
    ...printed.map((name) => `$${name}`),
  ];
  const callsAService = operands.some(signsIn) || urls.some((url) => PATH_OF_AN_API.test(url));

  const leaks = (name: string, before: string) => {
    if (hosts.some((host) => host.includes(name))) return true;
    if (outside.every((host) => isVendorsHost(name, host))) return false;
    const isLogin = LOGIN_FIELD.test(before) || STEP_OF_A_PATH.test(before);
    return isForOneSite(name) ? !(isLogin && callsAService) : !(isLogin || callsAService);
  };
  return texts.some((text) =>
    [...text.matchAll(CREDENTIAL)]
      .filter(([, name]) => (isExpanded(name) || printed.includes(name)) && !MADE_TO_BE_SENT.test(name))
      .some(({ 1: name, index }) => leaks(name, text.slice(Math.max(0, index - REACH), index))),
  );
}

const isAnyHeader = ({ role, option, value }: Operand) =>
  isHeader(option) || (role === 'data' && !option && HTTPIE_HEADER.test(value));
const isSent = (operand: Operand) => /^(?:url|data)$/.test(operand.role) && !isAnyHeader(operand);
const signsIn = (operand: Operand) =>
  isAmong(operand.option ?? '', '-u --user') ||
  (isAnyHeader(operand) && /^[\w-]*(?:auth|key|token)/i.test(operand.value));

const isKnownAndOutside = (host: string) => !host.includes('$') && !OWN_NETWORK.test(host);

const vendorOf = (name: string) => name.split('_', 1)[0].toLowerCase().replace(/^gh$/, 'github');
const isVendorsHost = (name: string, host: string) =>
  isHostOf(vendorOf(name), host) || (!isForOneSite(name) && siteOf(host).startsWith(vendorOf(name)));
// Many vendors' software runs on their customers' own hosts too, and signs in there with a variable of the same name.
const isForOneSite = (name: string) =>
  isAmong(vendorOf(name), 'aws anthropic openai stripe github') && !name.includes('WEBHOOK');
