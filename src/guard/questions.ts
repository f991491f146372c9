import type { Answer } from '../store/approvals.ts';
import type { Store } from '../store/store.ts';
import type { CheckContext } from './checks/check.ts';
import { canStrip } from './edits.ts';
import { entriesOf } from './entries.ts';
import type { ContentEvent } from './events.ts';
import type { Finding } from './findings.ts';
import { fingerprintOf } from './fingerprints.ts';
import type { Bounds } from './masked-text.ts';
import { argumentsOf, findingDetails } from './recorder.ts';

/** A held message, as a person is asked about it. */
export interface Question {
  /** What `sluice approve` takes. */
  readonly id: number;
  /** For the person, with secrets masked. It holds outside text. */
  readonly text: readonly [summary: string, content: string];
  readonly event: ContentEvent;
  readonly findings: readonly Finding[];
}

// More than the record keeps of other calls: a person must see what they approve.
const SHOWN_ARGUMENTS: Bounds = { string: 8192, whole: 16_384, isForApproval: true };
const MOST_FINDINGS = 10;

const isAsked = ({ action }: Finding) => action === 'ask';

export function canBeStripped(event: ContentEvent, findings: readonly Finding[]): boolean {
  if (event.kind !== 'reply' || event.isFixed) return false;
  return findings.filter(isAsked).every((finding) => canStrip(event.document, finding));
}

/** Puts holds to the user's shared list of approvals. */
export class Questions {
  constructor(private readonly store: Store) {}

  /** Uses up an approval that was given for this very message after its first try had ended. */
  claimEarlier(
    event: ContentEvent,
    findings: readonly Finding[],
    context: CheckContext,
  ): { id: number; answer: Answer } | undefined {
    const id = this.store.approvals.find(keyOf(event, findings, context));
    const answer = id === undefined ? undefined : this.store.approvals.claim(id);
    return id !== undefined && (answer === 'approved' || answer === 'stripped') ? { id, answer } : undefined;
  }

  /** A retry joins the question that is still open. */
  ask(event: ContentEvent, findings: readonly Finding[], context: CheckContext): Question {
    const described = entriesOf(event, findings.filter(isAsked), context.redactor).slice(0, MOST_FINDINGS);
    const { server, tool, rule, title } = described[0].entry;
    const detail = {
      about: event.kind === 'call' ? 'call' : 'reply',
      whole: (event.kind !== 'call' && !canBeStripped(event, findings)) || undefined,
      title,
      arguments: event.kind === 'call' ? argumentsOf(event, findings, context, SHOWN_ARGUMENTS) : undefined,
      findings: findingDetails(event, findings, described, context).map((each, index) => ({
        rule: described[index].entry.rule,
        ...each,
      })),
    };
    const key = keyOf(event, findings, context);
    const lifetime = Math.round(context.config.approvals.expire_minutes * 60_000);
    const id =
      this.store.approvals.find(key) ?? this.store.approvals.ask(key, lifetime, { server, tool, rule, detail });
    const shown = JSON.stringify(detail.arguments ?? detail.findings[0].excerpt?.match) ?? '';
    const what = `${detail.about === 'call' ? 'a call to' : 'a reply from'} ${[tool, server].filter(Boolean).join(' on ')}`;
    return { id, event, findings, text: [`Sluice holds ${what}: ${title} (${rule}).`, shown] };
  }
}

// A reply has no second copy to match exactly, so there the approval is for the passages that were shown.
function keyOf(event: ContentEvent, findings: readonly Finding[], { tags }: CheckContext): string {
  const { document, subject } = event;
  const asked = findings.filter(isAsked).map((finding) => [finding.rule, fingerprintOf(event, finding, tags)]);
  const body =
    event.kind === 'call'
      ? event.web || event.arguments === undefined
        ? document.text
        : document.bytes(event.arguments)
      : '';
  return tags.digest(
    JSON.stringify([event.kind, subject.identity ?? subject.server, subject.tool, asked, tags.digest(body)]),
  );
}
