import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Address, urlOf } from '../../config/address.ts';
import { UserError } from '../../config/errors.ts';
import { sluiceFolder } from '../../config/load.ts';
import { DASHBOARD_NOTE } from '../../policy/dashboard.ts';
import { writableFolder } from '../../store/folder.ts';

/** What a dashboard leaves in Sluice's folder for later commands. */
export interface Note extends Address {
  readonly pid: number;
  readonly config?: string;
  readonly tokenSource: string;
  /** Stands in for the token during this run, so that a program that has since taken the port learns nothing. */
  readonly key: string;
  /** What the dashboard answers to the key, and such a program cannot. */
  readonly proof: string;
}

const ANSWER_MILLISECONDS = 15_000;
const POLL_MILLISECONDS = 50;

const inFolder = (name: string) => join(writableFolder(sluiceFolder()).path, name);
const noteFile = () => inFolder(DASHBOARD_NOTE);

function readNote(): Note | undefined {
  try {
    return JSON.parse(readFileSync(noteFile(), 'utf8'));
  } catch {
    return undefined;
  }
}

/** This user's dashboard, as a command sees it. It is spoken to and never signalled, since its pid may be another's by now. */
export class RunningDashboard {
  readonly url: string;
  readonly tokenSource: string;

  private constructor(private readonly note: Note) {
    this.url = urlOf(note);
    this.tokenSource = note.tokenSource;
  }

  static announce(note: Note): RunningDashboard {
    writeFileSync(noteFile(), JSON.stringify(note), { mode: 0o600 });
    return new RunningDashboard(note);
  }

  static async find(): Promise<RunningDashboard | undefined> {
    const note = readNote();
    if (!note) return undefined;
    const dashboard = new RunningDashboard(note);
    try {
      return (await dashboard.request('GET', 'proof')) === note.proof ? dashboard : undefined;
    } catch (error) {
      if ((error as Error).name !== 'AbortError') return undefined;
      throw new UserError(
        `${dashboard.url} does not answer; the dashboard there was process ${note.pid}. If that has gone, delete ${noteFile()}`,
      );
    }
  }

  /** Starts this program again, on its own, and waits until it serves. */
  static async inBackground({ host, port }: Address, config: string | undefined): Promise<RunningDashboard> {
    const logFile = inFolder('dashboard.log');
    const log = openSync(logFile, 'w', 0o600);
    const args = [process.argv[1], 'serve', '--listen', `${host}:${port}`, ...(config ? ['--config', config] : [])];
    const child = spawn(process.execPath, args, {
      detached: true,
      stdio: ['ignore', 'ignore', log],
      windowsHide: true,
    });
    child.unref();
    closeSync(log);
    while (child.exitCode === null && child.signalCode === null) {
      const note = readNote();
      if (note && note.pid === child.pid) return new RunningDashboard(note);
      await sleep(POLL_MILLISECONDS);
    }
    const complaint = readFileSync(logFile, 'utf8').replace(/^sluice: /gm, '');
    throw new UserError(complaint.trim() || 'the dashboard ended as soon as it started');
  }

  /** Whether it has the settings that were asked for, of those that were. */
  suits(address: Address | undefined, config: string | undefined): boolean {
    const { note } = this;
    const isThere = !address || (address.host === note.host && [0, note.port].includes(address.port));
    return isThere && (!config || config === note.config);
  }

  /** A browser sends no server what follows the `#`. */
  async link(): Promise<string> {
    return `${this.url}/#code=${await this.request('POST', 'code')}`;
  }

  /** The port is free when this returns. */
  async stop(): Promise<void> {
    await this.request('POST', 'stop');
  }

  withdraw(): void {
    if (readNote()?.key === this.note.key) rmSync(noteFile(), { force: true });
  }

  // Not `fetch`, which the environment can send through a proxy.
  private async request(method: string, path: string): Promise<string> {
    const sent = request(`${this.url}/control/${path}`, {
      method,
      headers: { authorization: `Bearer ${this.note.key}` },
      agent: false,
      signal: AbortSignal.timeout(ANSWER_MILLISECONDS),
    });
    const [response] = await once(sent.end(), 'response');
    const answer = await text(response);
    if (response.statusCode !== 200) throw new UserError(`${this.url} answered with status ${response.statusCode}`);
    return answer;
  }
}
