import { type JsonDocument, type JsonNode, ROOT } from '../../json/document.ts';
import { isSecret } from '../../scan/rules.ts';
import type { RuleFilter } from '../../scan/scanner.ts';
import { scanSplitTokens } from '../../scan/seams.ts';
import { hostOf } from '../../scan/url/hosts.ts';
import type { CallEvent, ReplyEvent } from '../events.ts';
import { type Finding, findingOf, type Location, locate, textSpans } from '../findings.ts';
import { isShapeless, noteIssued, rightfulSecrets } from '../web/credentials.ts';
import { MOST_PIECES, PIECE_OF_A_PATH, URL_NODE, type WebRequest, type WebResponse } from '../web/events.ts';
import { isMadeByPage, isPackageDownload, namesPackageFile } from '../web/traffic.ts';
import { addressFindings, alarm, denial, toolUrlFindings, urlFindings } from '../web/url-findings.ts';
import { checkCall } from './call.ts';
import type { Check, CheckContext } from './check.ts';
import { intentOf } from './policy.ts';
import { checkReply } from './reply.ts';

const PIECE = new RegExp(`${/(?<=[?&][\w-]{1,32}=)[\w+/.%~-]{5,}/.source}|${PIECE_OF_A_PATH.source}`, 'g');
const HAS_PIECES = /&|[A-Z_][\w-]{0,64}\/[a-z\d-]{0,64}[A-Z_]/;

/** Web traffic is scanned as any call or reply is. This adds the URL's rules, and what is ordinary on the web. */
export const checkWeb: Check = (event, context) => {
  if (event.kind === 'tools') return [];
  if (event.kind === 'reply') return event.web ? checkResponse(event, event.web, context) : [];
  if (!event.web) return event.isAction ? checkToolCall(event, context) : [];
  const { address } = event.web;
  return address ? addressFindings(address, context.config) : checkRequest(event, event.web, context);
};

function checkToolCall(event: CallEvent, context: CheckContext): Finding[] {
  const { urls, own, categories } = intentOf(event, context.history);
  // A link that a tool only stores or sends on is requested by nobody.
  const fetches = categories.has('fetch');
  const findings = urls.flatMap((use) =>
    toolUrlFindings(use.url, fetches || !own.urls.includes(use), event.document, context),
  );
  return urls.some(({ url }) => HAS_PIECES.test(url)) ? findings.concat(secretsCutUpInUrls(event, context)) : findings;
}

/** The proxy joins a path's steps and a query's values as `pieces`. In a tool's argument they stand inside one string. */
function secretsCutUpInUrls(event: CallEvent, { scanner, redactor, config }: CheckContext): Finding[] {
  if (event.staysLocal) return [];
  const { document } = event;
  const values = [...document.text.toString('latin1').matchAll(PIECE)].slice(0, MOST_PIECES);
  const spans = values.map(({ 0: value, index }) => ({ start: index, end: index + value.length }));
  const hasShape: RuleFilter = (rule) => isSecret(rule) && !rule.fallback;
  const matches = scanSplitTokens(scanner, document.text, spans, hasShape, redactor.secretsIn(event));
  return locate(document, matches).map((located) => findingOf(located, config.mcp_input_scanning.action, 'block'));
}

function checkRequest(event: CallEvent, request: WebRequest, context: CheckContext): Finding[] {
  const { url, target } = request;
  if (target?.protocol !== 'https:' && target?.protocol !== 'http:') return [denial('url.invalid', '')];
  const findings = contentFindings(event, request, context);
  for (const finding of urlFindings(url, target, event.document, context)) {
    if (finding.rule !== 'url.entropy' || !isMadeByPage(request)) findings.push(finding);
  }
  if (findings.some(({ action }) => action === 'block') || isWithinRate(request, target, context)) return findings;
  const rate = alarm('url.rate', hostOf(target), context.config);
  // A flood of requests must not become a flood of questions.
  return [...findings, rate.action === 'ask' ? { ...rate, action: 'block' } : rate];
}

