import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import { isIP } from 'node:net';
import { hostname as machineName } from 'node:os';
import { hostIn, isLoopback, parseAddress, unbracketed } from '../../config/address.ts';
import { UserError } from '../../config/errors.ts';
import { HttpError } from './http-error.ts';

const digest = (text: string) => createHash('sha256').update(text).digest();

/** Where the listener listens, and who may speak to it. */
export class Access {
  /** As a URL spells it. */
  readonly host: string;
  readonly port: number;
  private readonly names: string[];
  private readonly token: Buffer | undefined;

  constructor(address: string, allowedHosts: readonly string[], token: string | undefined) {
    const { host, port } = parseAddress(address);
    this.host = host;
    this.port = port;
    this.token = token?.trim() ? digest(token.trim()) : undefined;
    if (!isLoopback(host) && !this.token) {
      throw new UserError(
        `${host} is open to other machines, so set SLUICE_TOKEN to the bearer token that clients must send`,
      );
    }
    this.names = [host, ...allowedHosts].map((name) => {
      const allowed = hostIn(name);
      if (!allowed) throw new UserError('--allow-host takes a host name, such as gateway.example');
      return allowed;
    });
  }

  check({ host = '', origin, authorization = '' }: IncomingHttpHeaders): void {
    if (!this.isOwnHost(hostIn(host) ?? ''))
      throw new HttpError(403, 'this Host is not allowed; --allow-host adds one');
    if (origin !== undefined && !this.isNamed(URL.parse(origin)?.hostname ?? '')) {
      throw new HttpError(403, 'this Origin is not allowed; --allow-host adds one');
    }
    const given = /^Bearer +(.*)$/i.exec(authorization)?.[1] ?? '';
    if (this.token && !timingSafeEqual(digest(given), this.token)) {
      throw new HttpError(401, 'it needs the bearer token that SLUICE_TOKEN holds', {
        headers: { 'www-authenticate': 'Bearer' },
      });
    }
  }

  private isNamed(host: string): boolean {
    return isLoopback(host) || this.names.includes(host);
  }

  // DNS rebinding needs a name, so a bare address is safe.
  private isOwnHost(host: string): boolean {
    if (this.isNamed(host)) return true;
    return !isLoopback(this.host) && (isIP(unbracketed(host)) !== 0 || host === machineName().toLowerCase());
  }
}
