import type { JsonDocument, JsonNode } from '../../json/document.ts';
import { definitionOf } from '../../scan/definition.ts';
import { isSecret } from '../../scan/rules.ts';
import type { RuleFilter } from '../../scan/scanner.ts';
import { type Finding, findingOf, locate } from '../findings.ts';
import type { Check, CheckContext } from './check.ts';
import { isForReplies, replyFindings } from './reply.ts';

const isForDefinitions: RuleFilter = ({ kind }) => kind === 'injection' || kind === 'poisoning';

/** Injection and poisoning in any key or string of a tool's definition. The rest of the message is a reply. */
export const checkToolList: Check = (event, context) => {
  if (event.kind !== 'tools') return [];
  const { document } = event;
  const tools = document.items(event.tools);
  const isOutsideTools = (node: JsonNode) => node <= event.tools || node >= document.after(event.tools);
  const matches = context.scanner.scan(document.text, isForReplies);
  context.redactor.noteMatches(document, matches);
  const rest = locate(document, matches)
    .filter(({ match, location }) => isSecret(match.rule) || isOutsideTools(location.node))
    .flatMap((located) => replyFindings(document, located, context));
  const definitions = tools.map((tool) => document.bytes(tool));
  return context.cleanDefinitions
    .scanUnknown(definitions, (index) => checkDefinition(document, tools[index], context))
    .concat(rest);
};

function checkDefinition(list: JsonDocument, node: JsonNode, context: CheckContext): Finding[] {
  const { config, scanner, model } = context;
  const { action, suspicious } = config.mcp_tool_scanning;
  const { document, identity } = definitionOf(list.bytes(node));
  const matches = scanner.scan(document.text, isForDefinitions, model.toolReader(identity));
  return locate(document, matches).map(({ match, location }) => {
    const inList = node + location.node;
    const shift = list.textStart(inList) - document.textStart(location.node);
    const located = { match, location: { node: inList, start: location.start + shift, end: location.end + shift } };
    const finding =
      match.confidence === 'certain'
        ? findingOf(located, action, 'block')
        : findingOf(located, action === 'warn' ? 'warn' : suspicious, 'warn');
    return { ...finding, definition: { node, name: list.string(list.member(node, 'name')) } };
  });
}
