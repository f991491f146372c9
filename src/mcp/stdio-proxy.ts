import type { Writable } from 'node:stream';
import { STOP_SIGNALS } from '../config/serving.ts';
import type { Guard } from '../guard/guard.ts';
import type { Server } from './ends.ts';
import { EXIT_GRACE_MILLISECONDS } from './local-server.ts';
import { Relay } from './relay.ts';
import type { Session } from './session.ts';
import { StreamEnd } from './stream-end.ts';

const POLL_MILLISECONDS = 250;

/** Stands between this process's stdio and a server until the server has ended, and returns its exit status. */
export async function runStdioProxy(session: Session, guard: Guard, server: Server): Promise<number> {
  const client = new StreamEnd(process.stdin, process.stdout, () => guard.config.limits.max_message_bytes);
  const relay = new Relay(session, guard, { client, server });

  const abandoned = new Promise<void>((resolve) => {
    const abandon = (signal?: NodeJS.Signals) => {
      server.stop(signal);
      setTimeout(resolve, EXIT_GRACE_MILLISECONDS);
    };
    for (const signal of STOP_SIGNALS) process.on(signal, abandon);
    process.stdout.on('error', () => abandon());
    process.stdin.on('error', () => abandon());
    whenOrphaned(abandon);
  });

  process.stdin.once('end', () => {
    client.finishReading();
    relay.endInput();
    stopWhenDrained(server, session, guard.config.limits.drain_seconds);
  });

  const { status } = await relay.ended;
  process.stdin.pause();
  await Promise.race([flushed(process.stdout), abandoned]);
  return status;
}

/** After the end of input, a server may finish its answers, and then has a moment to exit by itself. */
function stopWhenDrained(server: Server, session: Session, drainSeconds: number): void {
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
