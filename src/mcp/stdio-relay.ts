import type { Readable, Writable } from 'node:stream';
import type { Guard } from '../guard/guard.ts';
import { BurstBrake } from './burst-brake.ts';
import type { Command } from './commands.ts';
import { otherSide, type Side } from './envelope.ts';
import { LineSplitter } from './lines.ts';
import type { Session } from './session.ts';

export interface Peer {
  readonly input: Readable;
  readonly output: Writable;
}

// Past this much unread, a side that only makes Sluice answer it is slowed down too.
const MOST_UNREAD_ANSWERS = 1 << 20;
const TICK_MILLISECONDS = 200;

/** Feeds a session from two pairs of streams and carries out its commands, in order and with back-pressure. */
export class StdioRelay {
  private readonly splitters: Record<Side, LineSplitter>;
  private readonly paused = { client: false, server: false };
  private readonly brake = new BurstBrake(() => this.regulate());
  private serverHasExited = false;

  constructor(
    private readonly session: Session,
    private readonly guard: Guard,
    private readonly peers: Record<Side, Peer>,
    private readonly noise: (bytes: Buffer) => void,
  ) {
    this.splitters = { client: this.listen('client'), server: this.listen('server') };
    setInterval(() => this.carryOut(session.tick(Date.now())), TICK_MILLISECONDS).unref();
  }

  /** Delivers a last line that has no line feed. */
  finishReading(from: Side): void {
    this.splitters[from].end();
  }

  /** What a dead server left in its pipe is little, and must be read however slow the client is. */
  serverExited(): void {
    this.serverHasExited = true;
    this.regulate();
  }

  carryOut(commands: readonly Command[]): void {
    for (const command of commands) {
      if (command.type === 'noise') this.noise(command.bytes);
      else if (command.type === 'send' && this.peers[command.to].output.writable)
        this.peers[command.to].output.write(command.bytes);
    }
  }

  private listen(from: Side): LineSplitter {
    const { input, output } = this.peers[from];
    const onward = this.peers[otherSide(from)].output;
    const splitter = new LineSplitter(
      {
        line: (bytes) => this.carryOut(this.session.receive(from, bytes)),
        oversize: (head, tail) => this.carryOut(this.session.receiveOversize(from, head, tail)),
      },
      () => this.guard.config.limits.max_message_bytes,
    );
    input.on('data', (chunk: Buffer) => {
      // The lines of one read leave in one write.
      onward.cork();
      splitter.push(chunk);
      onward.uncork();
      this.regulate();
    });
    output.on('drain', () => this.regulate()).on('close', () => this.regulate());
    return splitter;
  }

  private regulate(): void {
    const { client, server } = this.peers;
    const {
      max_buffered_bytes: buffered,
      max_message_bytes: message,
      max_open_requests: most,
    } = this.guard.config.limits;
    const isBraking = this.brake.update(this.session.load, most, hasUnread(client, 0));
    this.setPaused('client', isBraking || hasUnread(server, 0) || hasUnread(client, MOST_UNREAD_ANSWERS));
    // A server that is blocked on writing reads nothing, so its own unread input stops it only at the hard limit.
    this.setPaused(
      'server',
      !this.serverHasExited && (hasUnread(client, 0) || hasUnread(server, Math.max(buffered, 2 * message))),
    );
  }

  private setPaused(side: Side, paused: boolean): void {
    if (paused === this.paused[side]) return;
    this.paused[side] = paused;
    if (paused) this.peers[side].input.pause();
    else this.peers[side].input.resume();
  }
}

function hasUnread({ output }: Peer, bytes: number): boolean {
  return output.writableNeedDrain && output.writableLength > bytes;
}
