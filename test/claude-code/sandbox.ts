import { dirname, resolve } from 'node:path';
import { inProject, start } from '../support/sluice.ts';

export const BINARY = process.env.SLUICE_TEST_CLAUDE && resolve(process.env.SLUICE_TEST_CLAUDE);

/** Runs Claude Code with only loopback, none of this environment, and no folder to write to but the machine's home. */
export async function claude({ home, env, path }, calls, { args = [], mode = 'default', ...more } = {}) {
  const readable = ['/usr', '/bin', '/lib', '/lib64', dirname(dirname(process.execPath)), inProject(''), BINARY];
  const sandbox = [
    ...['bwrap', '--unshare-all', '--uid', '1000', '--die-with-parent', '--clearenv'],
    ...['--proc', '/proc', '--dev', '/dev', '--tmpfs', '/tmp'],
    ...readable.flatMap((folder) => ['--ro-bind-try', folder, folder]),
    ...['--bind', home, home, '--chdir', path('project')],
    ...Object.entries(env).flatMap((variable) => ['--setenv', ...variable]),
  ];
  const scenario = { binary: BINARY, args: ['--permission-mode', mode, ...args], calls, ...more };
  const run = start([...sandbox, process.execPath, inProject('test/claude-code/sandboxed.js')]);
  const { stdout, stderr } = await run.finish(JSON.stringify(scenario));
  const { request, output } = JSON.parse(stdout || '{}');
  if (!request) throw new Error(`Claude Code sent no request: ${output ?? ''}${stderr}`);
  const blocks = request.messages.flatMap(({ content }) => content);
  return {
    sent: JSON.stringify(request),
    results: blocks.filter(({ type }) => type === 'tool_result').map(({ content }) => JSON.stringify(content)),
  };
}
