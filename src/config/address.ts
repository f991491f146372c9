import { UserError } from './errors.ts';

// Every host here is as a URL spells it: in lower case, and with brackets round an IPv6 address.

/** Where a server listens. */
export interface Address {
  readonly host: string;
  /** 0 takes any that is free. */
  readonly port: number;
}

/** The host of `HOST` or `HOST:PORT`, or `undefined` for anything else. */
export const hostIn = (authority: string) =>
  /[@/\\?#\s]/.test(authority) ? undefined : URL.parse(`http://${authority}`)?.hostname;

/** A host as sockets take it. */
export const unbracketed = (host: string) => host.replace(/^\[(.*)\]$/, '$1');

function isAddress(host: string): boolean {
  // Loaded on first use: the hook needs this file, and no sockets.
  const { isIP }: typeof import('node:net') = require('node:net');
  return isIP(unbracketed(host)) !== 0;
}

export const isLoopback = (host: string) => /^(?:(?:[\w-]+\.)?localhost|127(?:\.\d+){3}|\[::1\])$/.test(host);

/** Takes `HOST:PORT`, or a port on 127.0.0.1. `setting` names where it was written. */
export function parseAddress(written: string, setting = '--listen'): Address {
  const match = /^(?:(\[.*\]|[^:]*):)?(\d{1,5})$/.exec(written.trim());
  const host = match && hostIn(match[1] || '127.0.0.1');
  if (!host || Number(match[2]) > 65_535)
    throw new UserError(`${setting} takes HOST:PORT or a port, such as 127.0.0.1:8080, [::1]:8080 or 8080`);
  return { host, port: Number(match[2]) };
}

/** Where a program on this machine finds it. */
export function urlOf({ host, port }: Address): string {
  return `http://${host === '0.0.0.0' ? '127.0.0.1' : host === '[::]' ? '[::1]' : host}:${port}`;
}

/** Another site can point a name of its own at this machine, but not an address. Any port will do, for a tunnel's sake. */
export function answersTo(address: Address, hostHeader: string): boolean {
  const host = hostIn(hostHeader) ?? '';
  return isLoopback(host) || host === address.host || (!isLoopback(address.host) && isAddress(host));
}
