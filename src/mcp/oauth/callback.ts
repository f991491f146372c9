import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { causeOf } from '../../config/errors.ts';

export const LOGIN_MILLISECONDS = 180_000;

export const callbackUrl = (port: number) => `http://127.0.0.1:${port}/callback`;

/** Where the browser comes back to, for one login. */
export class Callback {
  readonly state = randomUUID();

  /** A port that was only `preferred` gives way to any free one. */
  static async open(required: number | undefined, preferred = 0): Promise<Callback> {
    // A browser opens spare connections, which must not keep `sluice login` running.
    const server = createServer().on('connection', (socket) => socket.unref());
    try {
      await once(server.listen(required ?? preferred, '127.0.0.1'), 'listening');
      return new Callback(server);
    } catch (error) {
      if (required === undefined) return Callback.open(0);
      throw new Error(`cannot listen on port ${required}: ${causeOf(error)}`);
    }
  }

  private constructor(private readonly server: Server) {}

  get port(): number {
    return (this.server.address() as AddressInfo).port;
  }

  /** Waits for the visit that bears this login's state. Any other is turned away, and changes nothing. */
  visit(): Promise<URLSearchParams> {
    return new Promise((resolve, reject) => {
      const late = new Error(`nobody finished it in the browser within ${LOGIN_MILLISECONDS / 60_000} minutes`);
      setTimeout(() => reject(late), LOGIN_MILLISECONDS).unref();
      this.server.on('request', (request, response) => {
        const query = URL.parse(request.url ?? '', callbackUrl(0))?.searchParams;
        const isOurs = query?.get('state') === this.state;
        const outcome = query?.has('code')
          ? 'Sluice has the answer. You can close this tab.'
          : 'The login was refused.';
        response.writeHead(isOurs ? 200 : 400, { 'content-type': 'text/plain', connection: 'close' });
        response.end(isOurs ? outcome : 'This is not the login that Sluice is waiting for.');
        if (isOurs) resolve(query);
      });
    });
  }

  close(): void {
    this.server.close();
  }
}
