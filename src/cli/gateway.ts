import { setTimeout as sleep } from 'node:timers/promises';
import { defaultConfigFile, watchConfig } from '../config/load.ts';
import type { Config } from '../config/schema.ts';
import type { Guard, GuardOptions } from '../guard/guard.ts';
import type { Question } from '../guard/questions.ts';
import { Upkeep } from '../guard/upkeep.ts';
import { notify } from '../review/notify.ts';
import { type GatewayOptions, withMode } from './gateway-config.ts';
import { Log } from './log.ts';
import { recordingGuard } from './recording-guard.ts';

/** What every long-running entrance stands on: a guard that records, logs and follows its config. */
export interface Gateway {
  readonly guard: Guard;
  readonly log: Log;
  /** Finishes the record and the log, and ends the process. */
  exit(status: number): Promise<never>;
}

const LOG_FLUSH_MILLISECONDS = 500;
const UPKEEP_MILLISECONDS = 250;

export function openGateway(config: Config, options: GatewayOptions, headers?: GuardOptions['headers']): Gateway {
  const log = new Log(() => guard.config.logging.level);
  const asked = (question: Question) => {
    log.entry(
      'warn',
      { question: question.id },
      `held for approval; answer with sluice approve ${question.id}, or deny`,
    );
    if (guard.config.approvals.notify) notify(question);
  };
  const guard: Guard = recordingGuard(config, log, { asked, headers });
  const upkeep = new Upkeep(guard, (problem) => log.entry('error', {}, problem));
  const { path, problem } = guard.store?.folder ?? {};
  if (problem)
    log.entry('warn', { problem, folder: path }, 'using a temporary folder; pins and the record will not last');
  setImmediate(() => upkeep.start());
  setInterval(() => upkeep.step(), UPKEEP_MILLISECONDS).unref();
  // With no file yet, one that the user makes to allow something is taken up too.
  const file = config.file ?? defaultConfigFile();
  watchConfig(
    file,
    (changed) => {
      guard.reconfigure(withMode(changed, options));
      upkeep.record({ kind: 'config', verdict: 'reloaded', detail: { config: file } });
      log.entry('info', { file }, 'config reloaded');
    },
    (problem) => log.entry('error', { file, problem }, 'config not reloaded; the last good one stays in force'),
  );
  return {
    guard,
    log,
    async exit(status) {
      upkeep.finish();
      await Promise.race([new Promise((resolve) => process.stderr.write('', resolve)), sleep(LOG_FLUSH_MILLISECONDS)]);
      process.exit(status);
    },
  };
}
