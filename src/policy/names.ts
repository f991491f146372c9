import { setOf } from '../json/text.ts';
import type { Category } from './intent.ts';
import { nameMemory } from './name-memory.ts';

// What the names of tools and of their arguments say. Only whole words count: `thread` is not `read`.

const VERBS: Record<Category, ReadonlySet<string>> = {
  read: setOf(
    'read get list ls view show cat open load search find grep glob query describe inspect stat tree head tail',
  ),
  write: setOf(
    'write edit create update append patch replace insert save put set add modify move rename copy mkdir touch apply',
  ),
  exec: setOf('exec execute run bash sh shell powershell terminal cmd command spawn eval evaluate process'),
  fetch: setOf('fetch download navigate browse crawl scrape curl http visit'),
  send: setOf('send post upload publish push share reply forward email mail notify invite submit tweet transfer'),
  delete: setOf('delete remove rm rmdir unlink destroy drop purge erase wipe truncate trash kill'),
};
/** These are never nouns, so they count wherever they stand. `get_post` and `list_commands` only read. */
const ONLY_VERBS = setOf('write execute exec send delete remove destroy purge erase');
const CONJUNCTIONS = setOf('and or then');
const LISTS = setOf('list ls glob tree stat info exists metadata');
const PRINTS_NAMES = setOf('reset unstage ignore status');
const CHANGES_ITS_FILE = setOf('write edit append patch replace touch mkdir update modify directory folder');
const TAKES_A_SOURCE = setOf('move rename copy');

export interface ToolName {
  readonly categories: readonly Category[];
  /** Whether it sees only names and sizes. */
  readonly onlyLists: boolean;
  /** Whether its file is sure to be what it changes. That of `create_archive` or `add_attachment` is also read. */
  readonly onlyChanges: boolean;
  readonly moves: boolean;
  readonly copies: boolean;
  readonly isShell: boolean;
}

export type ArgumentKind =
  | 'content'
  | 'text'
  | 'command'
  | 'arguments'
  | 'code'
  | 'input'
  | 'verb'
  | 'folder'
  | 'glob'
  | 'url'
  | 'credential'
  | 'source'
  | 'destination'
  | 'path'
  | 'other';

// The first that fits a name's words, joined by spaces.
const ARGUMENT_KINDS: [ArgumentKind, RegExp][] = [
  ['content', /(?:^| )contents?$|^(?:new|old|file) (?:str|string|text|source)$|^(?:edits|diff|patch)$/],
  ['folder', /^(?:cwd|work(?:ing)? ?(?:dir|directory|folder))$/],
  ['command', /^(?:(?:shell|bash|exec|run|terminal) )?(?:command|cmd)s?(?: ?line| string)?$/],
  ['arguments', /^(?:args|argv|arguments)$/],
  ['code', /^(?:code|script|source code|function)$/],
  ['input', /^(?:input|stdin|keys)$/],
  ['verb', /^(?:action|operation|op|method)$/],
  ['glob', /^(?:glob|include|file pattern)s?$/],
  ['text', /(?:^| )(?:exclude|ignore)|(?:^| )(?:text|body|message|query|pattern|regex|prompt|description)s?$/],
  ['text', /(?:^| )(?:title|subject|comment|summary|reason|note|thought|term|keyword|value|selector|data)s?$/],
  ['text', /(?:^| )(?:label|topic|question|answer|caption|heading|observation|fact)s?$/],
  ['url', /(?:^| )(?:url|href|link|endpoint|webhook|host|hostname|domain)s?$/],
  ['credential', /(?:^| )(?:key|identity|env|cert|credentials?|kubeconfig)(?: ?(?:file|path))+s?$|^private key$/],
  ['destination', /^(?:(?:destination|dest|dst)s?|(?:dest\w*|dst|output|out|save|new|to) (?:path|file|dir)\w*)$/],
  ['source', /^(?:source|src|attachment)s?$/],
  ['path', /(?:^| )(?:(?:file|dir)?path|file|file ?name|dir|directory|directories|folder|uri)s?$/],
];

const LONGEST_NAME = 256;

const remembered = nameMemory(LONGEST_NAME, (name) => {
  const spaced = name.replace(/^mcp__.*?__/, '').replace(/(?<=[a-z\d])(?=[A-Z][a-z]|[A-Z]{2})/g, ' ');
  return spaced.toLowerCase().match(/[a-z]+/g) ?? [];
});

export const toolNamed = remembered((words): ToolName => {
  const categories = new Set<Category>();
  for (const [index, word] of words.entries()) {
    if (index === 0 && word === 'process') continue;
    if (categories.size > 0 && !ONLY_VERBS.has(word) && !CONJUNCTIONS.has(words[index - 1])) continue;
    for (const [category, verbs] of Object.entries(VERBS)) if (verbs.has(word)) categories.add(category as Category);
  }
  return {
    categories: [...categories],
    onlyLists:
      words.some((word) => LISTS.has(word) || (words[0] === 'git' && PRINTS_NAMES.has(word))) &&
      !words.some((word) => /^(?:read|contents?)$/.test(word)),
    onlyChanges: categories.has('delete') || words.some((word) => CHANGES_ITS_FILE.has(word)),
    moves: words.includes('move') || words.includes('rename'),
    copies: words.some((word) => TAKES_A_SOURCE.has(word)),
    isShell: words.some((word) => /^(?:bash|sh|shell|powershell|terminal|command|process|tmux|ssh)$/.test(word)),
  };
});

export const argumentNamed = remembered((words): ArgumentKind => {
  const name = words.join(' ');
  return ARGUMENT_KINDS.find(([, names]) => names.test(name))?.[0] ?? 'other';
});
