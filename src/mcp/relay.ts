import type { Guard } from '../guard/guard.ts';
import { BurstBrake } from './burst-brake.ts';
import type { Command } from './commands.ts';
import type { End, Ending, Inbox, Server } from './ends.ts';
import { otherSide, type Side } from './envelope.ts';
import type { Session } from './session.ts';

// Past this much unread, a side that only makes Sluice answer it is slowed down too.
const MOST_UNREAD_ANSWERS = 1 << 20;
const TICK_MILLISECONDS = 200;

/** Feeds a session from its two ends and carries out its commands, in order and with back-pressure. */
export class Relay {
  /** Resolves once the server has ended and every open request has had its error. */
  readonly ended: Promise<Ending>;
  private readonly paused = { client: false, server: false };
  private readonly brake = new BurstBrake(() => this.regulate());

  constructor(
    private readonly session: Session,
    private readonly guard: Guard,
    private readonly ends: { readonly client: End; readonly server: Server },
  ) {
    ends.client.start(this.inboxOf('client'));
    ends.server.start(this.inboxOf('server'));
    this.ended = this.run();
  }

  /** The client has no more to say. */
  endInput(): void {
    this.carryOut(this.session.settleAll());
    this.ends.server.endInput();
  }

  private async run(): Promise<Ending> {
    const tick = () => {
      // While the client is not being read, it may have cancelled the call that an approval would release.
      if (!this.paused.client) this.carryOut(this.session.tick(Date.now()));
    };
    const ticker = setInterval(tick, TICK_MILLISECONDS).unref();
    const ending = await this.ends.server.ended;
    clearInterval(ticker);
    // Requests that were on their way when the server ended get their error too.
    await new Promise(setImmediate);
    this.carryOut(this.session.serverEnded(ending.description));
    return ending;
  }

  /** Returns false if there was noise. */
  private carryOut(commands: readonly Command[], about?: string): boolean {
    let isClean = true;
    for (const command of commands) {
      if (command.type === 'send') this.ends[command.to].write(command.bytes, about);
      else {
        this.ends.server.noise(command.bytes);
        isClean = false;
      }
    }
    return isClean;
  }

  private inboxOf(from: Side): Inbox {
    const onward = this.ends[otherSide(from)];
    return {
      line: (bytes, about) => this.carryOut(this.session.receive(from, bytes), about),
      oversize: (head, tail) => this.carryOut(this.session.receiveOversize(from, head, tail)),
      together: (read) => {
        onward.cork?.();
        read();
        onward.uncork?.();
        this.regulate();
      },
      drained: () => this.regulate(),
    };
  }

  private regulate(): void {
    const { client, server } = this.ends;
    const {
      max_buffered_bytes: buffered,
      max_message_bytes: message,
      max_open_requests: most,
    } = this.guard.config.limits;
    const isBraking = this.brake.update(this.session.load, most, client.unread > 0);
    this.setPaused('client', isBraking || server.unread > 0 || client.unread > MOST_UNREAD_ANSWERS);
    // A server that is blocked on writing reads nothing, so its own unread input stops it only at the hard limit.
    this.setPaused('server', client.unread > 0 || server.unread > Math.max(buffered, 2 * message));
  }

  private setPaused(side: Side, isPaused: boolean): void {
    if (isPaused === this.paused[side]) return;
    this.paused[side] = isPaused;
    this.ends[side].setPaused(isPaused);
  }
}
