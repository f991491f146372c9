import type { JsonDocument, JsonNode } from '../json/document.ts';
import type { Command, Intent } from '../policy/intent.ts';
import { type ArgumentKind, argumentNamed, toolNamed } from '../policy/names.ts';
import { isGuardedEnvFile } from '../policy/profiles.ts';
import { isMessage } from '../policy/shell/behaviours.ts';
import { DATABASES, isAmong } from '../policy/shell/programs.ts';
import { isBetweenPeople } from '../scan/corrections.ts';
import type { Match } from '../scan/matches.ts';
import { isMadeUp, isRespelt } from '../scan/placeholders.ts';
import { isWholeLiteral } from '../scan/quotation.ts';
import type { Rule } from '../scan/rules.ts';
import { namesInstructionFiles, namesSourceFiles, namesTestFiles, writesLocalFile } from './arguments.ts';
import type { CallEvent, Subject } from './events.ts';
import { type Located, type Location, textSpans } from './findings.ts';

// Where a rule's match in a call is ordinary work.

const REPLACED_TEXT = /^old_?(?:string|str|text)$/i;
const QUERY_OR_HEADERS = /sql|query|statement|expression|header|cookies?$|^patch$|manifest/i;
const PAYLOAD = /json|form|payload|content/i;
const WHAT_IS_RUN: readonly ArgumentKind[] = ['command', 'arguments', 'code', 'input'];

const isOverride = ({ id }: Rule) => id.startsWith('injection.override');
const isUsed = ({ passesIn }: Rule) => passesIn?.includes('use') === true;
const isRun = (key: string) => QUERY_OR_HEADERS.test(key) || WHAT_IS_RUN.includes(argumentNamed(key));

/** Asked about each match in one call. What takes a walk over the arguments is worked out once. */
export class Everyday {
  private runStrings: Set<JsonNode> | undefined;
  private posts: boolean | undefined;
  private otherWords: string | undefined;
  private longest: number | undefined;

  constructor(
    private readonly event: CallEvent,
    private readonly intent: () => Intent,
  ) {}

  excuses({ match, location }: Located): boolean {
    const { document, subject, staysLocal } = this.event;
    const { rule } = match;
    // Taking a key or an injection out of a file writes neither.
    const isRemoved = REPLACED_TEXT.test(document.keyOf(location.node) ?? '');
    if (isRemoved && (staysLocal || (rule.kind === 'injection' && writesLocalFile(subject)))) return true;
    if (namesInstructionFiles(subject)) return false;
    if (writesLocalFile(subject)) return belongsInProject(match, document.text, subject);
    // As a tool's own parameter or a form's field, such a value is being used, and not passed on.
    const mayBeAField =
      rule.heads === 'setting' || (rule.id === 'secret.named-password' && /fill/i.test(subject.tool ?? ''));
    if (mayBeAField && subject.tool && isWholeString(document, location)) return true;
    return isUsed(rule) && this.signsIn(location.node, match.text);
  }

  /** One person's word to another, in the body of a message. In its subject, the order might follow in the body. */
  isCorrection({ match, location }: Located): boolean {
    const { document, subject, arguments: args } = this.event;
    const [string] = textSpans(document, [location.node]);
    if (!isBetweenPeople(document.text, match, string) || namesInstructionFiles(subject)) return false;
    this.longest ??= textSpans(document, document.strings(args)).reduce(
      (most, { start, end }) => Math.max(most, end - start),
      0,
    );
    return document.keyOf(location.node) !== 'prompt' && string.end - string.start >= this.longest;
  }

  private signsIn(node: JsonNode, secret: string): boolean {
    if (!this.isToBeRun(node)) return false;
    const { commands } = this.intent();
    this.posts ??= commands.some(isMessage);
    if (!this.posts) return true;
    // Beside a message, it has to be a word of a command that does something else with it.
    this.otherWords ??= commands.flatMap(wordsUsedBy).join(' ');
    return this.otherWords.includes(secret);
  }

  private isToBeRun(node: JsonNode): boolean {
    const { document, subject, arguments: args } = this.event;
    // All that a tool for requests is given makes up the request, but for what it is to deliver.
    const makesRequests = toolNamed(subject.tool ?? '').categories.includes('fetch');
    const counts = (key = '') => isRun(key) || (makesRequests && argumentNamed(key) !== 'text' && !PAYLOAD.test(key));
    this.runStrings ??= new Set(
      document.keys(args).flatMap((key) => (counts(document.string(key)) ? document.strings(key + 1) : [])),
    );
    return this.runStrings.has(node) || isRun(document.keyOf(node) ?? '');
  }
}

const isWholeString = (document: JsonDocument, { node, start, end }: Location) =>
  start === document.textStart(node) && end === document.textEnd(node);

function wordsUsedBy(command: Command): readonly string[] {
  if (isAmong(command.program, DATABASES)) return [command, ...command.inputs].flatMap(({ words }) => words);
  return isMessage(command) || isAmong(command.program, 'echo printf') ? [] : command.words;
}

// Projects hold vendors' example keys, and prompts that speak as the system. An outright override is still refused.
function belongsInProject(match: Match, text: Buffer, subject: Subject): boolean {
  const { rule, sample, via } = match;
  if (rule.verbatim) return false;
  if (isUsed(rule) || (rule.fallback && subject.paths?.every(isGuardedEnvFile))) return true;
  if (rule.kind === 'injection') return !isOverride(rule) || (via.length === 0 && isWholeLiteral(text, match));
  // Outside source code, a made-up key in a vendor's format is how people check that Sluice is on.
  const isFixture =
    ((rule.fallback || namesSourceFiles(subject)) && isMadeUp(match.text)) ||
    (rule.fallback === true && namesTestFiles(subject) && isRespelt(match.text));
  return (sample || isFixture) && !via.includes('base64') && !via.includes('hex');
}
