import { firstIndex } from '../../json/text.ts';
import type { RuleFilter } from '../../scan/scanner.ts';
import { findingOf, locate } from '../findings.ts';
import type { Check } from './check.ts';
import { replyFinding } from './reply.ts';

const isForTools: RuleFilter = (rule) => rule.kind !== 'secret';

/** Injection and poisoning in any key or string of a tool's definition. The rest of the message is a reply. */
export const checkToolList: Check = (event, { config, scanner }) => {
  if (event.kind !== 'tools') return [];
  const { document } = event;
  const { action, suspicious } = config.mcp_tool_scanning;
  const tools = document.items(event.tools);
  return locate(document, scanner.scan(document.text, isForTools)).flatMap(({ match, location }) => {
    const node = tools.at(firstIndex(tools.length, (index) => document.after(tools[index]) > location.node));
    if (node === undefined || node > location.node) {
      return match.rule.kind === 'injection' ? [replyFinding(match, location, config)] : [];
    }
    const finding =
      match.confidence === 'certain'
        ? findingOf(match, location, action, 'block')
        : findingOf(match, location, action === 'warn' ? 'warn' : suspicious, 'warn');
    return [{ ...finding, definition: { node, name: document.string(document.member(node, 'name')) } }];
  });
};
