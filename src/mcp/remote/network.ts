import { type Dispatcher, EnvHttpProxyAgent } from 'undici';
import { UserError } from '../../config/errors.ts';

const CONNECT_MILLISECONDS = 10_000;
// The system probes a silent connection after this long, which finds those that died while the machine slept.
const PROBE_MILLISECONDS = 15_000;
const LONGEST_IDLE_MILLISECONDS = 30_000;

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

function newAgent(): Dispatcher {
  const connect = { timeout: CONNECT_MILLISECONDS, keepAliveInitialDelay: PROBE_MILLISECONDS };
  try {
    return new EnvHttpProxyAgent({
      httpProxy: proxyIn('HTTP_PROXY'),
      httpsProxy: proxyIn('HTTPS_PROXY'),
      // Many proxies allow a tunnel to port 443 alone.
      proxyTunnel: false,
      connect,
      proxyTls: connect,
      keepAliveMaxTimeout: LONGEST_IDLE_MILLISECONDS,
      // The client decides how long a call may take.
      headersTimeout: 0,
      bodyTimeout: 0,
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
