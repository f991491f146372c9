import type { Config } from '../../config/schema.ts';
import { sequences } from '../../flows/sequences.ts';
import { whereAndWhen } from '../../flows/story.ts';
import type { Intent } from '../../policy/intent.ts';
import { siteOf } from '../../scan/url/hosts.ts';
import type { CallEvent, ContentEvent } from '../events.ts';
import { isFault } from '../faults.ts';
import { type Action, type Finding, type Location, locate } from '../findings.ts';
import { type Followed, followedIn, SECRET_RULE } from '../flows/search.ts';
import { bringsHome, takesAway } from '../flows/secrets.ts';
import { HIDDEN } from '../redactor.ts';
import type { Check, CheckContext } from './check.ts';
import { intentOf } from './policy.ts';

const PLANTED_RULE = 'flow.planted';
const MOST_SITES_NAMED = 3;

/** The ids that exceptions can name. */
export const flowRules = () => [SECRET_RULE, PLANTED_RULE, ...sequences().map(({ id }) => id)];

/** What goes out, against what came in. */
export const checkFlows: Check = (event, context) => {
  const { flows, config, history, scanner } = context;
  if (event.kind !== 'call' || !event.isAction || !flows || !config.flows.enabled) return [];
  const links = flows.linksOf(event, context);
  const joined = event.staysLocal ? undefined : flows.search.join(event, scanner);
  links.forwarded = joined?.forwarded;

  const whole = sightingsIn(event, context);
  const pieces = (whole.length === 0 && joined?.completed) || [];
  const sightings = [
    ...whole,
    ...pieces.map(({ followed, node }) => ({ followed, location: wholeOf(event, node), via: ['split'] })),
  ];
  // An exception lets a secret go to these, and no others.
  const sites = sightings.length > 0 ? sitesOf(intentOf(event, history)) : [];
  const destination = goingTo(sites, event, sightings, context);
  const secrets = sightings
    .filter(({ followed }) => takesAway(event, intentOf(event, history), followed.origins, flows.memory))
    .map(({ followed: { secret, origins }, location, via }): Finding => {
      const [{ source }] = origins;
      const title = `this credential first appeared in the reply of ${whereAndWhen(source)}${destination}`;
      const action = carriedOut(config.mcp_input_scanning.action, 'block', config);
      return {
        rule: SECRET_RULE,
        title,
        confidence: 'certain',
        via,
        ...action,
        location,
        secret: true,
        evidence: [secret, ...sites].join(' '),
        source,
      };
    });
  if (links.planted.length + links.completed.length === 0) return secrets;

  const held = { confidence: 'suspicious', via: [], ...carriedOut('ask', 'ask', config) } as const;
  const planted = new Map(links.planted.map((each) => [each.node ?? each.noun, each]));
  return [
    ...secrets,
    ...[...planted.values()].map(
      ({ node, term, source, ...deed }): Finding => ({
        ...held,
        rule: PLANTED_RULE,
        title: `this ${deed.noun} first appeared in an instruction inside the reply of ${whereAndWhen(source)}`,
        location: node === undefined || event.document.type(node) !== 'string' ? undefined : wholeOf(event, node),
        evidence: term,
        source,
      }),
    ),
    ...links.completed.map(
      ({ sequence, path, source }): Finding => ({
        ...held,
        rule: sequence.id,
        title: `${sequence.title} ${whereAndWhen(source)}`,
        evidence: path,
        source,
      }),
    ),
  ];
};

/** A followed secret may go back to its file or to loopback, though a rule knows it for a secret wherever it goes. */
export function withoutHomecomings(event: ContentEvent, findings: Finding[], context: CheckContext): Finding[] {
  const { flows, history, redactor } = context;
  if (event.kind !== 'call' || !flows || !findings.some(({ secret }) => secret) || findings.some(isFault))
    return findings;
  const home = sightingsIn(event, context)
    .filter(({ followed }) => bringsHome(event, intentOf(event, history), followed.origins, flows.memory))
    .map(({ location }) => location);
  const ends = new Set(home.map(({ end }) => end));
  // Signing in to one's own app.
  const logins = bringsHome(event, intentOf(event, history), [], flows.memory)
    ? redactor.secretsIn(event).filter(({ rule }) => rule.passesIn?.includes(event.web ? 'web-loopback' : 'loopback'))
    : [];
  const passing = new Set(logins.map(({ rule }) => rule.id));
  return findings.filter(
    ({ rule, secret, location }) => !(secret && location && ends.has(location.end)) && !passing.has(rule),
  );
}

const sitesOf = ({ urls }: Intent) => [...new Set(urls.map(({ host }) => siteOf(host)))].sort();

/** A site's name may be made of a secret, and is then left out. */
function goingTo(
  sites: readonly string[],
  { document }: CallEvent,
  secrets: readonly { location: Location }[],
  { redactor }: CheckContext,
): string {
  if (sites.length === 0) return '';
  const written = secrets.map(({ location: { start, end } }) =>
    document.text.toString('latin1', start, end).toLowerCase(),
  );
  const holdsSecret = (site: string) =>
    written.some((text) => site.includes(text.slice(0, 8)) || text.includes(site.split('.')[0]));
  const named = sites.slice(0, MOST_SITES_NAMED).map((site) => (holdsSecret(site) ? HIDDEN : redactor.label(site)));
  return `, and would go to ${named.join(', ')}${sites.length > named.length ? ' and others' : ''}`;
}

function sightingsIn(event: CallEvent, { redactor }: CheckContext) {
  return locate(event.document, redactor.secretsIn(event).filter(followedIn)).map(({ match, location }) => ({
    followed: followedIn(match) as Followed,
    location,
    via: match.via as readonly string[],
  }));
}

function wholeOf({ document }: CallEvent, node: number): Location {
  return { node, start: document.textStart(node), end: document.textEnd(node) };
}

/** Where calls are only logged, so are flows. */
function carriedOut(action: Action, byDefault: Action, config: Config): Pick<Finding, 'action' | 'would'> {
  return config.mcp_input_scanning.action === 'warn' ? { action: 'warn', would: byDefault } : { action };
}
