// Families of programs. What each does with its arguments is in usages/.

export const SHELLS = 'sh bash zsh dash ksh ash fish csh tcsh mksh rbash';
export const INTERPRETERS = 'python pypy node nodejs bun deno tsx perl ruby php lua osascript rscript';
export const DOWNLOADERS = 'curl wget fetch aria2c http https xh lynx iwr irm invoke-webrequest invoke-restmethod';
export const DATABASES = 'psql mysql mariadb mongosh';
export const FINDERS = 'find fd fdfind';
export const SOCKETS = 'nc ncat netcat telnet socat ztcp';
/** What they are given, they print in some form. */
export const PASSES_ON =
  'echo printf cat tee head tail cut tr sed awk grep jq yq sort uniq nl tac paste rev fold base64 xxd od hexdump xargs';

const lists = new Map<string, Set<string>>();

/** `names` is one of the fixed lists in this folder, parted by white space. */
export function isAmong(name: string, names: string): boolean {
  const list = lists.get(names) ?? new Set(names.match(/\S+/g));
  lists.set(names, list);
  return list.has(name);
}
