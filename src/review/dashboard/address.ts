import { isIP } from 'node:net';
import { UserError } from '../../config/errors.ts';

export const DEFAULT_ADDRESS = '127.0.0.1:9090';

export interface Address {
  /** As a URL spells it. */
  readonly host: string;
  /** 0 takes any that is free. */
  readonly port: number;
}

const hostIn = (authority: string) =>
  /^[\w.:[\]-]+$/.test(authority) ? URL.parse(`http://${authority}`)?.hostname : undefined;

export const bare = (host: string) => host.replace(/^\[(.*)\]$/, '$1');

export const isLoopback = (host: string) => /^(?:localhost|\[::1\]|127(?:\.\d+){3})$/.test(host);

export function parseAddress(written: string): Address {
  const match = /^(?:(\[.*\]|[^:]*):)?(\d{1,5})$/.exec(written.trim());
  const host = match && hostIn(match[1] || '127.0.0.1');
  if (!host || Number(match[2]) > 65_535)
    throw new UserError(`--listen takes HOST:PORT or a port, such as ${DEFAULT_ADDRESS} or 9191`);
  return { host, port: Number(match[2]) };
}

/** Where a browser on this machine finds it. */
export function urlOf({ host, port }: Address): string {
  return `http://${host === '0.0.0.0' ? '127.0.0.1' : host === '[::]' ? '[::1]' : host}:${port}`;
}

/** Another site can point a name of its own at this machine, but not an address. Any port will do, for a tunnel's sake. */
export function answersTo(address: Address, hostHeader: string): boolean {
  const host = hostIn(hostHeader) ?? '';
  return isLoopback(host) || host === address.host || (!isLoopback(address.host) && isIP(bare(host)) !== 0);
}
