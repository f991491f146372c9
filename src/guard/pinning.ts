import type { JsonNode } from '../json/document.ts';
import { fingerprintOf as definitionFingerprint } from '../pins/canonical.ts';
import { type Comparison, compareWithPins } from '../pins/compare.ts';
import { shownInstead } from '../pins/fit.ts';
import { INSTRUCTIONS, type Pin, type PinStatus, pinNameOf } from '../store/pin-table.ts';
import type { CheckContext } from './checks/check.ts';
import type { ContentEvent, ReplyEvent, ToolListEvent } from './events.ts';
import { excerptOf } from './excerpts.ts';
import { isFault } from './faults.ts';
import { type Action, type Finding, STOPPING } from './findings.ts';
import { fingerprintOf } from './fingerprints.ts';
import type { KnownTools } from './known-tools.ts';
import type { MaskedText } from './masked-text.ts';

export const PIN_RULES = { changed: 'pin.changed', new: 'pin.new-tool', shadowing: 'pin.shadowing' };

const CHANGES: Record<PinStatus, string> = {
  pinned: '',
  changed: 'the definition has changed since it was pinned',
  flagged: 'the definition has changed since it was pinned, and the new one looks like an attack',
  breaking: 'the definition has changed since it was pinned, and takes other arguments',
  held: 'the definition is new or changed, and has not been approved',
};

/** One definition in a message, with what the scanner found in it. */
interface Definition {
  /** A tool's. The instructions have none. */
  readonly name?: string;
  readonly node: JsonNode | undefined;
  readonly findings: readonly Finding[];
}

const wouldStop = ({ action, would }: Finding) => STOPPING.includes(would ?? action);
const wouldWithhold = ({ action, would }: Finding) => (would ?? action) === 'block';

/**
 * Holds tool lists and instructions against their pins. It comes after the other checks, since what they found decides
 * what may be pinned, and a definition that is not shown needs none of their edits.
 */
export class Pinning {
  // Servers whose first list ever has further pages to come.
  private readonly firstSights = new Set<string>();

  constructor(private readonly tools: KnownTools) {}

  review(event: ContentEvent, findings: Finding[], context: CheckContext): Finding[] {
    // What could not be scanned must not be pinned.
    if (event.kind === 'call' || findings.some(isFault)) return findings;
    // Tools in another answer are not the server's list, and must not clear what is known of that.
    if (event.kind === 'tools') return event.page ? this.reviewTools(event, findings, context) : findings;
    return event.isGreeting ? this.reviewInstructions(event, findings, context) : findings;
  }

  private reviewTools(event: ToolListEvent, findings: Finding[], context: CheckContext): Finding[] {
    const { document, subject } = event;
    const byNode = new Map<JsonNode | undefined, Finding[]>();
    for (const finding of findings) {
      if (!byNode.get(finding.definition?.node)?.push(finding)) byNode.set(finding.definition?.node, [finding]);
    }
    const definitions = document.items(event.tools).flatMap((node) => {
      const name = document.string(document.member(node, 'name'));
      if (name === undefined) return [];
      const found = byNode.get(node) ?? [];
      byNode.delete(node);
      return [{ name, node, findings: found }];
    });
    const masked = context.redactor.maskedText(event);
    const comparisons = this.compare(event, definitions, masked, context);

    const listed = new Set<string>();
    const reviewed = definitions.flatMap((definition, index) => {
      const { name, node } = definition;
      const comparison = comparisons[index] ?? {};
      const { pin } = comparison;
      const found = afterComparison(definition, comparison, context).map((finding) => ({
        ...finding,
        definition: { node, name },
      }));
      const causes = (pin?.offered ? definition.findings : found).filter(wouldWithhold);
      const annotations = document.member(node, 'annotations');
      // Of a name that is listed twice, the bad one counts.
      if (!listed.has(name) || causes.length > 0 || pin?.offered) {
        this.tools.set(subject, name, {
          withheld: causes.length > 0 ? causes.map((cause) => asCallFinding(cause, event, masked, context)) : undefined,
          change: pin?.offered ? pin : undefined,
          annotations: annotations === undefined ? undefined : (JSON.parse(document.raw(annotations)) ?? undefined),
        });
      }
      listed.add(name);
      return found;
    });
    return [reviewed, ...byNode.values()].flat();
  }

