import type { FindingDetail, NewRecord } from '../store/records.ts';
import type { Store } from '../store/store.ts';
import { Attachment } from './attachment.ts';
import type { CheckContext } from './checks/check.ts';
import type { Decision } from './decision.ts';
import type { Entry } from './entries.ts';
import type { CallEvent, GuardEvent, Subject } from './events.ts';
import { excerptOf } from './excerpts.ts';
import { isFault } from './faults.ts';
import type { Finding } from './findings.ts';
import { fingerprintOf } from './fingerprints.ts';
import { Floods } from './floods.ts';
import type { Bounds } from './masked-text.ts';
import { HIDDEN } from './redactor.ts';

export type Outcome = 'ok' | 'error' | 'withheld' | 'cancelled' | 'unanswered';

interface Described {
  readonly finding: Finding;
  readonly entry: Entry;
}

const RECORDED_ARGUMENTS: Bounds = { string: 256, whole: 1024 };
const MOST_WAITING = 256;
const MOST_PATHS = 8;
const LONGEST_PATH = 512;
const MOST_BYTES_OF_A_PATH = 4 * LONGEST_PATH;

/** Writes the record. A call and any finding are committed at once; outcomes and counts wait for a batch. */
export class Recorder {
  private readonly underWay = new Attachment<Subject, { call: number; start: number }>();
  // Half of a split secret fits no rule by itself, so what the call's scan found is kept for its reply too.
  private readonly secretPaths = new Attachment<Subject, readonly string[]>();
  private readonly floods = new Floods();
  private waiting: NewRecord[] = [];

  constructor(private readonly store: Store) {}

  /** Returns the id of each finding's record. `question` is the approval that decided it, if one did. */
  record(
    event: GuardEvent,
    decision: Decision,
    described: readonly Described[],
    context: CheckContext,
    question?: number,
  ): Map<Finding, number> {
    const ids = new Map<Finding, number>();
    const write = () => {
      const isCall = event.kind === 'call' && event.isAction;
      const call = isCall
        ? this.recordCall(event, decision, context, question)
        : this.underWay.get(event.subject)?.call;
      if (described.length === 0) return;
      const details = findingDetails(event, decision.findings, described, context);
      const paths = event.subject.paths
        ?.slice(0, MOST_PATHS)
        .map((path) =>
          this.secretPaths.get(event.subject)?.includes(path) ? HIDDEN : context.redactor.label(path, LONGEST_PATH),
        );
      const where = { call, paths: paths?.length ? paths : undefined, config: context.config.file };
      described.forEach(({ finding, entry: { server, tool, rule, action, count } }, index) => {
        const record = {
          kind: 'finding',
          server,
          tool,
          rule,
          verdict: action,
          count,
          detail: { ...details[index], ...where, unrecorded: count && count - 1 },
        } as const;
        const id = this.floods.admit(record, () => this.store.chain.append(record));
        if (id !== undefined) ids.set(finding, id);
      });
    };
    if (described.length === 0) write();
    else this.store.database.transaction(write);

    if (event.kind === 'reply' && decision.type !== 'hold') {
      const outcome = decision.type === 'refuse' ? 'withheld' : event.failed ? 'error' : 'ok';
      this.noteOutcome(event.subject, outcome, context, event.call !== undefined);
    }
    return ids;
  }

  /** `isKnownCall` vouches for a call that another process recorded. */
  noteOutcome(subject: Subject, outcome: Outcome, { redactor }: CheckContext, isKnownCall = false): void {
    const begun = this.underWay.get(subject);
    if (!begun && !isKnownCall) return;
    this.underWay.set(subject, undefined);
    const detail = begun && {
      call: begun.call,
      milliseconds: Math.round((process.uptime() - begun.start) * 10_000) / 10,
    };
    this.waiting.push({
      kind: 'outcome',
      server: subject.server,
      tool: redactor.toolLabel(subject.tool),
      verdict: outcome,
      detail,
    });
  }

  /** If the write fails, these are lost and not heaped up. */
  flush(isLast = false): void {
    const records = this.waiting.concat(this.floods.counts(isLast));
    this.waiting = [];
    if (records.length > 0) this.store.chain.appendAll(records);
  }

  private recordCall(event: CallEvent, { type, findings }: Decision, context: CheckContext, question?: number): number {
    if (this.waiting.length >= MOST_WAITING) this.flush();
    const { subject } = event;
    if (subject.paths?.length) {
      const secrets = new Set(
        context.redactor.maskedText(event, findings).secretStrings(event.arguments, MOST_BYTES_OF_A_PATH),
      );
      if (secrets.size > 0)
        this.secretPaths.set(
          subject,
          subject.paths.filter((path) => secrets.has(path)),
        );
    }
    const rules = findings.length > 0 ? [...new Set(findings.map(({ rule }) => rule))] : undefined;
    const call = this.store.chain.append({
      kind: 'call',
      server: subject.server,
      tool: context.redactor.toolLabel(subject.tool),
      verdict: type,
      detail: { arguments: argumentsOf(event, findings, context, RECORDED_ARGUMENTS), rules, question },
    });
    this.underWay.set(subject, { call, start: process.uptime() });
    return call;
  }
}

export function argumentsOf(
  event: CallEvent,
  findings: readonly Finding[],
  { redactor }: CheckContext,
  bounds: Bounds,
): unknown {
  return event.arguments === undefined
    ? undefined
    : redactor.maskedText(event, findings).summary(event.arguments, bounds, event.subject.tool);
}

export function findingDetails(
  event: GuardEvent,
  findings: readonly Finding[],
  described: readonly Described[],
  { redactor, tags }: CheckContext,
): FindingDetail[] {
  const masked = event.kind === 'fault' ? undefined : redactor.maskedText(event, findings);
  return described.map(({ finding, entry: { title, place, confidence, would, via } }) => ({
    title,
    place,
    confidence,
    would,
    via,
    fingerprint: isFault(finding) ? undefined : fingerprintOf(event, finding, tags),
    excerpt: finding.excerpt ?? (masked && excerptOf(masked, finding)),
    source: finding.source,
  }));
}
