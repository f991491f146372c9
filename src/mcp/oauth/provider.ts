import type {
  OAuthClientProvider,
  OAuthDiscoveryState,
  StoredOAuthClientInformation,
  StoredOAuthTokens,
} from '@modelcontextprotocol/client';
import type { Target } from '../remote/target.ts';
import { type Callback, callbackUrl } from './callback.ts';
import type { Credentials } from './credentials.ts';
import { writeCredentials } from './vault.ts';

const ignore = () => {};

/** The official OAuth client's memory for one login or refresh. Only a result is written to disk. */
export class Provider implements OAuthClientProvider {
  // Its warnings quote what the token endpoint said.
  readonly sdkLogger = { debug: ignore, info: ignore, warn: ignore, error: ignore };
  callback: Callback | undefined;
  authorizationUrl: URL | undefined;
  private verifier = '';
  private discovery: OAuthDiscoveryState | undefined;

  constructor(
    private readonly target: Target,
    readonly credentials: Credentials,
  ) {
    const { clientId: client_id, clientSecret: client_secret } = target;
    if (client_id === undefined) return;
    // A stored client knows its issuer, which keeps the secret from any other.
    if (credentials.client?.client_id !== client_id)
      Object.assign(credentials, { client: { client_id }, tokens: undefined });
    if (client_secret) credentials.client = { ...credentials.client, client_id, client_secret };
  }

  get redirectUrl(): string {
    return callbackUrl(this.callback?.port ?? this.credentials.callbackPort ?? 0);
  }

  get clientMetadata() {
    return {
      client_name: 'Sluice',
      redirect_uris: [this.redirectUrl],
      grant_types: ['authorization_code', 'refresh_token'],
      response_types: ['code'],
      token_endpoint_auth_method: 'none',
    };
  }

  /** A registration holds for the address that it named, so another port needs a new one. */
  useCallback(callback: Callback, registersAnew = false): void {
    const { credentials } = this;
    const isRegistered = credentials.client !== undefined && 'redirect_uris' in credentials.client;
    if (isRegistered && (registersAnew || callback.port !== credentials.callbackPort)) credentials.client = undefined;
    credentials.callbackPort = callback.port;
    this.callback = callback;
  }

  state(): string {
    return this.callback?.state ?? '';
  }

  clientInformation(): StoredOAuthClientInformation | undefined {
    return this.credentials.client;
  }

  saveClientInformation(client: StoredOAuthClientInformation): void {
    this.credentials.client = client;
  }

  tokens(): StoredOAuthTokens | undefined {
    return this.credentials.tokens;
  }

  saveTokens(tokens: StoredOAuthTokens): void {
    this.credentials.tokens = tokens;
    this.credentials.expiresAt = tokens.expires_in ? Date.now() + tokens.expires_in * 1000 : undefined;
    writeCredentials(this.target.url, this.credentials);
  }

  invalidateCredentials(what: string): void {
    if (what === 'tokens') this.credentials.tokens = undefined;
    if (what === 'client' && this.target.clientId === undefined) this.credentials.client = undefined;
  }

  redirectToAuthorization(url: URL): void {
    this.authorizationUrl = url;
  }

  saveCodeVerifier(verifier: string): void {
    this.verifier = verifier;
  }

  codeVerifier(): string {
    return this.verifier;
  }

  saveDiscoveryState(state: OAuthDiscoveryState): void {
    this.discovery = state;
  }

  discoveryState(): OAuthDiscoveryState | undefined {
    return this.discovery;
  }
}