  private reviewInstructions(event: ReplyEvent, findings: Finding[], context: CheckContext): Finding[] {
    const node = event.document.member(event.body, 'instructions');
    const isInside = ({ location, secret }: Finding) => node !== undefined && location?.node === node && !secret;
    const definition = { node, findings: findings.filter(isInside) };
    const [comparison = {}] = this.compare(event, [definition], context.redactor.maskedText(event), context);
    return findings.filter((finding) => !isInside(finding)).concat(afterComparison(definition, comparison, context));
  }

  private compare(
    event: ReplyEvent | ToolListEvent,
    definitions: readonly Definition[],
    masked: MaskedText,
    context: CheckContext,
  ): Comparison[] {
    const { store, config, redactor, isExcepted } = context;
    const { identity, server } = event.subject;
    if (!store || identity === undefined || !config.mcp_tool_scanning.detect_drift) return [];
    const { isFirstSight, comparisons } = compareWithPins(store, {
      identity,
      server,
      holdsChanges: config.mcp_tool_scanning.hold_changes,
      continuesFirstSight: this.firstSights.has(identity),
      offers: definitions.map(({ name, node, findings }) => ({
        tool: name === undefined ? INSTRUCTIONS : redactor.maskString(pinNameOf(name)),
        // That a server gives no instructions is pinned too.
        definition: node === undefined ? '""' : masked.json(node),
        isFlagged: findings.some(wouldStop),
        isTrusted: isExcepted(PIN_RULES.changed, { ...event.subject, tool: name ?? INSTRUCTIONS }),
      })),
    });
    if (event.kind === 'tools' && isFirstSight && event.page === 'partial') this.firstSights.add(identity);
    else if (event.kind === 'tools') this.firstSights.delete(identity);
    return comparisons;
  }
}

/** Calls to a tool that was withheld, or whose change is more than harmless. */
export function checkKnownTool(tools: KnownTools, event: ContentEvent, context: CheckContext): Finding[] {
  if (event.kind !== 'call') return [];
  const { action, detect_drift: detectsDrift } = context.config.mcp_tool_scanning;
  const { change, withheld } = tools.get(event.subject) ?? {};
  const changes =
    change && detectsDrift && change.status !== 'changed' ? [changeFinding(change, 'block', context)] : [];
  return withheld && action === 'block' ? [...changes, ...withheld] : changes;
}

function afterComparison(
  { node, findings }: Definition,
  { pin, isNew, shadows }: Comparison,
  context: CheckContext,
): Finding[] {
  if (!pin) return [...findings];
  if (pin.offered === null) {
    const notes = [
      isNew && note(PIN_RULES.new, 'a new tool was pinned'),
      shadows && note(PIN_RULES.shadowing, `it has the name of a tool of the server ${shadows}`),
    ];
    return (pin.approved ? [] : findings).concat(notes.filter((each) => typeof each === 'object'));
  }
  if (node === undefined) return [changeFinding(pin, 'warn', context)];
  if (pin.pinned === null) return [...findings, changeFinding(pin, 'block', context)];
  const text = pin.tool === INSTRUCTIONS ? pin.pinned : shownInstead(pin.pinned, pin.offered);
  const replacement = { node, text };
  const change = { ...changeFinding(pin, 'restore', context), replacement };
  // What was found in the new text is dealt with by not showing it.
  const moot = findings.map(
    (finding): Finding =>
      change.action === 'restore' && finding.action !== 'warn'
        ? { ...finding, action: 'restore', replacement }
        : finding,
  );
  return [change, ...moot];
}

function changeFinding({ server, tool, status, offered }: Pin, action: Action, { config }: CheckContext): Finding {
  // The user is told to run this, and the server chose the tool's name.
  const names = /^\w[\w.-]*$/.test(server) ? [server, tool].filter((name) => /^\w[\w.-]{0,63}$/.test(name)) : [];
  const finding = {
    ...note(PIN_RULES.changed, CHANGES[status]),
    fingerprint: definitionFingerprint(offered ?? '""'),
    review: ['sluice pins diff', ...names].join(' '),
  };
  return config.mcp_tool_scanning.action === 'warn' && action !== 'warn'
    ? { ...finding, would: action }
    : { ...finding, action };
}

function note(rule: string, title: string): Finding {
  return { rule, title, confidence: 'certain', via: [], action: 'warn' };
}

/** It keeps the words that were found, since the call has none of them. */
function asCallFinding(cause: Finding, list: ToolListEvent, masked: MaskedText, { tags }: CheckContext): Finding {
  const { rule, title, confidence, via } = cause;
  return {
    rule,
    confidence,
    via,
    fingerprint: fingerprintOf(list, cause, tags),
    excerpt: excerptOf(masked, cause),
    action: 'block',
    title: `${title}, in this tool's definition`,
  };
}
