import { isIP } from 'node:net';
import { optional, refine, regex } from 'zod/mini';
import { amount, flag, listOf, section, text } from './fields.ts';

const hosts = listOf(
  text.check(
    regex(
      /^(?:\*|(?:\*\.)?[\p{L}\p{N}_.-]+|\[[\da-f:.]+\])(?::\d{1,5})?$/iu,
      'must be a host such as example.com, *.example.com or example.com:8443, with no scheme or path',
    ),
  ),
);

function isRange(written: string): boolean {
  const [, address = '', bits = 0] = /^([^/]+)(?:\/(\d+))?$/.exec(written) ?? [];
  return isIP(address) > 0 && Number(bits) <= (isIP(address) === 4 ? 32 : 128);
}

export const webKeys = {
  fetch_proxy: optional(
    section({
      listen: optional(text),
      timeout_seconds: optional(amount(0.1, 3600)),
      allow_addresses: optional(
        listOf(text.check(refine(isRange, 'must be an address or a range, such as 127.0.0.1 or 198.18.0.0/15'))),
      ),
      monitoring: optional(
        section({
          blocklist: optional(hosts),
          api_allowlist: optional(hosts),
          entropy_threshold: optional(amount(0, 8)),
          max_url_length: optional(amount(0, 1_000_000)),
          max_requests_per_minute: optional(amount(0, 1_000_000)),
        }),
      ),
    }),
  ),
  forward_proxy: optional(section({ enabled: optional(flag) })),
  tls_interception: optional(section({ enabled: optional(flag), passthrough_domains: optional(hosts) })),
};
