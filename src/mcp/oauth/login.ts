import { setTimeout as sleep } from 'node:timers/promises';
import type { Network } from '../remote/network.ts';
import type { Target } from '../remote/target.ts';
import type { Need } from './authorize.ts';
import { type Credentials, needsRefresh, readCredentials } from './credentials.ts';

// After a login that came to nothing, each further request must not open another tab.
const HOLD_OFF_MILLISECONDS = 60_000;
const LAST_REFRESH_MILLISECONDS = 3500;

/** The token for one server. The OAuth client is loaded only when a new one is needed. */
export class Login {
  private credentials: Credentials;
  private renewal: Promise<void> | undefined;
  private isFresh = false;
  private isInBrowser = false;
  private earlierToken: string | undefined;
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

  /** A request that left before a refresh carried the earlier one. */
  get tokens(): string[] {
    return [this.token, this.earlierToken].filter((token) => token !== undefined);
  }

  /** Not every server answers a token that has run out with a 401. */
  get isDue(): boolean {
    return needsRefresh(this.credentials);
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

  /** Waits a little for a refresh that is under way. It has spent the old token, so the new one must be saved. */
  async refreshed(): Promise<void> {
    if (!this.renewal || this.isInBrowser) return;
    await Promise.race([this.renewal.catch(() => {}), sleep(LAST_REFRESH_MILLISECONDS, undefined, { ref: false })]);
  }

  holdOff(): void {
    this.heldOffUntil = Date.now() + HOLD_OFF_MILLISECONDS;
  }

  private async obtain(need: Need): Promise<void> {
    const { authorize } = await import('./authorize.ts');
    const mayOpenBrowser = need.mayOpenBrowser && Date.now() >= this.heldOffUntil;
    const tell = (text: string) => {
      this.isInBrowser = true;
      this.tell(text);
    };
    try {
      const { credentials, isFresh } = await authorize(
        { target: this.target, network: this.network, tell },
        { ...need, mayOpenBrowser },
      );
      this.earlierToken = this.token;
      this.credentials = credentials;
      this.isFresh = isFresh;
    } catch (error) {
      if (this.isInBrowser) this.holdOff();
      throw error;
    } finally {
      this.isInBrowser = false;
    }
  }
}
