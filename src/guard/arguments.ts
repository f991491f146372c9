import type { JsonDocument, JsonNode } from '../json/document.ts';
import type { Subject } from './events.ts';

const PATH_ARGUMENT = /(?:path|file|file_?name|dir|directory|source|destination|uri)s?$/i;
const LONGEST_PATH = 4096;
const WRITES = /(?:^|[\W_])(?:write|edit|append|patch|replace)(?:$|[\W_])|^create_?file$/i;
const INSTRUCTION_FILE =
  /(?:^|[\\/])(?:(?:CLAUDE(?:\.local)?|AGENTS|GEMINI|SKILL|copilot-instructions)\.md|\.(?:cursor|windsurf)rules|\.(?:claude|cursor)[\\/](?:skills|commands|agents|rules)[\\/](?!.*\.\.).*)$/i;
const ELSEWHERE = /^[a-z][\w+.-]+:\/\/(?!\/)/i;

/** The files that a call names. */
export function pathsIn(document: JsonDocument, args: JsonNode | undefined): string[] {
  const paths: string[] = [];
  for (const key of document.keys(args)) {
    if (!PATH_ARGUMENT.test(document.string(key) ?? '')) continue;
    for (const node of document.strings(key + 1)) {
      const isPath = document.textEnd(node) - document.textStart(node) <= LONGEST_PATH;
      paths.push(isPath ? (document.string(node) ?? '') : '');
    }
  }
  return paths;
}

export function writesLocalFile({ tool = '', paths = [] }: Subject): boolean {
  const words = tool.replace(/([a-z])([A-Z])/g, '$1_$2');
  return WRITES.test(words) && paths.length > 0 && !paths.some((path) => ELSEWHERE.test(path));
}

export function readsInstructionFiles({ paths = [] }: Subject): boolean {
  return paths.length > 0 && paths.every((path) => INSTRUCTION_FILE.test(path) && !ELSEWHERE.test(path));
}
