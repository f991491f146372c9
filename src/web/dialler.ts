import { lookup } from 'node:dns/promises';
import { once } from 'node:events';
import { connect, isIP, type OnReadOpts, type Socket } from 'node:net';
import type { Writable } from 'node:stream';
import { dialEvent } from '../guard/web/events.ts';
import { reservedHost } from '../scan/url/addresses.ts';
import { hostOf, portOf } from '../scan/url/hosts.ts';
import { Failure } from './failure.ts';
import type { Gate } from './gate.ts';

export interface Network {
  resolve(host: string): Promise<string[]>;
  /** Connects to one of these addresses, and looks nothing up. `sink` is where all that it reads will be piped, if anywhere. */
  connect(addresses: readonly string[], port: number, sink?: Writable): Socket;
}

export const systemNetwork: Network = {
  resolve: async (host) => (await lookup(host, { all: true })).map(({ address }) => address),
  connect(addresses, port, sink) {
    const all = addresses.map((address) => ({ address, family: isIP(address) }));
    // Node tries IPv6 and IPv4 in turn only for a name, so it gets a name that stands for these.
    const socket: Socket = connect({
      host: 'origin',
      port,
      noDelay: true,
      keepAlive: true,
      keepAliveInitialDelay: 60_000,
      autoSelectFamily: true,
      lookup: (_name, _options, answer) => process.nextTick(answer, null, all),
      onread: sink && recycling(() => socket, sink),
    });
    return socket;
  },
};

const READ_BYTES = 64 * 1024;

/** Reads into the same buffer for as long as the sink has taken each chunk at once. A new one each time halves a tunnel's speed. */
function recycling(source: () => Socket, sink: Writable): OnReadOpts {
  let buffer = Buffer.allocUnsafeSlow(READ_BYTES);
  return {
    buffer: () => buffer,
    callback(length) {
      const wantsMore = source().push(buffer.subarray(0, length));
      if (source().readableLength + sink.writableLength > 0) buffer = Buffer.allocUnsafeSlow(READ_BYTES);
      return wantsMore;
    },
  };
}

export type Dial = (origin: URL, sink?: Writable) => Promise<Socket>;

/** The only way out. A name is looked up once, and what was judged is what is dialled. Call it after the URL has passed. */
export function dialler(gate: Gate, network: Network): Dial {
  return async (origin, sink) => {
    const { allow_addresses, timeout_seconds } = gate.config.fetch_proxy;
    const host = hostOf(origin);
    const addresses = isIP(host) ? [host] : await allowedAmong(await network.resolve(origin.hostname));
    const socket = network.connect(addresses, portOf(origin), sink);
    const giveUp = () => socket.destroy(new Failure(504, `Sluice could not connect within ${timeout_seconds} seconds`));
    const timer = setTimeout(giveUp, timeout_seconds * 1000);
    try {
      await once(socket, 'connect');
      return socket;
    } finally {
      clearTimeout(timer);
    }

    async function allowedAmong(found: string[]): Promise<string[]> {
      const open = found.filter((address) => !reservedHost(address, allow_addresses));
      if (open.length > 0) return open;
      // An exception or monitor mode may still let them through.
      for (const address of found) await gate.pass(dialEvent(origin.href, address));
      return found;
    }
  };
}
