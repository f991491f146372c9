import { domainToASCII } from 'node:url';

const LONGEST_DOMAIN = 253;

/** Lower case, punycode and with numbers in their usual form, and without brackets or a final dot. */
export function hostOf({ hostname }: URL): string {
  return hostname.startsWith('[') ? hostname.slice(1, -1) : hostname.replace(/(?<!\.)\.+$/, '');
}

export function portOf({ port, protocol }: URL): number {
  return Number(port || (protocol === 'https:' || protocol === 'wss:' ? 443 : 80));
}

let tldts: typeof import('tldts') | undefined;

/** The part of a host that its owner registered. Each customer of a hosting service counts as a site. */
export function siteOf(host: string): string {
  // Loaded on first use: the list of public suffixes is large, and a plain URL does not need it.
  tldts ??= require('tldts') as typeof import('tldts');
  return tldts.getDomain(host, { allowPrivateDomains: true, extractHostname: false }) ?? host;
}

/** Whether a host is one of these domains or lies under one. */
export function isUnder(host: string, domains: ReadonlySet<string>, suffix = ''): boolean {
  if (domains.size === 0) return false;
  for (let at = Math.max(0, host.length - LONGEST_DOMAIN); at >= 0; at = host.indexOf('.', at) + 1 || -1) {
    if (domains.has(host.slice(at) + suffix)) return true;
  }
  return false;
}

const compiled = new WeakMap<readonly string[], Record<'names' | 'domains', Set<string>>>();

/** Matches a config's list of hosts. `widely` lets a bare name stand for its subdomains too. */
export function isListed(url: URL, list: readonly string[], widely = false): boolean {
  const { names, domains } = compiled.get(list) ?? compile(list);
  if (names.has('*')) return true;
  const host = hostOf(url);
  return ['', `:${portOf(url)}`].some(
    (port) =>
      names.has(`*${port}`) ||
      (widely ? isUnder(host, names, port) : names.has(host + port)) ||
      isUnder(host, domains, port),
  );
}

function compile(list: readonly string[]) {
  const sets = { names: new Set<string>(), domains: new Set<string>() };
  for (const entry of list) {
    const [, wildcard, name, port = ''] = /^(\*?\.)?(.*?)\.?(:\d+)?$/.exec(entry) ?? [];
    sets[wildcard ? 'domains' : 'names'].add((domainToASCII(name) || name).replace(/^\[|\]$/g, '') + port);
  }
  compiled.set(list, sets);
  return sets;
}
