import { Agent, type Dispatcher, EnvHttpProxyAgent, Pool } from 'undici';
import { causeOf, firstOf, UserError } from '../../config/errors.ts';

const CONNECT_MILLISECONDS = 10_000;
// The system probes a silent connection after this long, which finds those that died while the machine slept.
const PROBE_MILLISECONDS = 15_000;
const LONGEST_IDLE_MILLISECONDS = 30_000;
// The client decides how long a call may take.
const POOL = { headersTimeout: 0, bodyTimeout: 0, keepAliveMaxTimeout: LONGEST_IDLE_MILLISECONDS };
const HINTS: [code: RegExp, hint: string][] = [
  [/^(?:UNABLE_TO_|SELF_SIGNED_|DEPTH_ZERO_)/, 'NODE_EXTRA_CA_CERTS can name a private authority'],
  [
    /^ERR_SSL_(?:WRONG_VERSION_NUMBER|PACKET_LENGTH_TOO_LONG)/,
    'it does not speak TLS, so its URL may start with http://',
  ],
  [/^ECONNREFUSED/, 'check that it is running, and on that port'],
  [/^(?:ENOTFOUND|EAI_AGAIN)/, "check the host's name, and the network"],
];

export const MOST_REDIRECTS = 5;

/** Where a response sends its request next, if anywhere. */
export function redirectOf(status: number, location: unknown, from: URL): URL | null {
  return status >= 300 && status < 400 && location ? URL.parse(String(location), from.href) : null;
}

const hasProxy = () => Boolean(proxyIn('HTTP_PROXY') || proxyIn('HTTPS_PROXY'));

/** Connections to the outside, through the proxy that the environment names. */
export class Network {
  private agent = newAgent();
  private lastUse = Date.now();

  get dispatcher(): Dispatcher {
    // Timers stand still in sleep, so only the wall clock shows that the idle connections are too old to trust.
    const now = Date.now();
    if (now - this.lastUse > LONGEST_IDLE_MILLISECONDS) {
      this.agent.close().catch(() => {});
      this.agent = newAgent();
    }
    this.lastUse = now;
    return this.agent;
  }
}

export function networkCause(error: Error, wasSent: boolean): string {
  const first = firstOf(error);
  const cause = causeOf(first).trim();
  if (wasSent) return `the connection broke (${cause})`;
  const hint = HINTS.find(([code]) => code.test(first.code ?? ''))?.[1];
  const code = first.syscall ? `, ${first.code}` : '';
  const detour = hasProxy() ? '; HTTP_PROXY or HTTPS_PROXY applies to each host that NO_PROXY does not list' : '';
  return `it cannot be reached (${cause}${code})${hint ? `; ${hint}` : ''}${detour}`;
}

function newAgent(): Dispatcher {
  const connect = { timeout: CONNECT_MILLISECONDS, keepAliveInitialDelay: PROBE_MILLISECONDS };
  // The other agent parses a URL and reads the environment for each request.
  if (!hasProxy()) return new Agent({ connect, ...POOL });
  try {
    return new EnvHttpProxyAgent({
      httpProxy: proxyIn('HTTP_PROXY'),
      httpsProxy: proxyIn('HTTPS_PROXY'),
      // Many proxies allow a tunnel to port 443 alone.
      proxyTunnel: false,
      connect,
      proxyTls: connect,
      // A proxy's answer to CONNECT is part of connecting.
      clientFactory: (origin, options) => new Pool(origin, { ...options, headersTimeout: CONNECT_MILLISECONDS }),
      // The agent's own options do not reach the pool for plain HTTP through a proxy.
      factory: (origin, options) => new Pool(origin, { ...options, ...POOL }),
    });
  } catch {
    throw new UserError('HTTP_PROXY or HTTPS_PROXY is not the URL of a proxy');
  }
}

/** curl takes `host:port` too, so people write it. */
function proxyIn(name: string): string | undefined {
  const value = (process.env[name.toLowerCase()] ?? process.env[name])?.trim();
  return !value || value.includes('://') ? value : `http://${value}`;
}
