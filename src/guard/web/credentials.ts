import { type JsonDocument, ROOT } from '../../json/document.ts';
import { claimsOf, textsOf } from '../../scan/jwt.ts';
import { isKnownByName } from '../../scan/rules.ts';
import { hostOf, siteOf } from '../../scan/url/hosts.ts';
import { isHostOf, isHostOfAnyProvider, providerOf } from '../../scan/url/providers.ts';
import type { Finding, Location } from '../findings.ts';
import type { WebRequest } from './events.ts';

const AUTHENTICATION_HEADER =
  /^(?:authorization|cookie|sec-websocket-protocol|(?:[\w-]+-)?(?:api-?key|(?:auth|access|security|subscription|private|job|server)-(?:token|key))|x-figma-token|circle-token|x-honeycomb-team)$/;
const SIGN_IN =
  /(?<![a-z])(?:log-?[io]n|sign[_-]?(?:in|up)|register|sessions?|o?auth(?!ors?\b)\w*|tokens?|password|j_security_check|couchdb\.user)(?![a-z])/;
const GRAPHQL_MUTATION = /^\s*mutation\b.{0,200}/s;
const GRANT_FIELD = /^(?:refresh_?token|client_?secret|(?:client_)?assertion|subject_token|code|apikey)$/i;
const CREDENTIAL_FIELD = /pass|pwd|secret|token|key|assertion|credential|code|jwt|session|state/i;
// These give out keys that are meant to stand in a page's links, for maps and fonts.
const WITH_PUBLIC_KEYS = /^(?:google|mapbox)$/;
const TOKEN_ENDPOINT = /\/(?:access_)?token$/;
const TOKEN_NAME = /token|secret|key|session/i;
const SHORTEST_TOKEN = 16;
const MOST_NODES_IN_A_GRANT = 100;

export const isShapeless = ({ rule }: Finding) => rule === 'secret.jwt' || isKnownByName(rule);

const textAt = ({ text }: JsonDocument, { start, end }: Location) => text.subarray(start, end);

/** Who issues a token, and may have it back: a site's hosts share their sign-in, but another port is another server. */
const issuerOf = (target: URL) => `${siteOf(hostOf(target))}:${target.port}`;

export function noteIssued(document: JsonDocument, { target, memory }: WebRequest, findings: readonly Finding[]): void {
  if (!target || !memory) return;
  for (const { secret, location } of findings) {
    if (secret && location) memory.noteIssued(textAt(document, location), issuerOf(target));
  }
  for (const token of namedTokens(document)) {
    if (token.length >= SHORTEST_TOKEN) memory.noteIssued(token, issuerOf(target));
  }
}

/** What a response hands out under a telling name, whether or not a rule knows it for a secret. */
function namedTokens(document: JsonDocument): string[] {
  const cookies = document.strings(document.at(ROOT, 'headers', 'set-cookie'));
  const body = document.size <= MOST_NODES_IN_A_GRANT ? document.member(ROOT, 'body') : undefined;
  const tokens = cookies.map((node) => /=([^;]*)/.exec(document.string(node) ?? '')?.[1] ?? '');
  for (const node of document.strings(body)) {
    if (node !== body && TOKEN_NAME.test(document.keyOf(node) ?? '')) tokens.push(document.string(node) ?? '');
  }
  return tokens;
}

/** The secrets in a request that are going where they belong. */
export function rightfulSecrets(
  document: JsonDocument,
  request: WebRequest,
  findings: readonly Finding[],
): Set<Finding> {
  const secrets = findings.filter(({ secret, via }) => secret && !via.includes('split'));
  const rightful = new Set(secrets.filter((finding) => isRightful(document, request, finding)));
  // A variable's value is found as that, and again as its provider's key or as a token that names its audience.
  const explained = new Set(
    [...rightful]
      .filter(({ rule }) => !isKnownByName(rule))
      .map(({ location }) => `${location?.start} ${location?.end}`),
  );
  for (const finding of secrets) {
    if (explained.has(`${finding.location?.start} ${finding.location?.end}`)) rightful.add(finding);
  }
  return rightful;
}

function isRightful(document: JsonDocument, request: WebRequest, finding: Finding): boolean {
  const { target, method, memory } = request;
  const { location } = finding;
  if (!target || !location) return false;
  const host = hostOf(target);
  const token = textAt(document, location);
  const path = document.path(location.node);
  const [part, name] = path;
  const authenticates = part === 'headers' && AUTHENTICATION_HEADER.test(String(name));
  const isSecure = target.protocol === 'https:';
  const issuers = memory?.issuersOf(token);
  const isReturning = issuers?.has(issuerOf(target)) === true;
  const value = document.string(location.node) ?? '';
  const fills = (field: RegExp) => part === 'body' && field.test(String(path.at(-1))) && !/\s/.test(value);

  if (!isShapeless(finding)) {
    // A site that once showed a key, say in a private file, must not be sent it as a public comment.
    if (isReturning && part !== 'body') return true;
    const key = keyNameOf(finding);
    if (!isSecure || !isHostOf(key, host)) return false;
    if (part === 'request') return issuers !== undefined && WITH_PUBLIC_KEYS.test(providerOf(key));
    return authenticates || (method === 'POST' && TOKEN_ENDPOINT.test(target.pathname) && fills(GRANT_FIELD));
  }
  const isProvider = isHostOfAnyProvider(host);
  // A provider keeps and publishes what it is sent, for any of its customers.
  if (isProvider && part === 'body' && !fills(CREDENTIAL_FIELD)) return false;
  if (isReturning) return true;
  // A file of secrets is no sign-in, whatever path it is sent to.
  const signsIn = part === 'body' && !value.trim().includes('\n') && isSignIn(document, request);
  if ((authenticates || signsIn) && isSecure && isProvider) return true;
  if (finding.rule === 'secret.jwt') return namesSite(token.toString(), siteOf(host));
  return (authenticates || signsIn) && issuers === undefined;
}

function isSignIn(document: JsonDocument, { method, target }: WebRequest): boolean {
  if (method !== 'POST' && method !== 'PUT') return false;
  const query = document.string(document.at(ROOT, 'body', 'query')) ?? '';
  const names = `${target?.pathname} ${GRAPHQL_MUTATION.exec(query)?.[0] ?? ''}`;
  return SIGN_IN.test(names.replace(/(?<=[a-z])(?=[A-Z])/g, '-').toLowerCase());
}

/** The variable or the rule that a key is known by, as in `aws-session-token`. */
function keyNameOf({ rule, title }: Finding): string {
  const name = rule === 'secret.environment' ? title.slice(title.indexOf('$') + 1) : rule.replace(/^secret\./, '');
  return name.toLowerCase().replaceAll('_', '-');
}

/** Whether a token's own claims give this site as its issuer or audience. */
function namesSite(jwt: string, site: string): boolean {
  const { iss, aud } = claimsOf(jwt);
  return textsOf(iss, aud).some((claim) => siteOf(URL.parse(claim)?.hostname ?? claim) === site);
}
