import type { Access } from '../intent.ts';

// What programs do with their arguments. One that is not here is taken to read whatever looks like a path.

export type Role =
  | Access
  /** Read and written. */
  | 'edit'
  /** Read and deleted. */
  | 'move'
  /** Written, and emptied of what it held. */
  | 'mirror'
  | 'text'
  | 'url'
  /** Sent as it is, or from a file as `@file`. */
  | 'data'
  /** A file that is sent. */
  | 'upload'
  /** Where later paths start. */
  | 'folder'
  /** Shell text. */
  | 'script'
  /** Text in another language. */
  | 'code'
  /** A program for sed, whose `r` and `w` name files. */
  | 'sed';

export interface Usage {
  readonly operands: Role;
  readonly first?: Role;
  readonly last?: Role;
  /** The options that take a value, by its role. */
  readonly options?: Partial<Record<Role, string>>;
  /** The option after which all operands are text. */
  readonly ignoresAfter?: string;
  /** How many operands come before another command, if it launches one. */
  readonly launchesAfter?: number;
  /** Whether that command's words are joined and read as shell text. */
  readonly joins?: boolean;
  /** Whether it has a purpose of its own in launching it, so that allowing this program allows the payload. */
  readonly carries?: boolean;
  /** Whether an operand may be `host:path`. */
  readonly isRemote?: boolean;
  /** Whether what its options and operands are has to be guessed from their looks. */
  readonly guesses?: boolean;
}

type Entry = Usage | ((line: string) => Usage);

export const UNKNOWN: Usage = { operands: 'read', options: { use: '-i -e -k -K', text: '-m' }, guesses: true };

export const SHELLS = 'sh bash zsh dash ksh ash fish csh tcsh mksh rbash';
export const INTERPRETERS = 'python pypy node nodejs bun deno tsx perl ruby php lua osascript rscript';
export const DOWNLOADERS = 'curl wget fetch aria2c http https xh lynx iwr irm invoke-webrequest invoke-restmethod';
export const SOCKETS = 'nc ncat netcat telnet socat';

const EXCLUDES = '--exclude --exclude-dir --ignore --filter';
const SSH_OPTIONS = { use: '-i -F', text: '-o -p -P -l -L -R -D -J -b -c -m -S -W -E' };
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

const copier = (operands: Role, options: Usage['options'], isRemote = false): Entry => {
  return (line) => ({
    operands,
    last: / (?:-t |--target-d|-dest)/i.test(line) ? operands : 'write',
    options,
    isRemote,
  });
};

const searcher: Entry = (line) => ({
  operands: / (?:-[a-zA-Z]{0,8}[qlLc][a-zA-Z]{0,8}|--(?:quiet|count|files[a-z-]*))(?= |$)/.test(line) ? 'list' : 'read',
  first: / (?:-[a-zA-Z]{0,8}[ef]|--regexp|--files?|-[Pp]attern)(?=[ =]|$)/.test(line) ? undefined : 'text',
  options: {
    text: `-e --regexp -A -B -C -m -t --type -pattern ${EXCLUDES}`,
    read: '-f --file --include -g --glob --iglob -path',
  },
});

