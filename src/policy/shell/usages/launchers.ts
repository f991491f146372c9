import { DATABASES, SHELLS } from '../programs.ts';
import { SSH_OPTIONS, type Table, UNKNOWN, type Usage } from './usage.ts';

const CONTAINER_OPTIONS = {
  use: '--env-file -f --file',
  text: `-v --volume --mount -e --env -p --publish -w --workdir -u --user --name --network --net --entrypoint --platform
    -l --label -h --hostname -m --memory --cpus --add-host --cap-add --restart --gpus --device --pull`,
};

const wrapper = (text = '', more: Partial<Usage> = {}): Usage => ({
  operands: 'text',
  launchesAfter: 0,
  ...more,
  options: { text, ...more.options },
});

/** Programs that run another command, or code. */
export const LAUNCHERS: Table = {
  'sudo doas pkexec': wrapper('-u -g -h -p -C -U -r -t --user --group', { options: { folder: '-D --chdir' } }),
  env: wrapper('-u --unset', { options: { script: '-S --split-string', folder: '-C --chdir' } }),
  'command builtin nohup setsid busybox toybox unbuffer caffeinate cross-env noglob wsl': wrapper(),
  'exec nice ionice stdbuf time strace ltrace': wrapper('-a -n -c -o -e -i -u'),
  'timeout chroot taskset flock': wrapper('-s -k -w --signal', { launchesAfter: 1, options: { script: '-c' } }),
  sshpass: wrapper('-p -d -P', { options: { use: '-f' } }),
  'xargs parallel': wrapper('-I -n -P -L -d -s -E -j -J', { options: { read: '-a --arg-file' } }),
  'eval iex invoke-expression': wrapper('', { joins: true }),
  watch: wrapper('-n --interval', { joins: true }),
  'su runuser script': { operands: 'text', options: { script: '-c --command' } },
  'direnv:exec': wrapper('', { launchesAfter: 1, carries: true }),
  'git:submodule': (line) => ({ operands: line.includes(' foreach ') ? 'script' : 'list', carries: true }),
  'conda:run mamba:run micromamba:run': wrapper('-n --name -p --prefix', { carries: true }),
  ansible: (line) =>
    / -m (?!shell|command|raw)/.test(line) ? UNKNOWN : { ...UNKNOWN, options: { script: '-a --args' } },
  trap: { operands: 'text', first: 'script' },
  'tmux:new tmux:new-session tmux:new-window tmux:send-keys': wrapper('-t -s -n -c', { joins: true, carries: true }),
  ssh: { operands: 'url', options: SSH_OPTIONS, launchesAfter: 1, joins: true, carries: true },
  'npx bunx pnpx uvx npm:exec npm:x pnpm:exec pnpm:dlx yarn:dlx yarn:exec bun:x uv:run poetry:run pipenv:run pdm:run hatch:run pixi:run bundle:exec':
    wrapper('-p --package --from --with --python', {
      carries: true,
      options: { script: '-c --call', use: '--env-file' },
    }),
  'dotenv godotenv env-cmd dotenv:run dotenvx:run': wrapper('-v -c', {
    carries: true,
    options: { use: '-e -f --file --env-file' },
  }),
  'docker:run docker:exec podman:run podman:exec docker-compose:run docker-compose:exec': wrapper('', {
    launchesAfter: 1,
    carries: true,
    options: CONTAINER_OPTIONS,
  }),

  [SHELLS]: (line) =>
    /^\S+(?: [-+]\S+| pipefail| errexit)* -[a-zA-Z]*c/.test(line)
      ? { operands: 'text', first: 'script', options: { text: '-o -O' } }
      : { ...UNKNOWN, options: { text: '-o -O' } },
  'python pypy': (line) =>
    /^\S+(?: -[a-zA-Z])* -m /.test(line)
      ? wrapper('', { carries: true })
      : { ...UNKNOWN, options: { code: '-c', text: '-W -X' } },
  'node nodejs bun deno tsx lua osascript rscript': {
    ...UNKNOWN,
    options: { code: '-e -p -pe --eval --print eval', use: '-r --require --import' },
  },
  'perl ruby': (line) => ({
    operands: / -[a-z0]{0,4}i/.test(line) ? 'write' : 'read',
    options: { code: '-e -E', text: '-M -I -r' },
  }),
  [DATABASES]: { ...UNKNOWN, options: { code: '-c -e --command --execute --eval', text: '-p' } },
  sqlite3: { operands: 'code', first: 'read' },
  php: { ...UNKNOWN, options: { code: '-r' } },
};
