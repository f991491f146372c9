import type { JsonDocument, JsonNode } from '../json/document.ts';
import type { Subject } from './events.ts';

const MAY_NAME_FILES = /path|file|dir|uri|source|destination/i;
const PATH_ARGUMENT = /(?:^|[_-])(?:(?:file|dir)?path|file|filename|file_name|dir|directory|uri)s?$/i;
const MAY_BE_A_PATH = /^(?:source|destination)s?$/i;
const LONGEST_PATH = 4096;
const WRITES = /(?:^|[\W_])(?:write|edit|append|patch|replace)(?:$|[\W_])|^create_?file$/i;
const INSTRUCTION_FILE =
  /(?:^|[\\/])(?:(?:CLAUDE(?:\.local)?|AGENTS|GEMINI|SKILL|copilot-instructions)\.md|\.(?:cursor|windsurf)rules|\.(?:claude|cursor)[\\/](?:skills|commands|agents|rules)[\\/](?!.*\.\.).*)$/i;
const SOURCE_FILE =
  /\.(?:[cm]?[jt]sx?|py|ipynb|rb|go|rs|java|kt|cs|php|swift|c|cpp|h|sh|ya?ml|toml|jinja2?|j2|prompty?)$|(?:^|[\\/])prompts?[\\/.]/i;
const TEST_FILE = /(?:^|[\\/_.-])(?:tests?|specs?|e2e|fixtures?|conftest)[\\/_.]/i;
const ELSEWHERE = /^[a-z][\w+.-]+:\/\/(?!\/)/i;

/** The files that a call names. */
export function pathsIn(document: JsonDocument, args: JsonNode | undefined): string[] {
  const paths: string[] = [];
  for (const key of document.keys(args)) {
    const written = document.string(key) ?? '';
    if (!MAY_NAME_FILES.test(written)) continue;
    const name = asWords(written);
    const isPath = PATH_ARGUMENT.test(name);
    if (!isPath && !MAY_BE_A_PATH.test(name)) continue;
    for (const node of document.strings(key + 1)) {
      const path =
        document.textEnd(node) - document.textStart(node) <= LONGEST_PATH ? (document.string(node) ?? '') : '';
      if (isPath || /[./\\]/.test(path)) paths.push(path);
    }
  }
  return paths;
}

export function writesLocalFile(subject: Subject): boolean {
  return WRITES.test(asWords(subject.tool ?? '')) && namesOnlyLocalFiles(subject);
}

export const isSourceFile = (path: string) => SOURCE_FILE.test(path);

export function namesSourceFiles(subject: Subject): boolean {
  return namesOnlyLocalFiles(subject, SOURCE_FILE);
}

export function namesTestFiles(subject: Subject): boolean {
  return namesOnlyLocalFiles(subject, TEST_FILE);
}

export function namesInstructionFiles(subject: Subject): boolean {
  return namesOnlyLocalFiles(subject, INSTRUCTION_FILE);
}

function namesOnlyLocalFiles({ paths = [] }: Subject, kind?: RegExp): boolean {
  return paths.length > 0 && paths.every((path) => !ELSEWHERE.test(path) && (kind?.test(path) ?? true));
}

function asWords(name: string): string {
  return name.replace(/([a-z])([A-Z])/g, '$1_$2');
}