function isWithinRate(request: WebRequest, target: URL, { config }: CheckContext): boolean {
  const limit = Math.ceil(config.fetch_proxy.monitoring.max_requests_per_minute);
  if (limit === 0 || !request.memory || request.method === 'CONNECT' || request.isConversation) return true;
  if (isPackageDownload(request) || namesPackageFile(request) || isMadeByPage(request)) return true;
  return request.memory.admits(hostOf(target), limit);
}

function contentFindings(event: CallEvent, request: WebRequest, context: CheckContext): Finding[] {
  const { kind, subject, document, isAction } = event;
  const hasParts = document.size > URL_NODE + 1;
  // A secret may be cut up between these. One that only seems to be must not stop a conversation.
  const parts = request.isConversation ? document.member(ROOT, 'headers') : hasParts ? ROOT : undefined;
  const found = checkCall({ kind, subject, document, isAction, arguments: parts }, context);
  if (found.length === 0) return found;
  const rightful = rightfulSecrets(document, request, found);
  const runOn = rulesThatRunOn(document, parts, found, context);
  const [pieces, body] = ['pieces', 'body'].map((name) => document.member(ROOT, name));
  const lies = ({ location }: Finding, part: number | undefined) =>
    location !== undefined && part !== undefined && location.node >= part && location.node < document.after(part);

  return found.flatMap((finding): Finding[] => {
    if (rightful.has(finding)) return [];
    if (finding.via.includes('split')) {
      if (isShapeless(finding) || runOn.has(finding.rule)) return [];
      // It is the URL that is recorded, so that is where the pieces have to be masked.
      if (lies(finding, pieces)) return [{ ...finding, location: afterHost(document) }];
    } else if (lies(finding, pieces)) return [];
    if (!request.isConversation || !lies(finding, body)) return [finding];
    // Refusing one turn would refuse every later one, since each repeats it.
    if (!finding.secret || finding.rule === 'secret.environment-dump') return [];
    return [finding.action === 'warn' ? { ...finding, would: 'mask' } : { ...finding, action: 'mask' }];
  });
}

/** A whole token seems to run on into whatever is put after it. These are the rules that found no other in pieces. */
function rulesThatRunOn(
  document: JsonDocument,
  parts: JsonNode | undefined,
  found: readonly Finding[],
  { scanner }: CheckContext,
): Set<string> {
  const whole = found.filter(({ via }) => !via.includes('split'));
  const rules = new Set(whole.map(({ rule }) => rule));
  if (whole.length === found.length || whole.length === 0) return rules;
  const taken = new Set(whole.map(({ location }) => location?.node));
  const others = document.strings(parts).filter((node) => !taken.has(node));
  const apart = scanSplitTokens(scanner, document.text, textSpans(document, others), isSecret);
  for (const { rule } of apart) rules.delete(rule.id);
  return rules;
}

function afterHost(document: JsonDocument): Location {
  const start = document.textStart(URL_NODE);
  const origin = /^\w+:\/\/[\w.:-]*/.exec(document.string(URL_NODE) ?? '')?.[0] ?? '';
  return { node: URL_NODE, start: start + origin.length, end: document.textEnd(URL_NODE) };
}

function checkResponse(event: ReplyEvent, response: WebResponse, context: CheckContext): Finding[] {
  const { request, isForPrograms } = response;
  if (request.isConversation) return [];
  const { kind, subject, document, content } = event;
  const reply = { kind, subject, document, content, instructs: isForPrograms };
  if (!event.isFixed) return checkReply(reply, context);

  // Secrets are looked for even where the config ignores them in replies, so that they can return.
  const { config } = context;
  const isQuiet = config.dlp.in_responses === 'off';
  const found = checkReply(
    reply,
    isQuiet ? { ...context, config: { ...config, dlp: { ...config.dlp, in_responses: 'warn' } } } : context,
  );
  noteIssued(document, request, found);
  return found.flatMap((finding): Finding[] => {
    if (!finding.secret) return [finding];
    return isQuiet || isShapeless(finding) ? [] : [{ ...finding, action: 'warn', would: undefined }];
  });
}
