import { readFileSync, writeFileSync } from 'node:fs';
import { runInNewContext } from 'node:vm';
import { causeOf } from '../../config/errors.ts';
import type { Guard } from '../../guard/guard.ts';
import { Upkeep } from '../../guard/upkeep.ts';
import type { JsonObject } from '../values.ts';
import { answerTo, failure } from './answer.ts';
import { fieldsOf, type HookAnswer, TIMEOUT_SECONDS } from './protocol.ts';

const [STDIN, STDOUT, STDERR] = [0, 1, 2];
const BLOCKS = 2;
// If Claude Code gave up first, it would deliver the output unscanned.
const DEADLINE_MILLISECONDS = (TIMEOUT_SECONDS - 10) * 1000;
// A deadline takes a thread and a context, which a small event need not pay for.
const SMALL_EVENT_BYTES = 1 << 16;

/** Answers the event on standard input, whatever goes wrong, and returns the exit status. */
export async function runHook(openGuard: () => Promise<Guard>, byExitCode: boolean): Promise<number> {
  let fields: JsonObject = {};
  let answer: HookAnswer;
  try {
    const bytes = readFileSync(STDIN);
    fields = fieldsOf(bytes);
    const guard = await openGuard();
    const judge = () => answerTo(bytes, fields, guard);
    answer =
      bytes.length < SMALL_EVENT_BYTES
        ? judge()
        : runInNewContext('judge()', { judge }, { timeout: DEADLINE_MILLISECONDS });
    new Upkeep(guard, () => {}).finish();
  } catch (error) {
    answer = failure(fields, causeOf(error));
  }

  const { hookSpecificOutput: output, systemMessage } = answer;
  // No status can replace an output, so after a call the JSON is written in either mode.
  if (!byExitCode || (output && !output.permissionDecision)) write(STDOUT, JSON.stringify(answer));
  const objection = output?.permissionDecisionReason ?? systemMessage;
  if (!byExitCode || !objection) return 0;
  write(STDERR, objection);
  return BLOCKS;
}

function write(descriptor: number, line: string): void {
  writeFileSync(descriptor, `${line}\n`);
}
