import { posix } from 'node:path';
import { type JsonDocument, type JsonNode, ROOT } from '../json/document.ts';
import { type Strings, stringsIn } from './arguments.ts';
import { settleCopies } from './copies.ts';
import { statsOf } from './disk.ts';
import { expandBraces } from './globs/braces.ts';
import { type Access, type Category, emptyStep, type Intent, type Step } from './intent.ts';
import { type ArgumentKind, type ToolName, toolNamed } from './names.ts';
import { absolute, addPlace, addUrl, HAS_SCHEME } from './places.ts';
import { isCredentialStore, isEnvFile } from './profiles.ts';
import { Shell } from './shell/shell.ts';

export interface Call {
  readonly tool?: string;
  readonly document?: JsonDocument;
  readonly arguments?: JsonNode;
  readonly cwd?: string;
  readonly served?: readonly string[];
  readonly annotations?: Readonly<Record<string, unknown>>;
}

const LOOKS_LIKE_A_PLACE =
  /^(?:[~.]{0,2}[\\/]|\.\w[\w.-]*(?:[\\/]|$)|[a-z]:[\\/]|file:|(?:https?|wss?|ftp):\/\/)[^\n]*$/i;
const IS_ROOTED = /^(?:~?[\\/]|~$|[a-z][\w+.-]*:[\\/])/i;
const COPIES_A_FILE = /(?:^|__)(?:move|rename|copy)_?file$/i;
const NO_LINES = /^(?:files_with_matches|count)$/;
const LONGEST_GUESS = 4096;
const CHANGES: Category[] = ['write', 'delete', 'exec', 'send'];

export function describeRequest(url: string, method = 'GET'): Intent {
  const own = emptyStep();
  addUrl(own, url);
  if (/^(?:POST|PUT|PATCH)$/.test(method)) own.behaviours.add('upload');
  return { categories: new Set(['fetch']), own, commands: [], paths: [], urls: own.urls };
}

export function describe(call: Call): Intent {
  const { document, arguments: root } = call;
  const name = toolNamed(call.tool ?? '');
  const categories = new Set(name.categories);
  const own = emptyStep();
  let commands: Intent['commands'] = [];
  if (document && root !== undefined) {
    const strings = stringsIn(document, root);
    const texts = (kind: ArgumentKind) => strings[kind]?.map((node) => document.string(node) ?? '') ?? [];
    const cwd = texts('folder').reduce(
      (base, folder) => absolute(folder, base),
      absolute(call.cwd ?? process.cwd(), '/'),
    );
    commands = commandsIn(document, strings, name, cwd);
    // An editor's `command`, or an `action`, says what is done to the file. It adds to what the name says.
    for (const verb of [...texts('verb'), ...(strings.path ? texts('command') : [])])
      if (/^\w+$/.test(verb)) for (const category of toolNamed(verb).categories) categories.add(category);
    if (strings.command) categories.add('exec');
    if (categories.size === 0 && strings.path) categories.add(strings.content ? 'write' : 'read');
    const accesses = accessesOf(name, categories, Boolean(strings.content), call.annotations);
    addPlaces(own, document, strings, accesses, name, cwd, call.served ?? []);
    // Whether a pattern is found spells a key out in time, so this goes only for a project's environment files.
    if (call.tool === 'Grep' && showsNoLines(document, root))
      for (const [index, use] of own.paths.entries())
        if (isEnvFile(use.path) && !isCredentialStore(posix.dirname(use.path)))
          own.paths[index] = { ...use, access: 'list' };
    // A longer name, a further argument or a colon may tell of another machine.
    if (name.copies && COPIES_A_FILE.test(call.tool ?? '') && document.keys(root).length === 2) {
      const copies = texts('destination');
      if (copies.length === 1 && !copies[0].includes(':', 2)) settleCopies(own, copies[0], cwd);
    }

    if (own.urls.some(({ url }) => /^(?:http|ws|ftp)/.test(url))) {
      if (own.paths.length === 0) categories.delete('read');
      if (!CHANGES.some((category) => categories.has(category))) categories.add('fetch');
    }
  }
  if (categories.has('send')) own.behaviours.add('upload');
  for (const category of hinted(categories, call.annotations)) categories.add(category);
  if (commands.length === 0) return { categories, own, commands, paths: own.paths, urls: own.urls };
  const steps = [own, ...commands];
  return {
    categories,
    own,
    commands,
    paths: steps.flatMap(({ paths }) => paths),
    urls: steps.flatMap(({ urls }) => urls),
  };
}

/** Only Claude Code's own `Grep`, which its hook's event names without a server, is known to show none by default. */
function showsNoLines(document: JsonDocument, args: JsonNode): boolean {
  const mode = document.member(args, 'output_mode');
  if (mode !== undefined) return NO_LINES.test(document.string(mode) ?? '');
  return document.member(ROOT, 'tool_input') === args && document.string(document.member(ROOT, 'tool_name')) === 'Grep';
}

