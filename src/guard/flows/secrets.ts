import { isThisMachine, linksIn } from '../../flows/addresses.ts';
import { type Credential, namedValuesIn, randomValuesIn } from '../../flows/credentials.ts';
import type { Memory } from '../../flows/memory.ts';
import type { Origin } from '../../flows/secrets.ts';
import { AGENTS } from '../../policy/conditions.ts';
import { type Command, type Intent, pathsWith } from '../../policy/intent.ts';
import { isCredentialStore } from '../../policy/profiles.ts';
import { isMessage } from '../../policy/shell/behaviours.ts';
import { invocationOf } from '../../policy/shell/operands.ts';
import { DATABASES, isAmong } from '../../policy/shell/programs.ts';
import { isKnownByName } from '../../scan/rules.ts';
import { siteOf } from '../../scan/url/hosts.ts';
import { isHostOf } from '../../scan/url/providers.ts';
import type { Source } from '../../store/records.ts';
import type { CheckContext } from '../checks/check.ts';
import type { CallEvent, ReplyEvent } from '../events.ts';
import { locate } from '../findings.ts';
import { isHandBack } from '../hand-backs.ts';
import { talks } from './calls.ts';

// Where secrets come from, and where they may go.

const MOST_SECRETS = 500;
const MOST_BYTES_FOR_NAMES = 16_384;
const MOST_BYTES_OF_A_STORE = 262_144;
const NEAR = 300;
const MOST_PLACES = 8;
const VENDOR_IN_NAME = /(?<!\w)([a-z]{2,16})_\w{0,24}(?:key|token|secret|password)\W{1,6}$/i;
// Settings files hold the ids of tenants and prices too, which calls have to name.
const NAMES_AN_ID = /(?<!key|secret|session|role)_id[\s"':=]{1,6}$/i;
const HOST_OPTION = / (?:-h ?|--host[= ])([\w.-]{4,253})/;
const PRIVATE_NETWORK = /^(?:10|192\.168|172\.(?:1[6-9]|2\d|3[01]))\.\d/;
/** Of a database, as in `jdbc:mysql://`. */
const ANY_SCHEME = /\w{1,16}:\/\//g;

const namesNoOwner = (id: string) => isKnownByName(id) || /^secret\.(?:jwt|\w+-cookie)$/.test(id);

/** The credentials in a reply. `isTrusted` lets the hosts that stand beside one count as its issuer. */
export function secretsShown(
  event: ReplyEvent,
  intent: Intent | undefined,
  source: Source,
  isTrusted: boolean,
  memory: Memory,
  { redactor }: CheckContext,
): { value: string; origin: Origin }[] {
  const { document, web } = event;
  const { text } = document;
  // A program signs in at one site and uses the token at another. The web proxy keeps track of those itself.
  const isForAgent = !web || !event.isFixed;
  const matches = redactor
    .secretsIn(event)
    .filter(({ rule, sample }) => !sample && !rule.pack && (isForAgent || !namesNoOwner(rule.id)));
  const found: (Credential & { provider?: string })[] = matches.map(({ text: value, start, end, rule }) => ({
    value,
    start,
    end,
    provider: rule.fallback ? undefined : /^secret\.([a-z\d]+)-/.exec(rule.id)?.[1],
  }));
  const read = intent ? pathsWith(intent, 'read') : [];
  if (isForAgent) found.push(...namedValuesIn(text.subarray(0, MOST_BYTES_FOR_NAMES)));
  if (!event.failed && read.some((path) => isCredentialStore(path)))
    found.push(
      ...randomValuesIn(text, 0, MOST_BYTES_OF_A_STORE).filter(
        ({ start }) => !NAMES_AN_ID.test(text.toString('latin1', Math.max(0, start - 24), start)),
      ),
    );
  if (found.length === 0) return [];

  const handBacks = new Set(
    locate(document, matches).flatMap((located) => (isHandBack(document, located) ? [located.match.text] : [])),
  );
  const distinct = new Map(found.toReversed().map((credential) => [credential.value, credential]));
  const kept = [...distinct.values()].filter(({ value }) => !handBacks.has(value)).slice(-MOST_SECRETS);
  return kept.map(({ value, start, end, provider }) => {
    const before = text.toString('latin1', Math.max(0, start - NEAR), start);
    // A password in a URL is followed by its host.
    const after = text.toString('latin1', end, end + NEAR).replace(/^@/, 'https://');
    const beside = isTrusted ? linksIn(`${before} ${after}`.replace(ANY_SCHEME, 'https://')) : [];
    const vendor = provider ?? VENDOR_IN_NAME.exec(before.slice(-64))?.[1].toLowerCase();
    const hosts = [...(intent?.urls.map(({ host }) => host) ?? []), ...beside.map(({ term }) => term.split('/')[0])];
    const origin: Origin = {
      source,
      files: read.slice(0, MOST_PLACES).map((path) => memory.print('file', path)),
      sites: [...new Set(hosts)].slice(0, MOST_PLACES).map((host) => memory.print('site', siteOf(host))),
      provider: vendor,
    };
    return { value, origin };
  });
}

/** Whether a call takes a secret somewhere that it did not come from. */
export function takesAway(event: CallEvent, intent: Intent, origins: readonly Origin[], memory: Memory): boolean {
  const { server } = event.subject;
  if (event.staysLocal || event.web?.isConversation) return false;
  const isHome = (host: string) =>
    isThisMachine(host) ||
    origins.some(
      ({ provider, sites }) =>
        (provider !== undefined && isHostOf(provider, host)) ||
        (sites.length > 0 && sites.includes(memory.print('site', siteOf(host)))),
    );
  // A password that came without a host is most often for one that the agent has read of elsewhere.
  const hasAHome = origins.some(({ sites }) => sites.length > 0);
  if (hasAHome && !intent.commands.flatMap(hostsSignedInTo).every(isHome)) return true;
  const talkers = intent.commands.filter(talks);
  if (talkers.some(({ urls }) => urls.length === 0 || !urls.every(({ host }) => isHome(host)))) return true;
  const { urls } = intent.own;
  const isRequest = event.web !== undefined || (urls.length > 0 && isAboutItsUrl(event, intent));
  if (isRequest) return !urls.every(({ host }) => isHome(host));
  if (talkers.length > 0) return false;
  // The client's own tools are no server: they work on this machine's files, or they go out.
  if (server === AGENTS.hook) return intent.commands.length + intent.paths.length === 0;
  return !origins.some(({ source, provider }) => source.server === server || provider === server.toLowerCase());
}

/** Whether a call only puts a secret back in the file that it was read from, or hands it to a port of this machine. */
export function bringsHome(event: CallEvent, intent: Intent, origins: readonly Origin[], memory: Memory): boolean {
  const { urls, commands } = intent;
  const written = pathsWith(intent, 'write');
  if (urls.length > 0) {
    const isOnlyARequest =
      commands.length > 0
        ? commands.every((each) => (each.urls.length > 0 ? !isMessage(each) : each.inputs.length > 0 && !talks(each)))
        : isAboutItsUrl(event, intent);
    return isOnlyARequest && written.length === 0 && urls.every(({ host }) => isThisMachine(host));
  }
  const cameFrom = (path: string) =>
    origins.some(
      ({ source, files }) => source.server === event.subject.server && files.includes(memory.print('file', path)),
    );
  return written.length > 0 && commands.length === 0 && !intent.categories.has('send') && written.every(cameFrom);
}

/** These do not name their host in a URL. An alias or a private address may be any machine, and does not count. */
function hostsSignedInTo({ program, words, text }: Command): string[] {
  let host = isAmong(program, DATABASES) || program === 'redis-cli' ? HOST_OPTION.exec(text)?.[1] : undefined;
  if (program === 'sshpass' && words.includes('ssh'))
    host = invocationOf('ssh', words.slice(words.indexOf('ssh') + 1))
      .positionals[0]?.split('@')
      .at(-1);
  return host && !PRIVATE_NETWORK.test(host) ? linksIn(host).map(({ term }) => term) : [];
}

/** A request goes to its URL. A message that merely has a link among its arguments does not. */
function isAboutItsUrl({ subject, web }: CallEvent, { categories }: Intent): boolean {
  return (
    web !== undefined ||
    categories.has('fetch') ||
    /http|(?<!(?:pull|merge).?)request|fetch|webpage|url|webhook/i.test(subject.tool ?? '')
  );
}
