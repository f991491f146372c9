import { hash, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import type { AddressInfo, Server } from 'node:net';
import { type Address, unbracketed } from './address.ts';
import { causeOf, UserError } from './errors.ts';

export const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** The first signal to stop. Later ones are ignored, so that they do not cut the clean-up short. */
export function stopSignal(): Promise<NodeJS.Signals> {
  return new Promise((resolve) => {
    for (const signal of STOP_SIGNALS) process.on(signal, resolve);
  });
}

/** Resolves to the address that was bound. */
export async function listenOn(server: Server, { host, port }: Address, backlog?: number): Promise<AddressInfo> {
  await once(server.listen({ host: unbracketed(host), port, backlog }), 'listening').catch((error) => {
    const cause = error.code === 'EADDRINUSE' ? 'another program is using that port' : causeOf(error);
    throw new UserError(`cannot listen on ${host}:${port}: ${cause}; choose another with --listen`);
  });
  return server.address() as AddressInfo;
}

export const bearerIn = (authorization = '') => /^Bearer +(.*)$/i.exec(authorization)?.[1] ?? '';

/** Digests are compared, so the time that it takes says nothing about either. */
export function isSameSecret(one: string, other: string): boolean {
  return timingSafeEqual(hash('sha256', one, 'buffer'), hash('sha256', other, 'buffer'));
}
