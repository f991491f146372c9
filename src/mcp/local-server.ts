import type { Guard } from '../guard/guard.ts';
import type { Ending, Server } from './ends.ts';
import { ServerLog } from './server-log.ts';
import type { ServerProcess } from './server-process.ts';
import { StreamEnd } from './stream-end.ts';

export const EXIT_GRACE_MILLISECONDS = 2000;

/** A server that is a child process. */
export class LocalServer extends StreamEnd implements Server {
  readonly ended: Promise<Ending>;
  private readonly strayOutput: ServerLog;

  constructor(
    private readonly running: ServerProcess,
    guard: Guard,
    writeLog: (text: Buffer) => void,
  ) {
    const { child } = running;
    super(child.stdout, child.stdin, () => guard.config.limits.max_message_bytes);
    const newLog = () => new ServerLog((text) => guard.redactor.mask(text), writeLog);
    const errors = newLog();
    this.strayOutput = newLog();
    child.stderr.on('data', (chunk: Buffer) => errors.push(chunk));
    child.once('exit', () => this.setPaused(false));
    // A server that has closed its output can answer nothing more, even if it lives on.
    child.stdout.once('end', () => setTimeout(() => running.hasExited || this.stop(), EXIT_GRACE_MILLISECONDS));
    this.ended = running.ended.finally(() => {
      this.finishReading();
      this.strayOutput.end();
      errors.end();
    });
  }

  /** What a dead server left in its pipe is little, and must be read however slow the client is. */
  override setPaused(isPaused: boolean): void {
    super.setPaused(isPaused && !this.running.hasExited);
  }

  noise(bytes: Buffer): void {
    this.strayOutput.push(bytes);
  }

  endInput(): void {
    this.running.child.stdin.end();
  }

  stop(signal?: NodeJS.Signals): void {
    this.running.stop(signal);
  }
}
