import type { Writable } from 'node:stream';
import type { Guard } from '../guard/guard.ts';
import { ServerLog } from './server-log.ts';
import type { ServerProcess } from './server-process.ts';
import { Session } from './session.ts';
import { StdioRelay } from './stdio-relay.ts';

export interface StdioProxyOptions {
  readonly server: ServerProcess;
  readonly name: string;
  readonly identity: string;
  readonly guard: Guard;
  readonly writeLog: (text: Buffer) => void;
}

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const EXIT_GRACE_MILLISECONDS = 2000;
const POLL_MILLISECONDS = 250;

/** Stands between this process's stdio and a server until the server has ended, and returns its exit status. */
export async function runStdioProxy({ server, name, identity, guard, writeLog }: StdioProxyOptions): Promise<number> {
  const { child } = server;
  const newLog = () => new ServerLog((text) => guard.redactor.mask(text), writeLog);
  const [errors, noise] = [newLog(), newLog()];
  const session = new Session(guard, { server: name, identity });
  const peers = {
    client: { input: process.stdin, output: process.stdout },
    server: { input: child.stdout, output: child.stdin },
  };
  const relay = new StdioRelay(session, guard, peers, (bytes) => noise.push(bytes));
  child.stderr.on('data', (chunk: Buffer) => errors.push(chunk));
  child.once('exit', () => relay.serverExited());
  // A server that has closed its output can answer nothing more, even if it lives on.
  child.stdout.once('end', () => setTimeout(() => server.stop(), EXIT_GRACE_MILLISECONDS));

  const abandoned = new Promise<void>((resolve) => {
    const abandon = (signal?: NodeJS.Signals) => {
      server.stop(signal);
      setTimeout(resolve, EXIT_GRACE_MILLISECONDS);
    };
    for (const signal of SIGNALS) process.on(signal, abandon);
    process.stdout.on('error', () => abandon());
    process.stdin.on('error', () => abandon());
    whenOrphaned(abandon);
  });

  process.stdin.once('end', () => {
    relay.finishReading('client');
    relay.carryOut(session.settleAll());
    child.stdin.end();
    stopWhenDrained(server, session, guard.config.limits.drain_seconds);
  });

  const { status, description } = await server.ended;
  relay.finishReading('server');
  // Requests that were on their way when the server ended get their error too.
  await new Promise(setImmediate);
  relay.carryOut(session.serverEnded(description));
  process.stdin.pause();
  noise.end();
  errors.end();
  await Promise.race([flushed(process.stdout), abandoned]);
  return status;
}

/** After the end of input, a server may finish its answers, and then has a moment to exit by itself. */
function stopWhenDrained(server: ServerProcess, session: Session, drainSeconds: number): void {
  let lastBusy = Date.now();
  let lastProgress = lastBusy;
  let load = session.load;
  const timer = setInterval(() => {
    const now = Date.now();
    // Time that the client takes to read is not the server's.
    const isClientSlow = process.stdout.writableNeedDrain;
    if (session.load < load || isClientSlow) lastProgress = now;
    if (session.awaitsAnswers || isClientSlow) lastBusy = now;
    load = session.load;
    const hasStalled = lastBusy === now && now - lastProgress > drainSeconds * 1000;
    if (!hasStalled && now - lastBusy < EXIT_GRACE_MILLISECONDS) return;
    clearInterval(timer);
    server.stop();
  }, POLL_MILLISECONDS);
}

/** A dead client normally shows as the end of input. This covers the times when input is not being read. */
function whenOrphaned(act: () => void): void {
  const parent = process.ppid;
  const timer = setInterval(() => {
    if (process.ppid === parent || !(process.stdin.readableEnded || process.stdin.isPaused())) return;
    clearInterval(timer);
    act();
  }, 4 * POLL_MILLISECONDS);
}

function flushed(stream: Writable): Promise<unknown> {
  return new Promise((resolve) => stream.write('', resolve));
}
