import type { Network } from '../remote/network.ts';
import type { Target } from '../remote/target.ts';
import type { Need } from './authorize.ts';
import { type Credentials, readCredentials } from './credentials.ts';

// After a login that came to nothing, each further request must not open another tab.
const HOLD_OFF_MILLISECONDS = 60_000;

/** The token for one server. The OAuth client is loaded only when a new one is needed. */
export class Login {
  private credentials: Credentials;
  private renewal: Promise<void> | undefined;
  private isFresh = false;
  private heldOffUntil = 0;

  constructor(
    private readonly target: Target,
    private readonly network: Network,
    private readonly tell: (text: string) => void,
  ) {
    const stored = target.headers.authorization ? {} : readCredentials(target.url);
    this.credentials = target.clientId === undefined || target.clientId === stored.client?.client_id ? stored : {};
  }

  get token(): string | undefined {
    return this.credentials.tokens?.access_token;
  }

  /** Not every server answers a token that has run out with a 401. */
  get isDue(): boolean {
    const { expiresAt, tokens } = this.credentials;
    return expiresAt !== undefined && expiresAt <= Date.now() && tokens?.refresh_token !== undefined;
  }

  /** If this fails the old token is tried, and the server's answer decides. */
  async refresh(): Promise<void> {
    await this.renew({ refused: this.token, mayOpenBrowser: false }).catch(() => {
      this.credentials.expiresAt = undefined;
    });
  }

  /** Resolves to whether the token is newly issued. One that another process stored may have run out too. */
  async renew(need: Need): Promise<boolean> {
    // One at a time. Whoever waited often finds the work done.
    while (this.renewal) await this.renewal.catch(() => {});
    if (this.token === need.refused || need.isAskedFor) {
      this.renewal = this.obtain(need).finally(() => {
        this.renewal = undefined;
      });
      await this.renewal;
    }
    return this.isFresh;
  }

  holdOff(): void {
    this.heldOffUntil = Date.now() + HOLD_OFF_MILLISECONDS;
  }

  private async obtain(need: Need): Promise<void> {
    const { authorize } = await import('./authorize.ts');
    const mayOpenBrowser = need.mayOpenBrowser && Date.now() >= this.heldOffUntil;
    let hasAsked = false;
    const tell = (text: string) => {
      hasAsked = true;
      this.tell(text);
    };
    try {
      const { credentials, isFresh } = await authorize(
        { target: this.target, network: this.network, tell },
        { ...need, mayOpenBrowser },
      );
      this.credentials = credentials;
      this.isFresh = isFresh;
    } catch (error) {
      if (hasAsked) this.holdOff();
      throw error;
    }
  }
}
