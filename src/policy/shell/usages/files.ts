import { type Entry, type Role, SSH_OPTIONS, type Table, type Usage } from './usage.ts';

const EXCLUDES = '--exclude --exclude-dir --ignore --filter';

const copier = (operands: Role, options: Usage['options'], isRemote = false): Entry => {
  return (line) => ({
    operands,
    last: / (?:-t |--target-d|-dest|-newname)/i.test(line) ? operands : 'write',
    options,
    isRemote,
  });
};

const SEARCH_OPTIONS = `-e --regexp -A -B -C -m -t --type --type-not --type-add --context --after-context --before-context
  --max-count --max-depth --max-columns --max-filesize --sort --sortr --replace -pattern ${EXCLUDES}`;
const ONLY_LISTS = /(?<! -e) (?:-[a-dg-zA-Z]{0,8}[qlLc][a-zA-Z]{0,8}|-Quiet|--(?:quiet|count|files[a-z-]*))(?= |$)/;

const searcher: Entry = (line) => {
  const isRipgrep = line.startsWith('rg ');
  // To ripgrep, `-L` means following links.
  const operands = ONLY_LISTS.test(isRipgrep ? line.replaceAll('L', '') : line) ? 'list' : 'read';
  return {
    operands,
    first: / (?:-[a-zA-Z]{0,8}[ef]|--regexp|--files?|-[Pp]attern)(?=[ =]|$)/.test(line) ? undefined : 'text',
    options: {
      text: isRipgrep ? `${SEARCH_OPTIONS} -T -M -j -d --color` : SEARCH_OPTIONS,
      [operands]: '-f --file --include -g --glob --iglob -path',
    },
  };
};

/** Programs that list, read, copy, search and edit files. */
export const FILE_PROGRAMS: Table = {
  [`echo printf : true false export unset set alias unalias read declare local typeset readonly return exit sleep kill
    pkill pgrep pidof killall which whereis man help history basename dirname mktemp seq expr tr printenv ps case let hash
    write-host write-output logger say rename complete compgen getopts shift wait`]: { operands: 'text' },
  [`ls ll eza exa lsd inotifywait fswatch dir find tree stat df test [ realpath readlink cd pushd lsof md5sum md5 shasum sha1sum sha256sum
    sha512sum cksum getfacl lsattr xattr mdls fuser namei locate get-childitem gci test-path get-acl get-item set-location`]:
    {
      operands: 'list',
    },
  [`chmod chown chgrp chattr setfacl icacls ssh-add ssh-keygen ssh-copy-id direnv keytool mkdir code open xdg-open
    virtualenv venv uv:venv conda mamba dotenv-linter`]: { operands: 'use' },
  'fd fdfind': {
    operands: 'list',
    first: 'text',
    options: {
      text: '-e --extension -t --type -E --exclude -d --max-depth -S --size -j --changed-within --changed-before',
    },
  },
  // They print the lines of a list that they cannot use.
  'date file du wc': { operands: 'list', options: { read: '-f --file --files-from --files0-from' } },
  'source .': { operands: 'text', first: 'use' },
  [`cat tac nl head tail less more bat batcat strings xxd od hexdump base64 base32 basenc cut paste rev fold fmt pr column
    expand comm join sdiff uniq zcat gzip bzip2 xz zstd uuencode type get-content gc`]: { operands: 'read' },
  'diff cmp': (line) => ({
    operands: /^(?:diff -r?qr?|diff --brief|cmp(?: -s)?)(?: -x| [^-\s]\S*)+$/.test(line) ? 'list' : 'read',
    options: { text: '-x --exclude' },
  }),
  'sort iconv shuf': { operands: 'read', options: { write: '-o --output', read: '--files0-from', text: '-k -t' } },
  'vi vim nvim nano emacs ed ex sudoedit': { operands: 'edit' },
  'tee touch sponge dos2unix unix2dos rmdir mkfs mke2fs mkswap mkntfs newfs wipefs blkdiscard': {
    operands: 'write',
  },
  'set-content add-content out-file new-item clear-content': { operands: 'write', options: { text: '-value' } },
  'rm unlink srm trash rimraf del erase rd remove-item ri': { operands: 'delete', options: { text: '-exclude' } },
  'sfdisk fdisk gdisk cfdisk': (line) => ({
    operands: / -(?:[ldJsFV]|-list|-dump|-json|-verify)/.test(line) ? 'list' : 'write',
  }),
  badblocks: (line) => ({ operands: / -[a-z]{0,4}w/.test(line) ? 'write' : 'list' }),
  truncate: { operands: 'mirror', options: { text: '-s --size' } },
  shred: { operands: 'delete', options: { text: '-n -s' } },
  'cp ln install ditto copy xcopy copy-item': copier('read', {
    write: '-t --target-directory -destination',
    text: '-m',
  }),
  'mv move move-item rename-item': copier('move', { write: '-t --target-directory -destination -newname' }),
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
      ? {
          operands: / -[a-zA-Z]{0,8}O| --to-stdout/.test(line) ? 'read' : 'text',
          options: { read: '-f --file', write: '-C --directory' },
        }
      : {
          operands: 'read',
          options: { write: '-f --file', folder: '-C --directory', text: EXCLUDES, use: '-X --exclude-from' },
        },
  zip: { operands: 'read', first: 'write', ignoresAfter: ['-x', '--exclude'] },
  unzip: (line) => ({ operands: / -[pc] /.test(line) ? 'read' : 'text', first: 'read', options: { write: '-d' } }),
  'grep egrep fgrep zgrep rg ag ack findstr select-string sls git:grep': searcher,
  'sed gsed': (line) => ({
    operands: / (?:-[a-zA-Z]{0,4}i|--in-place)/.test(line) && !/w ?\/dev\//i.test(line) ? 'write' : 'read',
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
    options: { text: '--arg --argjson --indent -o -I --output-format', read: '--slurpfile --rawfile' },
    pairs: ['--arg', '--argjson', '--slurpfile', '--rawfile'],
  }),
};
