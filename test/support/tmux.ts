import { execFileSync, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { folderWith } from './folders.ts';
import { environment, SLUICE } from './sluice.ts';

export const lacksTmux = spawnSync('tmux', ['-V']).status !== 0;

/** A shell in a real terminal, with a tmux server of its own. `sluice` is the built command. */
export function terminal(env = {}) {
  const socket = join(folderWith(), 's');
  const tmux = (...args) =>
    execFileSync('tmux', ['-u', '-f', '/dev/null', '-S', socket, ...args], {
      env: environment({ LANG: 'C.UTF-8', ...env }),
      encoding: 'utf8',
    });
  tmux('new-session', '-d', '-x', '110', '-y', '40', 'sh');
  onTestFinished(() => {
    tmux('kill-server');
  });
  const screen = () => tmux('capture-pane', '-p');
  const press = (...keys) => tmux('send-keys', ...keys);
  const run = (command) => press(command, 'Enter');
  run(`sluice() { '${process.execPath}' '${SLUICE}' "$@"; }; clear`);
  return { tmux, screen, press, run, shows: (text) => expect.poll(screen).toMatch(text) };
}
