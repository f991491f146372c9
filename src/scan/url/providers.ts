import { isUnder } from './hosts.ts';

// Hosts under a provider's domain whose requests go to a customer's own code or logs.
const RUN_BY_CUSTOMERS = /\.(?:execute-api|lambda-url|elb|compute(?:-1)?|cloudapp|fc)\.|^\d+-[\w-]+\.e2b\.dev$/;
// What a signed AWS request shows. Neither can sign another.
const SHOWN_WHEN_SIGNING = /^aws-.*(?:key-id|session-token)$/;

let allDomains: ReadonlySet<string> | undefined;

// Loaded when a request first holds a secret.
const domains = (): Record<string, string[]> => require('#built/providers.json');

export const providerOf = (keyName: string) => keyName.split('-', 1)[0];

export function isHostOf(keyName: string, host: string): boolean {
  const provider = providerOf(keyName);
  if (!Object.hasOwn(domains(), provider) || !isUnder(host, new Set(domains()[provider]))) return false;
  return SHOWN_WHEN_SIGNING.test(keyName) || !RUN_BY_CUSTOMERS.test(host);
}

export function isHostOfAnyProvider(host: string): boolean {
  allDomains ??= new Set(Object.values(domains()).flat());
  return isUnder(host, allDomains) && !RUN_BY_CUSTOMERS.test(host);
}
