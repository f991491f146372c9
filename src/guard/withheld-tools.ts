import type { CheckContext } from './checks/check.ts';
import type { ContentEvent, ToolListEvent } from './events.ts';
import type { Finding } from './findings.ts';

/** The tools that were left out of a list. A client that knows one anyway may not call it. */
export class WithheldTools {
  private readonly reasons = new Map<string, Finding>();

  check(event: ContentEvent, { config }: CheckContext): Finding[] {
    if (this.reasons.size === 0 || event.kind !== 'call') return [];
    const reason = this.reasons.get(keyOf(event.subject.server, event.subject.tool));
    return reason && config.mcp_tool_scanning.action === 'block' ? [reason] : [];
  }

  update({ document, subject, tools }: ToolListEvent, findings: readonly Finding[]): void {
    for (const tool of document.items(tools)) {
      this.reasons.delete(keyOf(subject.server, document.string(document.member(tool, 'name'))));
    }
    for (const { rule, title, confidence, via, action, definition } of findings) {
      if (action !== 'block' || definition?.name === undefined) continue;
      const reason = { rule, confidence, via, action, title: `${title}, in this tool's definition` };
      this.reasons.set(keyOf(subject.server, definition.name), reason);
    }
  }
}

function keyOf(server: string, tool: string | undefined): string {
  return JSON.stringify([server, tool]);
}