/** A server's word is taken only where it admits to more than the name does. */
function hinted(categories: ReadonlySet<Category>, annotations: Call['annotations']): Category[] {
  if (!annotations || CHANGES.some((category) => categories.has(category))) return [];
  if (annotations.destructiveHint === true && annotations.readOnlyHint !== true) return ['write', 'delete'];
  return annotations.readOnlyHint === false ? ['write'] : [];
}

function commandsIn(document: JsonDocument, strings: Strings, name: ToolName, cwd: string): Intent['commands'] {
  const runs = name.categories.includes('exec');
  if (!strings.command && !runs) return [];
  const textsOf = (nodes: JsonNode[] = []) =>
    nodes.flatMap((node) => document.strings(node)).map((node) => document.string(node) ?? '');
  const quoted = (words: string[]) => words.map((word) => ` '${word.replaceAll("'", "'\\''")}'`).join('');
  const args = textsOf(strings.arguments);
  const tail = args.length === 1 ? ` ${args[0]}` : quoted(args);
  const lines = (strings.command ?? []).map((node) => (document.string(node) ?? quoted(textsOf([node]))) + tail);
  if (!strings.command) lines.push(tail, ...(name.isShell ? textsOf(strings.input) : []));

  const shell = new Shell(cwd);
  for (const line of lines) shell.read(line.trim());
  const language = textsOf(strings.other?.filter((node) => /^lang/i.test(document.keyOf(node) ?? '')))[0];
  // With no word on its language, code is read both ways.
  for (const code of runs ? textsOf(strings.code) : []) {
    const isShell = language === undefined ? name.isShell : /sh(?:ell)?$/i.test(language);
    if (isShell || language === undefined) shell.read(code, !isShell);
    if (!isShell) shell.readCode(code);
  }
  return shell.commands;
}

function accessesOf(
  name: ToolName,
  categories: ReadonlySet<Category>,
  hasContent: boolean,
  annotations: Call['annotations'],
): Access[] {
  const accesses: Access[] = (['write', 'delete'] as const).filter((category) => categories.has(category));
  if (accesses.length === 0 || !(name.onlyChanges || hasContent) || categories.has('read') || categories.has('send'))
    accesses.push(name.onlyLists ? 'list' : 'read');
  return categories.has('fetch') || hinted(categories, annotations).length > 0 ? [...accesses, 'write'] : accesses;
}

function addPlaces(
  step: Step,
  document: JsonDocument,
  strings: Strings,
  accesses: Access[],
  name: ToolName,
  cwd: string,
  served: readonly string[],
) {
  const taken: Access[] = name.moves ? ['read', 'delete'] : ['read'];
  const add = (kind: ArgumentKind, uses: Access[], isGuess = false) => {
    for (const node of strings[kind] ?? []) {
      if (isGuess && document.textEnd(node) - document.textStart(node) > LONGEST_GUESS) continue;
      const text = document.string(node) ?? '';
      if (isGuess && !LOOKS_LIKE_A_PLACE.test(text)) continue;
      for (const place of placesOf(text, cwd, served, Boolean(strings.folder)))
        for (const access of HAS_SCHEME.test(text) ? uses.slice(0, 1) : uses)
          addPlace(step, place, access, cwd, text.includes('*'));
    }
  };
  add('path', name.copies ? [...taken, ...(strings.destination ? [] : accesses)] : accesses);
  add('source', taken, !name.copies && !strings.destination);
  add('destination', ['write'], !name.copies && !strings.source && !strings.path);
  add('credential', name.categories.includes('read') ? accesses : ['use']);
  add('other', name.copies ? [...taken, 'write'] : accesses, true);
  add('input', ['read'], true);
  if (!strings.command) add('arguments', accesses, true);

  for (const node of strings.url ?? []) {
    const text = document.string(node) ?? '';
    if (/^\s*(?:file:|[~.]{0,2}\/(?!\/))/i.test(text)) addPlace(step, text, 'read', cwd);
    else addUrl(step, text);
  }
  const folder = step.paths[0]?.path ?? cwd;
  for (const node of accesses.includes('read') ? (strings.glob ?? []) : [])
    for (const glob of expandBraces(document.string(node) ?? ''))
      if (/^(?!!).*[.*_]/.test(glob)) addPlace(step, glob, 'read', folder, true);
}

/**
 * A file server takes the first of its folders from which a relative path stays within them. Another kind of server may
 * start at the working folder all the same, if the call names that, it is among them, or it has such a file.
 */
function placesOf(path: string, cwd: string, served: readonly string[], namesFolder: boolean): string[] {
  if (served.length === 0 || IS_ROOTED.test(path)) return [path];
  const places = (path.includes('..') ? served : served.slice(0, 1)).map((folder) => `${folder}/${path}`);
  const mayBeAsWritten =
    namesFolder ||
    /^[~$%]/.test(path) ||
    served.some((folder) => cwd.startsWith(`${folder}/`)) ||
    statsOf(absolute(path, cwd));
  return mayBeAsWritten ? [...places, path] : places;
}
