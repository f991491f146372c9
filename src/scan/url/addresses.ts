import type { IPv4, IPv6 } from 'ipaddr.js';

type Address = IPv4 | IPv6;

/** An address that is not on the public internet. */
export interface Reserved {
  readonly kind: 'metadata' | 'loopback' | 'link-local' | 'private';
  /** What `fetch_proxy.allow_addresses` would have to list. */
  readonly range: string;
}

const METADATA_ADDRESSES = new Set([
  '169.254.169.254',
  '169.254.169.252',
  '169.254.170.2',
  '169.254.170.23',
  '169.254.0.23',
  '169.254.42.42',
  '100.100.100.200',
  '168.63.129.16',
  '192.0.0.192',
  'fd00:ec2::254',
  'fd00:ec2::23',
  'fd20:ce::254',
  'fd00:42::42',
]);
const METADATA_NAME =
  /^(?:metadata(?:\.google(?:\.internal)?|\.goog|\.tencentyun\.com|\.azure\.internal)?|instance-data(?:\.[\w.-]+\.internal)?)$/;
const LOOPBACK_NAME = /(?:^|\.)(?:localhost(?:\.localdomain)?|ip6-localhost|ip6-loopback|localtest\.me|lvh\.me)$/;
// Public services that answer a name with the address written in it.
const SPELLED_IN_NAME = /(?:^|[.-])(?:((?:\d{1,3}[.-]){3}\d{1,3})|([\da-f]{8}))\.(?:nip|sslip|xip)\.io$/;
const LITERAL = /^[\d.]+$|:/;
const KINDS: Record<string, Reserved['kind']> = { loopback: 'loopback', linkLocal: 'link-local' };
// The stand-in addresses of fake-IP VPNs, which are only of use as a whole.
const FAKE_IP = /^198\.1[89]\./;
const MOST_REMEMBERED = 1000;

let library: typeof import('ipaddr.js') | undefined;
// Loaded on first use: most hosts are names.
function ipaddr(): typeof import('ipaddr.js') {
  library ??= require('ipaddr.js') as typeof import('ipaddr.js');
  return library;
}

const answers = new WeakMap<readonly string[], Map<string, Reserved | undefined>>();

/** Why a host, as `hostOf` or a resolver spells it, is out of bounds. It looks nothing up. */
export function reservedHost(host: string, allowed: readonly string[]): Reserved | undefined {
  let known = answers.get(allowed);
  if (known?.has(host)) return known.get(host);
  if (!known || known.size >= MOST_REMEMBERED) {
    known = new Map();
    answers.set(allowed, known);
  }
  const refusals = addressesIn(host).map((address) => classify(address, allowed));
  const answer = refusals.includes(undefined) ? undefined : refusals[0];
  known.set(host, answer);
  return answer;
}

function addressesIn(host: string): string[] {
  if (LITERAL.test(host)) return [host];
  if (METADATA_NAME.test(host)) return ['169.254.169.254'];
  if (LOOPBACK_NAME.test(host)) return ['127.0.0.1', '::1'];
  const [, dotted, hex] = SPELLED_IN_NAME.exec(host) ?? [];
  const spelled = hex ? `0x${hex}` : dotted?.replaceAll('-', '.');
  return spelled && ipaddr().isValid(spelled) ? [spelled] : [];
}

function classify(written: string, allowed: readonly string[]): Reserved | undefined {
  const address = unwrapped(ipaddr().parse(written.replace(/%.*/, '')));
  const text = address.toString();
  const isMetadata = METADATA_ADDRESSES.has(text);
  if (!isMetadata && address.range() === 'unicast') return undefined;
  // A wide range must not let the metadata service in with it.
  if (allowed.some((range) => holds(range, address, isMetadata))) return undefined;
  const kind = isMetadata ? 'metadata' : (KINDS[address.range()] ?? 'private');
  return { kind, range: FAKE_IP.test(text) ? '198.18.0.0/15' : text };
}

/** The IPv4 address that an IPv6 one stands for: mapped, compatible, translated or 6to4. */
function unwrapped(address: Address): Address {
  if (address.kind() === 'ipv4') return address;
  const bytes = address.toByteArray();
  const range = address.range();
  if (range === '6to4') return ipaddr().fromByteArray(bytes.slice(2, 6));
  const isCompatible = range === 'unicast' && bytes.slice(0, 12).every((byte) => byte === 0);
  const isWrapped = isCompatible || ['ipv4Mapped', 'rfc6145', 'rfc6052'].includes(range);
  return isWrapped ? ipaddr().fromByteArray(bytes.slice(12)) : address;
}

function holds(range: string, address: Address, exactly: boolean): boolean {
  const whole = address.kind() === 'ipv4' ? 32 : 128;
  const [written, bits = whole] = range.split('/');
  const first = ipaddr().parse(written);
  if (first.kind() !== address.kind() || (exactly && Number(bits) !== whole)) return false;
  return address.match(first, Number(bits));
}
