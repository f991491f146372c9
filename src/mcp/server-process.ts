import { type ChildProcess, type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { once } from 'node:events';
import { constants } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import crossSpawn from 'cross-spawn';
import { causeOf, UserError } from '../config/errors.ts';
import { windowsProgram } from '../config/windows.ts';
import type { Ending } from './ends.ts';

const IS_WINDOWS = process.platform === 'win32';
// Its spaces lie between folders, and none starts an option.
const PATH_WITH_SPACES = /^(?:[A-Za-z]:|[.~]{0,2})[\\/](?!.* -)[^=:]*[\\/][^\s=:]+$/;
// Under the two seconds that the official clients wait between their own steps.
const GRACE_MILLISECONDS = 1500;
// Runs when Sluice's end of its input closes, which even SIGKILL cannot prevent.
const WATCHDOG = 'read _; kill -TERM -"$1" && sleep 1 && kill -KILL -"$1"';

/** The wrapped server and everything that it starts, in a process group of their own. */
export class ServerProcess {
  /** Resolves once the whole group has gone and its output has been read. */
  readonly ended: Promise<Ending>;
  private readonly watchdog: ChildProcess | undefined;
  private killTimer: NodeJS.Timeout | undefined;

  static async start([command, ...args]: readonly string[], environment: NodeJS.ProcessEnv): Promise<ServerProcess> {
    try {
      // cross-spawn resolves PATHEXT and quotes for cmd.exe, which launchers such as npx need on Windows.
      const child = crossSpawn(command, args, { env: environment, detached: !IS_WINDOWS, windowsHide: true });
      await once(child, 'spawn');
      return new ServerProcess(child as ChildProcessWithoutNullStreams);
    } catch (error) {
      const isMissing = (error as NodeJS.ErrnoException).code === 'ENOENT';
      // A whole command line may hold a key.
      const hint =
        /\s/.test(command) && !PATH_WITH_SPACES.test(command) ? '; give each word as an argument of its own' : '';
      const cause = isMissing ? `command not found${hint}` : causeOf(error);
      const shown = hint ? `${command.split(/\s/)[0]} …` : command;
      // The statuses that a shell gives.
      throw new UserError(`cannot start ${JSON.stringify(shown)}: ${cause}`, isMissing ? 127 : 126);
    }
  }

  private constructor(readonly child: ChildProcessWithoutNullStreams) {
    // A server may stop reading at any time; its exit is what gets reported.
    child.stdin.on('error', () => {});
    child.on('error', () => {});
    if (!IS_WINDOWS) {
      this.watchdog = spawn('/bin/sh', ['-c', WATCHDOG, 'sluice-watchdog', String(child.pid)], {
        detached: true,
        env: { PATH: process.env.PATH },
        stdio: ['pipe', 'ignore', 'ignore'],
      }).on('error', () => {});
    }
    this.ended = this.waitForEnd();
  }

  get hasExited(): boolean {
    return this.child.exitCode !== null || this.child.signalCode !== null;
  }

  /** Closes the server's input, signals its group, and kills the group if that is not enough. */
  stop(signal: NodeJS.Signals = 'SIGTERM'): void {
    this.child.stdin.end();
    this.signal(signal);
    this.killTimer ??= setTimeout(() => this.signal('SIGKILL'), GRACE_MILLISECONDS);
  }

  private async waitForEnd(): Promise<Ending> {
    const closed = new Promise((resolve) => this.child.once('close', resolve));
    // On Windows, cross-spawn reports a missing command with `error` in place of `exit`.
    await Promise.race([closed, new Promise((resolve) => this.child.once('exit', resolve))]);
    this.signal('SIGTERM');
    // Something that the server started may hold its output open.
    await Promise.race([closed, sleep(GRACE_MILLISECONDS, undefined, { ref: false })]);
    clearTimeout(this.killTimer);
    // What is left of the group gets its grace from the watchdog, so that Sluice need not wait.
    if (!this.signal(0)) this.watchdog?.kill('SIGKILL');
    const { exitCode, signalCode } = this.child;
    return signalCode
      ? { status: 128 + constants.signals[signalCode], description: `the server was ended by ${signalCode}` }
      : { status: exitCode ?? 1, description: `the server exited with status ${exitCode}` };
  }

  /** Returns whether anything was there to receive it. */
  private signal(signal: NodeJS.Signals | 0): boolean {
    const { pid } = this.child;
    if (pid === undefined) return false;
    if (IS_WINDOWS) {
      if (!this.hasExited)
        spawn(windowsProgram('taskkill.exe'), ['/pid', String(pid), '/t', '/f'], {
          stdio: 'ignore',
          windowsHide: true,
        }).on('error', () => {});
      return false;
    }
    try {
      return process.kill(-pid, signal);
    } catch {
      return false;
    }
  }
}
