import type { IncomingHttpHeaders } from 'node:http';
import { hostname as machineName } from 'node:os';
import { answersTo, hostIn, isLoopback, parseAddress } from '../../config/address.ts';
import { UserError } from '../../config/errors.ts';
import { bearerIn, isSameSecret } from '../../config/serving.ts';
import { HttpError } from './http-error.ts';

/** Where the listener listens, and who may speak to it. */
export class Access {
  /** As a URL spells it. */
  readonly host: string;
  readonly port: number;
  private readonly names: string[];
  private readonly token: string | undefined;

  constructor(address: string, allowedHosts: readonly string[], token: string | undefined) {
    const { host, port } = parseAddress(address);
    this.host = host;
    this.port = port;
    this.token = token?.trim();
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

  check({ host = '', origin, authorization }: IncomingHttpHeaders): void {
    if (!this.isOwnHost(host)) throw new HttpError(403, 'this Host is not allowed; --allow-host adds one');
    if (origin !== undefined && !this.isNamed(URL.parse(origin)?.hostname ?? '')) {
      throw new HttpError(403, 'this Origin is not allowed; --allow-host adds one');
    }
    if (this.token && !isSameSecret(bearerIn(authorization), this.token)) {
      throw new HttpError(401, 'it needs the bearer token that SLUICE_TOKEN holds', {
        headers: { 'www-authenticate': 'Bearer' },
      });
    }
  }

  private isNamed(host: string): boolean {
    return isLoopback(host) || this.names.includes(host);
  }

  private isOwnHost(header: string): boolean {
    if (answersTo(this, header)) return true;
    const host = hostIn(header) ?? '';
    return this.isNamed(host) || (!isLoopback(this.host) && host === machineName().toLowerCase());
  }
}
