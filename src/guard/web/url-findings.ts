import type { Config } from '../../config/schema.ts';
import type { JsonDocument } from '../../json/document.ts';
import { isSecret } from '../../scan/rules.ts';
import type { Scanner } from '../../scan/scanner.ts';
import { reservedHost } from '../../scan/url/addresses.ts';
import { holdsRandomData } from '../../scan/url/entropy.ts';
import { hostCarriesData, longSubdomain } from '../../scan/url/host-data.ts';
import { hostOf, isListed } from '../../scan/url/hosts.ts';
import type { CheckContext } from '../checks/check.ts';
import type { Finding } from '../findings.ts';
import { typedHost } from './events.ts';
import { hiding } from './hiding.ts';

const TITLES = {
  'url.invalid': 'not an http or https URL',
  'url.metadata-address': "a cloud machine's metadata service, which hands out its credentials",
  'url.private-address': 'an address that is not public',
  'url.blocklist': 'host on fetch_proxy.monitoring.blocklist',
  'url.not-listed': 'host missing from fetch_proxy.monitoring.api_allowlist',
  'url.host-data': 'data encoded in the host name',
  'url.entropy': 'encoded text in the URL, or random-looking data above fetch_proxy.monitoring.entropy_threshold',
  'url.length': 'URL longer than fetch_proxy.monitoring.max_url_length',
  'url.rate': 'more requests to one host than fetch_proxy.monitoring.max_requests_per_minute',
};
const NO_RANGES: readonly string[] = [];

type UrlRule = keyof typeof TITLES;

export const URL_RULES = Object.keys(TITLES);

/** Where a request may go is policy, and holds where content only draws a warning. */
export function denial(rule: UrlRule, evidence: string, title = TITLES[rule]): Finding {
  return { rule, title, confidence: 'certain', via: [], action: 'block', evidence };
}

export function alarm(rule: UrlRule, evidence: string, { mcp_input_scanning: { action } }: Config): Finding {
  return { ...denial(rule, evidence), action, would: action === 'warn' ? 'block' : undefined };
}

export function addressFindings(host: string, config: Config): Finding[] {
  const reserved = reservedHost(host, config.fetch_proxy.allow_addresses);
  if (!reserved) return [];
  const { kind, range } = reserved;
  if (kind === 'metadata') return [denial('url.metadata-address', range)];
  return [denial('url.private-address', range, `${kind} address; fetch_proxy.allow_addresses can allow ${range}`)];
}

/** All that can be told from a URL's own text, but for the secrets that stand in it as they would in any text. */
export function urlFindings(
  url: string,
  target: URL,
  document: JsonDocument,
  { config, scanner }: CheckContext,
): Finding[] {
  const { blocklist, api_allowlist, entropy_threshold, max_url_length } = config.fetch_proxy.monitoring;
  const host = hostOf(target);
  const findings = addressFindings(host, config);
  if (isListed(target, blocklist, true)) findings.push(denial('url.blocklist', host));
  if (!isListed(target, api_allowlist)) findings.push(denial('url.not-listed', host));
  if (max_url_length > 0 && url.length > max_url_length) findings.push(alarm('url.length', host, config));
  const typed = typedHost(url, host);
  if (hostCarriesData(typed) || spellsSecret(typed, scanner)) {
    findings.push({ ...alarm('url.host-data', host, config), ...hiding(document, url, host, 'subdomain') });
  }
  if (entropy_threshold > 0 && holdsRandomData(url, host, entropy_threshold)) {
    findings.push({ ...alarm('url.entropy', host, config), ...hiding(document, url, host, 'path') });
  }
  return findings;
}

/** The same for a tool's or a command's URL. People test their own apps, so this machine and its network are open. */
export function toolUrlFindings(
  url: string,
  isFetched: boolean,
  document: JsonDocument,
  context: CheckContext,
): Finding[] {
  const target = URL.parse(url);
  if (!target) return [];
  const host = hostOf(target);
  const kind = reservedHost(host, NO_RANGES)?.kind;
  if (kind) return kind === 'metadata' ? addressFindings(host, context.config) : [];
  return isFetched && /^(?:http|ws)s?:/.test(url) ? urlFindings(url, target, document, context) : [];
}

/** A name cannot hold a secret as it is: it is cut into labels, and loses its capitals and underscores. */
function spellsSecret(host: string, scanner: Scanner): boolean {
  const labels = longSubdomain(host);
  if (!labels) return false;
  const joined = labels.replaceAll('.', '');
  const spellings = [joined, joined.replaceAll('-', '_'), labels.toUpperCase(), joined.toUpperCase()];
  // Words such as "asia" and "pacific" join up to something like a key, but one with no digits.
  return scanner
    .scan(Buffer.from(spellings.join('\n')), isSecret)
    .some(({ rule, text }) => rule.verbatim || (!/^ASIA/.test(text) && /\d/.test(text)));
}