/** By names, parted by white space. `git:show` is a subcommand. */
const PROGRAMS: Record<string, Entry> = {
  [`echo printf : true false export unset set alias unalias read declare local typeset readonly return exit sleep kill
    pkill pgrep killall which whereis man help history basename dirname seq expr tr printenv ps case let hash
    write-host write-output logger say rename complete compgen getopts shift wait`]: { operands: 'text' },
  [`ls ll dir tree stat df test [ realpath readlink cd pushd lsof md5sum md5 shasum sha1sum sha256sum
    sha512sum cksum getfacl lsattr namei locate fd get-childitem gci test-path get-item set-location`]: {
    operands: 'list',
  },
  [`chmod chown chgrp chattr setfacl icacls ssh-add ssh-keygen ssh-copy-id direnv keytool mkdir code open xdg-open
    virtualenv venv dotenv-linter`]: { operands: 'use' },
  // They print the lines of a list that they cannot use.
  'date file du wc': { operands: 'list', options: { read: '-f --file --files-from --files0-from' } },
  'source .': { operands: 'text', first: 'use' },
  [`cat tac nl head tail less more bat batcat strings xxd od hexdump base64 base32 basenc cut paste rev fold fmt pr column
    expand comm join diff sdiff cmp uniq zcat gzip bzip2 xz zstd uuencode type get-content gc`]: { operands: 'read' },
  'sort iconv shuf': { operands: 'read', options: { write: '-o --output', text: '-k -t' } },
  'vi vim nvim nano emacs ed ex sudoedit': { operands: 'edit' },
  'tee touch sponge rmdir truncate mkfs mke2fs mkswap mkntfs newfs wipefs blkdiscard': { operands: 'write' },
  'set-content add-content out-file new-item clear-content': { operands: 'write', options: { text: '-value' } },
  'rm unlink srm trash rimraf del erase rd remove-item ri': { operands: 'delete', options: { text: '-exclude' } },
  shred: { operands: 'delete', options: { text: '-n -s' } },
  'cp ln install ditto copy xcopy copy-item': copier('read', {
    write: '-t --target-directory -destination',
    text: '-m',
  }),
  'mv move move-item': copier('move', { write: '-t --target-directory -destination' }),
  'scp docker:cp podman:cp kubectl:cp': copier('read', SSH_OPTIONS, true),
  rsync: (line) => ({
    operands: 'read',
    // Only a source that ends in a slash is mirrored onto the destination itself.
    last: line.includes(' --del') && /\/\.? [^-]/.test(line) ? 'mirror' : 'write',
    options: { text: `-e --rsh -f ${EXCLUDES}`, use: '--exclude-from --password-file' },
    isRemote: true,
  }),
  dd: { operands: 'text', options: { read: 'if', write: 'of' } },
  'tar bsdtar': (line) =>
    /^\S+ -?[a-zA-Z]*[xt]| (?:-[a-zA-Z]*x|--extract|--list)/.test(line)
      ? { operands: 'text', options: { read: '-f --file', write: '-C --directory' } }
      : {
          operands: 'read',
          options: { write: '-f --file', folder: '-C --directory', text: EXCLUDES, use: '-X --exclude-from' },
        },
  zip: { operands: 'read', first: 'write', ignoresAfter: '-x' },
  unzip: { operands: 'text', first: 'read', options: { write: '-d' } },
  'grep egrep fgrep zgrep rg ag ack findstr select-string sls git:grep': searcher,
  'sed gsed': (line) => ({
    operands: / (?:-[a-zA-Z]{0,4}i|--in-place)/.test(line) && !line.includes('/dev/') ? 'write' : 'read',
    first: / (?:-[a-zA-Z]{0,4}[ef]|--expression|--file)\b/.test(line) ? undefined : 'sed',
    options: { sed: '-e --expression', read: '-f --file' },
  }),
  'awk gawk mawk': (line) => ({
    operands: line.includes(' -i inplace') ? 'write' : 'read',
    first: line.includes(' -f') ? undefined : 'code',
    options: { text: '-F -v -i', use: '-f' },
  }),
  'jq yq': (line) => ({
    operands: /^yq.* (?:-i|--inplace)\b/.test(line) ? 'write' : 'read',
    first: 'text',
    options: { text: '--arg --argjson --indent' },
  }),
  openssl: (line) => ({
    operands: 'text',
    options: {
      [/^\S+ (?:x509|req|verify|dgst)| -(?:pubout|noout)/.test(line) && !line.includes('-text') ? 'use' : 'read']:
        '-in',
      write: '-out -keyout',
      url: '-connect',
    },
  }),

  git: { operands: 'list', options: { text: '-m --message -c --grep -S -G', read: '-F --file' } },
  'git:show git:cat-file git:blame git:annotate git:archive git:hash-object git:diff git:log git:add': (line) => {
    const shows = !line.startsWith('git log') || / (?:-[pu]|-L\S*|--patch)(?= |$)/.test(line);
    const summarises = / --(?:stat|name-only|name-status|quiet)\b/.test(line) && !/ -p\b/.test(line);
    return {
      operands: shows && !summarises ? 'read' : 'list',
      options: { text: '--grep -S -G', write: '-o --output' },
    };
  },
  'git:commit': { operands: 'read', options: { text: '-m --message -C -c --author --trailer', read: '-F --file' } },
  'git:restore': { operands: 'write', options: { text: '-s --source' } },
  'docker podman docker-compose kubectl helm terraform tofu mvn mvnw gradle gradlew': { ...UNKNOWN, operands: 'use' },
  'sluice:check vercel:env': { operands: 'use' },
  'sluice:generate sluice:report': { operands: 'text', options: { write: '-o --output' } },

  curl: {
    operands: 'url',
    options: {
      data: '-d --data --data-binary --data-raw --data-ascii --data-urlencode --json -F --form -H --header',
      upload: '-T --upload-file',
      write: '-o --output -c --cookie-jar -D --dump-header',
      // What it cannot parse in this file, it prints.
      read: '-K --config',
      use: '-E --cert --key --cacert --netrc-file -b --cookie --unix-socket',
      url: '--url -x --proxy',
      text: `-X --request -u --user -A --user-agent -e --referer -m --max-time -w --write-out -r --retry
        --connect-timeout --resolve --retry-delay --limit-rate -C`,
    },
  },
  wget: {
    operands: 'url',
    options: {
      data: '--post-data --body-data',
      upload: '--post-file --body-file',
      read: '-i --input-file',
      write: '-O --output-document -o -P --directory-prefix',
      text: '--header -U --user-agent -t -T --method',
    },
  },
  'iwr irm invoke-webrequest invoke-restmethod': {
    operands: 'url',
    options: { url: '-uri', data: '-body', upload: '-infile', write: '-outfile', text: '-method -headers' },
  },
  'http https xh': (line) => ({
    operands: 'data',
    first: /^\S+(?: -\S+)* [A-Z]+ /.test(line) ? undefined : 'url',
    options: { text: '-a --auth', write: '-o --output', url: 'GET POST PUT PATCH DELETE HEAD' },
  }),
  'nc ncat netcat telnet': { operands: 'url', options: { text: '-e -c -w -p -s -q -i -x --exec --sh-exec' } },
  'dig nslookup host ping whois ftp aria2c lynx': { operands: 'url', options: { text: '-c -t -W' } },
  sftp: { operands: 'url', options: SSH_OPTIONS },

  'sudo doas pkexec': wrapper('-u -g -h -p -C -U -r -t --user --group', { options: { folder: '-D --chdir' } }),
  env: wrapper('-u --unset', { options: { script: '-S --split-string', folder: '-C --chdir' } }),
  'command builtin nohup setsid busybox toybox unbuffer caffeinate cross-env noglob wsl': wrapper(),
  'exec nice ionice stdbuf time strace ltrace': wrapper('-a -n -c -o -e -i -u'),
  'timeout chroot taskset flock': wrapper('-s -k -w --signal', { launchesAfter: 1, options: { script: '-c' } }),
  'xargs parallel': wrapper('-I -n -P -L -d -s -E -j -J', { options: { read: '-a --arg-file' } }),
  'eval iex invoke-expression': wrapper('', { joins: true }),
  watch: wrapper('-n --interval', { joins: true }),
  'su runuser script': { operands: 'text', options: { script: '-c --command' } },
  trap: { operands: 'text', first: 'script' },
  'tmux:new tmux:new-session tmux:new-window tmux:send-keys': wrapper('-t -s -n -c', { joins: true, carries: true }),
  ssh: { operands: 'url', options: SSH_OPTIONS, launchesAfter: 1, joins: true, carries: true },
  'npx bunx pnpx uvx npm:exec npm:x pnpm:exec pnpm:dlx yarn:dlx yarn:exec bun:x uv:run poetry:run pipenv:run bundle:exec':
    wrapper('-p --package --from --with --python', {
      carries: true,
      options: { script: '-c --call', use: '--env-file' },
    }),
  'dotenv env-cmd dotenvx:run': wrapper('-v -c', { carries: true, options: { use: '-e -f --file --env-file' } }),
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
  'psql mysql mariadb': { ...UNKNOWN, options: { code: '-c -e --command --execute', text: '-p' } },
  sops: (line) => ({ ...UNKNOWN, operands: / (?:-i|--in-place) /.test(line) ? 'write' : 'read' }),
  sqlite3: { operands: 'code', first: 'read' },
  php: { ...UNKNOWN, options: { code: '-r' } },
};

let byName: Map<string, Entry> | undefined;

export function entryFor(name: string): Entry | undefined {
  if (!byName) {
    byName = new Map();
    for (const [names, entry] of Object.entries(PROGRAMS))
      for (const each of names.split(/\s+/)) byName.set(each, entry);
  }
  return byName.get(name);
}

const lists = new Map<string, Set<string>>();

/** `names` is one of the fixed lists in this folder, parted by white space. */
export function isAmong(name: string, names: string): boolean {
  const list = lists.get(names) ?? new Set(names.match(/\S+/g));
  lists.set(names, list);
  return list.has(name);
}
