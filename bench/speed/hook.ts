import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { percentile, printTable } from '../table.ts';
import { PROGRAM } from './program.ts';

const WARM_UPS = 3;
const BEFORE = { hook_event_name: 'PreToolUse', tool_name: 'Bash', tool_input: { command: 'git status' } };
const LISTING = Array.from({ length: 300 }, (_, index) => `\tmodified:   src/part-${index}.ts\n`).join('');
const AFTER = {
  ...BEFORE,
  hook_event_name: 'PostToolUse',
  tool_response: { stdout: LISTING, stderr: '', interrupted: false },
};

/** The hook's whole process, record included, taking turns with an empty script so that both meet the same load. */
export function hookRuns(runs = 100): void {
  const home = mkdtempSync(join(tmpdir(), 'sluice-bench-'));
  const [empty, config] = [join(home, 'empty.js'), join(home, 'config.yaml')];
  writeFileSync(empty, '');
  writeFileSync(config, 'version: 1\npreset: claude-code\n');
  const hook = [resolve(PROGRAM), 'claude', 'hook'];
  const cases = [
    { name: 'Empty Node script', args: [empty] },
    { name: 'Before `git status`', args: hook, event: BEFORE },
    { name: 'The same, with a config file', args: [...hook, '--config', config], event: BEFORE },
    { name: 'After it, 10 KB of output', args: hook, event: AFTER },
    {
      name: 'Before a Read',
      args: hook,
      event: { ...BEFORE, tool_name: 'Read', tool_input: { file_path: 'README.md' } },
    },
  ].map((each) => ({ ...each, times: [] as number[] }));

  for (let run = -WARM_UPS; run < runs; run++) {
    for (const { name, args, event, times } of cases) {
      const options = { input: event && JSON.stringify(event), env: { HOME: home }, encoding: 'utf8' } as const;
      const started = performance.now();
      const { stdout, stderr } = spawnSync(process.execPath, args, options);
      if (run >= 0) times.push(performance.now() - started);
      if (event && stdout !== '{}\n') throw new Error(`${name}: the hook answered ${stdout}${stderr}`);
    }
  }
  rmSync(home, { recursive: true });

  const floor = percentile(cases[0].times, 0.5);
  const rows = cases.map(({ name, times }) => {
    const median = percentile(times, 0.5);
    return [name, ...[median, percentile(times, 0.95), median - floor].map((time) => time.toFixed(1))];
  });
  printTable(`The Claude Code hook, in ms over ${runs} runs`, ['', 'Median', 'p95', 'Over the empty script'], rows);
}
