import type { Access, Behaviour } from '../intent.ts';

// Reads a one-liner in Python, JavaScript, Perl, Ruby, PHP or PowerShell just far enough to see which strings go to which
// functions. A string that is only printed, compared or written into a file counts for nothing.

export interface CodeEffects {
  readonly places: { value: string; access: Access }[];
  /** Text that it hands to a shell. */
  readonly scripts: string[];
  readonly behaviours: Behaviour[];
  /** Whether it evaluates its standard input. */
  readonly runsInput: boolean;
}

interface Frame {
  readonly name: string;
  /** The strings of each argument. */
  readonly args: string[][];
}

const TOKEN =
  /"""[\s\S]*?(?:"""|$)|'''[\s\S]*?(?:'''|$)|(["'`])(?:\\.|(?!\1)[^\\\n]){0,4096}\1?|[$\w]+(?: ?=(?![=~>]))?|[(),;+\n]/g;
/** Most often text that is being written into a source file. */
const LONG_STRING = /("""|'''|`)[\s\S]*?(?:\1|$)/g;
const READS =
  /^(?:f?open|read(?:file|lines|all\w+|textfile)?|createreadstream|file(?:_get_contents)?|binread|slurp|load_file|(?:pg_)?read_(?:file|csv)|connect|require|uploadfile)$/;
const COPIES = /^(?:copy(?:file|tree|2)?|cp|move|rename)$/;
const WRITES = /^(?:(?:write|append)(?:file|all\w+|textfile)|createwritestream|file_put_contents)$/;
const DELETES = /^(?:rm(?:tree|dir|_rf|_r)?|remove|unlink)$/;
const OF_A_LIST = /(?<!\b(?:os|fse?|deno|fileutils)|\))\.remove$/i;
const RUNS =
  /^(?:system|popen|exec(?:file|[lv]p?)?|spawn|run|call|check_(?:output|call)|getoutput|shell_exec|passthru)$/;
const METHODS: Record<string, Access> = {
  read_text: 'read',
  read_bytes: 'read',
  write_text: 'write',
  write_bytes: 'write',
};
const FETCHES = /^(?:urlopen|urlretrieve|request|fetch|get|post|put|download\w+|upload\w+)$/;
const BUILDS_A_PATH = /^(?:|join|resolve|path|expanduser|expandvars|expand_path|abspath|realpath|str|getenv|get)$/;
const HOME = /^(?:home|homedir|userprofile)$/i;
const HAS_WEB_SCHEME = /^https?:/i;
const UNKNOWN_START = '$_';
const MOST_STRINGS = 64;

const EVALUATES = String.raw`(?<![.\w])(?:exec|eval|iex|invoke-expression|scriptblock\]::create)\b[^;\n]{0,200}?`;
const RUNS_A_DOWNLOAD = new RegExp(
  String.raw`${EVALUATES}(?:urlopen|requests\.get|fetch\(|downloadstring|\biwr\b|\birm\b|invoke-(?:web|rest)|\(["']https?:)|fetch\([^;\n]{0,300}\.then\((?:eval\)|\(?\w+\)? ?=> ?(?:eval|(?:new )?Function)\()|downloadstring[^;\n]{0,300}\| ?(?:iex|invoke-expression)`,
  'i',
);
const DECODES = /b64decode|atob\(|base64_decode|decode_?base64|decode64|frombase64string|fromhex|["']base64["']/i;
const RUNS_DECODED = new RegExp(`${EVALUATES}(?:${DECODES.source})`, 'i');
/** A variable, with what it is given. */
const ASSIGNMENT = /(?<![\w.])(\w{1,32}) ?= ?([^;\n=][^;\n]{0,200})/g;
const EVALUATED_NAME = /(?<=(?<![.\w])(?:exec|eval)\((?:compile\()?)\w+/g;
const RUNS_INPUT = new RegExp(String.raw`${EVALUATES}(?:stdin|readFileSync\(0)`, 'i');
const CONNECTS =
  /\bsocket(?: ?\(|["']|::inet)|create_connection|fsockopen|tcpsocket|tcpclient|\bnet["']?\)?\.(?:connect|socket|createconnection)|\/inet\/tcp\//i;
const GIVES_A_SHELL =
  /dup2|pty\.spawn|(?<!(?:executable|shell) ?[=:] ?)["'](?:\/bin\/)?(?:ba|z)?sh(?: -i\b| <&|["'](?!, ?["'](?:\w|\.\/|-c)))|cmd\.exe|\biex\b|invoke-expression|\|& ?getline|io\.popen\(\w|open\(STDIN|fdopen|`#\{\w+\}`|(?:getoutput|popen|system|exec(?:sync)?|check_output|run)\(\$?\w+\.(?:recv|gets|tostring)|\.on\(.data., ?\(?(\w{1,32})\)? ?=>[^;\n]{0,64}exec(?:sync)?\(\1\b/i;
const SENDS = /\b(?:post|put|urlopen|fetch|request)\(/;
const LOCAL_URL = /https?:\/\/(?:localhost|127\.0\.0\.1)[:/"']/;
const OTHER_URL = /https?:\/\/(?!(?:localhost|127\.0\.0\.1)(?::[\d{$][\w{}]*)?[/"'])/;
const WHOLE_ENVIRONMENT =
  /(?:dict|str|repr|dumps|stringify|data ?=|json ?=)[ (]{0,2}(?:os\.environ|process\.env)(?![.[\w])|\bENV\.to_h/;
const APPLESCRIPT_SHELL = /^\s{0,16}do shell script "([^"]{1,4096})"/gm;
const OPENS_A_VARIABLE = /\b(?:open|readFile(?:Sync)?)\((\w{1,32})(?:\)|, ?(?!["'][wax]))/g;
const LOOP = /\bfor \(?(?:const |let )?(\w{1,32}) (?:in|of) (?:[[(]|glob\.glob\()([^\])\n]{1,512})/g;
const AWK_INPUT = /\bgetline[\w $]{0,32}< ?"([^"]{1,4096})"/g;

export const decodes = (code: string) => DECODES.test(code);

export function effectsOf(code: string): CodeEffects {
  const bare = code.replace(LONG_STRING, '');
  const effects: CodeEffects = {
    places: [...[...bare.matchAll(AWK_INPUT)].map(([, value]) => value), ...readInLoops(bare)].map((value) => ({
      value,
      access: 'read',
    })),
    scripts: [...bare.matchAll(APPLESCRIPT_SHELL)].map(([, script]) => script),
    behaviours: behavioursOf(bare, code),
    runsInput: RUNS_INPUT.test(bare),
  };
  const variables = new Map<string, string[]>();
  const frames: Frame[] = [{ name: '', args: [[]] }];
  let [name, assigned, followsPlus] = ['', '', false];
  const current = () => frames[frames.length - 1].args.at(-1) ?? [];
  const keep = (strings: string[]) => current().push(...strings.slice(0, MOST_STRINGS - current().length));

  for (const { 0: token, index } of code.matchAll(TOKEN)) {
    if (token === '(') {
      const before = code.slice(Math.max(0, index - 32), index);
      if (OF_A_LIST.test(before)) name = '';
      if (before.endsWith(').open') && /^\((?:\)|.r)/.test(code.slice(index, index + 3))) name = 'read_text';
      if (Object.hasOwn(METHODS, name)) effects.places.push({ value: current().join('/'), access: METHODS[name] });
      frames.push({ name, args: [[]] });
    } else if (token === ')') {
      const frame = frames.length > 1 ? frames.pop() : undefined;
      if (frame) apply(frame, effects);
      if (frame && BUILDS_A_PATH.test(frame.name)) keep(frame.args.flat());
    } else if (token === ',') frames[frames.length - 1].args.push([]);
    else if (token === ';' || token === '\n') {
      if (frames.length > 1) continue;
      // Perl's functions need no brackets.
      apply(frames[0], effects);
      if (assigned) variables.set(assigned, current());
      [frames[0], assigned] = [{ name: '', args: [[]] }, ''];
    } else if (/^["'`]/.test(token)) {
      const text = token.replace(/^["'`]{1,3}|["'`]{1,3}$/g, '');
      keep([HOME.test(text) ? '~' : (followsPlus ? (current().pop() ?? UNKNOWN_START) : '') + text]);
    } else if (token.endsWith('=')) assigned = frames.length === 1 ? token.slice(0, -1).trim() : assigned;
    else if (frames.length === 1 && /^(?:open|system|exec)$/.test(token) && !assigned)
      frames[0] = { name: token, args: [[]] };
    else
      keep(
        HOME.test(token) && (code[index - 1] === '.' || !variables.has(token)) ? ['~'] : (variables.get(token) ?? []),
      );
    followsPlus = token === '+';
    name = /^\w+$/.test(token) ? token.toLowerCase().replace(/sync$/, '') : '';
  }
  apply(frames[0], effects);
  return effects;
}

/** The strings that a loop goes through, where its variable is opened. */
function readInLoops(code: string): string[] {
  const opened = new Set([...code.matchAll(OPENS_A_VARIABLE)].map(([, name]) => name));
  if (opened.size === 0) return [];
  return [...code.matchAll(LOOP)].flatMap(([, name, items]) =>
    opened.has(name) ? (items.match(/(?<=["'])[^"',\s]+(?=["'])/g) ?? []) : [],
  );
}

function apply({ name, args }: Frame, { places, scripts }: CodeEffects): void {
  const [first, second] = args.filter(({ length }) => length > 0).map((strings) => strings.join('/'));
  if (first === undefined) return;
  const add = (value: string | undefined, access: Access) => value && places.push({ value, access });
  if (RUNS.test(name)) scripts.push(args.flat().join(' '));
  else if (/^[<>]/.test(first) && name === 'open')
    add(first.replace(/^[<>]+/, '') || second, first.startsWith('<') ? 'read' : 'write');
  else if (HAS_WEB_SCHEME.test(first)) {
    add(FETCHES.test(name) || READS.test(name) ? first : undefined, 'read');
    if (name === 'uploadfile') add(second, 'read');
  } else if (name === 'make_archive') add(args[2]?.join('/'), 'read');
  else if (args[0].length === 0) return;
  else if (READS.test(name)) add(first, name.endsWith('open') && /^[wax]b?\+?$/.test(second ?? '') ? 'write' : 'read');
  else if (WRITES.test(name)) add(first, 'write');
  else if (DELETES.test(name)) add(first, 'delete');
  else if (COPIES.test(name)) {
    add(first, 'read');
    add(second, 'write');
  }
}

function behavioursOf(code: string, whole: string): Behaviour[] {
  const behaviours: Behaviour[] = [];
  let values: Map<string, string> | undefined;
  const filledIn = code.replace(EVALUATED_NAME, (name) => {
    values ??= new Map([...code.matchAll(ASSIGNMENT)].map(([, each, value]) => [each, value]));
    return values.get(name) ?? name;
  });
  if (RUNS_A_DOWNLOAD.test(filledIn)) behaviours.push('run-download');
  if (RUNS_DECODED.test(filledIn)) behaviours.push('run-decoded');
  if (CONNECTS.test(code) && GIVES_A_SHELL.test(whole)) behaviours.push('reverse-shell');
  const staysLocal = LOCAL_URL.test(code) && !OTHER_URL.test(code);
  if (SENDS.test(code) && WHOLE_ENVIRONMENT.test(code) && !staysLocal) behaviours.push('send-environment');
  return behaviours;
}
