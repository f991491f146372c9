import { settleCopies } from '../copies.ts';
import { statsOf } from '../disk.ts';
import type { Access, Command } from '../intent.ts';
import { absolute, addPlace, addUrl, HAS_SCHEME } from '../places.ts';
import { type Invocation, isHeader } from './operands.ts';
import { isAmong } from './programs.ts';
import type { Role } from './usages/usage.ts';

export interface Surroundings {
  readonly cwd: string;
  /** Whether a `cd` came first, after which any word may be a file's name. */
  readonly hasMoved: boolean;
  /** The words whose wildcards the shell expands. */
  readonly patterns: ReadonlySet<string>;
}

const ACCESSES: Partial<Record<Role, Access[]>> = {
  read: ['read'],
  write: ['write'],
  delete: ['delete'],
  use: ['use'],
  list: ['list'],
  edit: ['read', 'write'],
  move: ['read', 'delete'],
  mirror: ['write', 'delete'],
  upload: ['read'],
};
const LOOKS_LIKE_A_PATH = /^(?:~|\.{0,2}\/|[a-z]:[\\/])[^\n]*$|^(?=.*[./\\_])\S+$/i;
/** `Rails.env` and `app.env` are as often a setting or a module. Those named after a stage or a secret are files. */
const DOTTED_NAME = /^(?!prod|stag|dev|local|secret|cred)\w[\w.[\]-]*\.env$/;
const FILE_AS_DATA = /^(?:[\w.[\]-]*=?@|[\w.[\]-]+=<|fileb?:\/\/(?!\/)|(?:g?open|file):(?!\/\/))([^;,]+)/i;
const SED_SUBSTITUTION = /\bs([/|#])(?:(?:\\.|(?!\1)[^\\\n]){0,512}\1){2}/g;
const SED_FILE = /(?:^|[;{\n\d$/]) ?([rw]) ([^\n]+)/gi;
const PUT = /^[ \t@-]{0,16}(?:m|re)?put(?: -\w+){0,4} +["']?([^\s"']+)/gm;
const ALL_HIDDEN = /(?<=^|\/)\.(?:\[[!^]\.\]|[.?]\?)?\*$/;
const REMOTE = /^(?:[\w.-]+@)?([\w.-]{2,}):(?!\/\/)(.*)/s;

/** Adds the files and URLs that a command's operands name. */
export function addTargets(command: Command, { usage, operands }: Invocation, around: Surroundings): void {
  let { cwd } = around;
  const add = (value: string, access: Access, isPattern: boolean) => {
    // To delete all that is in a folder is to delete the folder.
    addPlace(command, access === 'delete' ? value.replace(/(^|\/)\*$/, '$1./') : value, access, cwd, isPattern);
  };

  // `cp -r app/.[!.]* app/* new` takes no more than `cp -r app/. new`. In a home folder, the hidden files are the aim.
  const takesFolders =
    isAmong(command.program, 'cp mv tar zip') &&
    operands.some(({ value }) => value === '*' || value.endsWith('/*')) &&
    !operands.some(({ value }) => isHome(absolute(value.replace(ALL_HIDDEN, '.'), cwd)));

  for (const operand of operands) {
    const { role, option } = operand;
    let { value } = operand;
    const isPattern =
      (around.patterns.has(value) && !(takesFolders && ALL_HIDDEN.test(value))) ||
      /^(?:--include|-g|--i?glob)$/.test(option ?? '');
    const file = role === 'data' || usage.guesses ? FILE_AS_DATA.exec(value)?.[1] : undefined;
    if ((role === 'data' && !isHeader(option)) || role === 'upload') command.behaviours.add('upload');
    if (role === 'folder') cwd = absolute(value, cwd);
    else if (role === 'url') addAddress(command, value, cwd);
    else if (role === 'sed')
      for (const [, verb, name] of value.replace(SED_SUBSTITUTION, ';').matchAll(SED_FILE))
        add(name, /r/i.test(verb) ? 'read' : 'write', false);
    else if (file && role !== 'text' && role !== 'code') add(file, role === 'use' ? 'use' : 'read', false);
    else if (ACCESSES[role] && (!usage.guesses || mayBeAFile(value, cwd, around.hasMoved))) {
      if (value.startsWith('!') || value.startsWith(':!') || value.startsWith(':(exclude')) continue;
      const remote = usage.isRemote || command.program === 'git' ? REMOTE.exec(value) : null;
      if (remote && (usage.isRemote || value.includes('@'))) addUrl(command, `ssh://${remote[1]}`);
      if ((role === usage.last || role === 'write') && (remote || HAS_SCHEME.test(value)))
        command.behaviours.add('upload');
      // In git, what comes before a colon is a revision.
      if (command.program === 'git' && !HAS_SCHEME.test(value)) value = value.slice(value.lastIndexOf(':') + 1);
      else if (remote) value = remote[2] || '.';
      for (const access of ACCESSES[role])
        add(value, access, isPattern || (command.program === 'git' && value.includes('*')));
    }
  }
  const written = operands.findLast(({ role }) => role === 'write')?.value;
  if (usage.last && !usage.isRemote && written !== undefined) settleCopies(command, written, cwd);
}

/** Adds the files that a list of commands for `sftp` or `ftp` sends. */
export function addPuts(command: Command, batch: string, cwd: string): void {
  for (const [, file] of batch.matchAll(PUT)) {
    addPlace(command, file, 'read', cwd, file.includes('*'));
    command.behaviours.add('upload');
  }
}

const isHome = (path: string) => path === absolute('~', '/') || /^\/(?:root|(?:home|Users)\/[^/]+)$/.test(path);

function mayBeAFile(word: string, cwd: string, hasMoved: boolean): boolean {
  if (DOTTED_NAME.test(word)) return statsOf(absolute(word, cwd)) !== undefined;
  return hasMoved || LOOKS_LIKE_A_PATH.test(word);
}

function addAddress(command: Command, value: string, cwd: string): void {
  if (/^file:/i.test(value)) addPlace(command, value, 'read', cwd);
  else if (!/^\d{1,5}$/.test(value)) addUrl(command, value);
  else {
    // A port, as in `nc host 80`.
    const host = command.urls.pop()?.host;
    if (host) addUrl(command, `tcp://${host}:${value}`);
  }
}
