import type { Config } from '../config/schema.ts';
import { Memory } from '../flows/memory.ts';
import { readJson } from '../json/reader.ts';
import { Model } from '../scan/model/model.ts';
import { Scanner } from '../scan/scanner.ts';
import type { Store } from '../store/store.ts';
import { checkCall } from './checks/call.ts';
import type { Check, CheckContext } from './checks/check.ts';
import { checkFlows, withoutHomecomings } from './checks/flows.ts';
import { checkLock } from './checks/lock.ts';
import { checkPolicy } from './checks/policy.ts';
import { checkReply } from './checks/reply.ts';
import { checkToolList } from './checks/tool-list.ts';
import { checkWeb } from './checks/web.ts';
import { CleanDefinitions } from './clean-definitions.ts';
import { answered, CLEAN, type Decision, decide } from './decision.ts';
import { type Entry, entriesOf } from './entries.ts';
import type { ContentEvent, GuardEvent, Subject } from './events.ts';
import { compileExceptions } from './exceptions.ts';
import { failureFinding, faultFinding } from './faults.ts';
import { type Finding, STOPPING, type Verdict } from './findings.ts';
import { fingerprintsOf } from './fingerprints.ts';
import { Tracker } from './flows/tracker.ts';
import { HandBacks } from './hand-backs.ts';
import { History } from './history.ts';
import { KnownTools } from './known-tools.ts';
import { checkKnownTool, Pinning } from './pinning.ts';
import { type Question, Questions } from './questions.ts';
import { type Outcome, Recorder } from './recorder.ts';
import { Redactor } from './redactor.ts';
import { rulesOf } from './rules.ts';
import { Tags } from './tags.ts';
import { DENIED_ADVICE, pendingAdvice, reasonOf, refusalAdvice, SPENT_ADVICE } from './wording.ts';

export interface GuardOptions {
  /** Where `dlp.scan_env` looks for secret values. */
  readonly environment?: NodeJS.ProcessEnv;
  /** What a remote server is sent with each request. Those values count as the environment's do. */
  readonly headers?: Readonly<Record<string, string>>;
  /** Without one, nothing is recorded or pinned, and nobody can be asked. */
  readonly store?: Store;
  /** Told of each finding. */
  readonly log?: (entry: Entry) => void;
  /** Told of each message that is held for a person. */
  readonly asked?: (question: Question) => void;
  /** Gives the key that signs masks, when the first is needed. Without it, masks are known to this guard alone. */
  readonly tagKey?: () => Buffer;
  readonly model?: Model;
}

/** The one place that decides. An event goes through the checks, then exceptions, the mode and the record. */
export class Guard {
  readonly store: Store | undefined;
  /** Values to keep out of the record, though they are no findings. */
  credentials: () => readonly string[] = () => [];
  private context: CheckContext;
  private readonly memory: Memory | undefined;
  private readonly tools: KnownTools;
  private readonly pinning: Pinning;
  private readonly recorder: Recorder | undefined;
  private readonly questions: Questions | undefined;
  private readonly checks: Check[] = [
    checkLock,
    (event, context) => checkKnownTool(this.tools, event, context),
    checkCall,
    checkReply,
    checkToolList,
    checkPolicy,
    checkWeb,
    checkFlows,
  ];

  constructor(
    config: Config,
    private readonly options: GuardOptions = {},
  ) {
    const { store, model = new Model(), tagKey } = options;
    this.store = store;
    this.tools = new KnownTools(store);
    this.pinning = new Pinning(this.tools);
    this.recorder = store && new Recorder(store);
    this.questions = store && new Questions(store);
    const tags = new Tags(tagKey);
    const memory =
      store &&
      new Memory(
        store.marks,
        () => tags.digest('', 'marks'),
        () => this.config.flows.remember_hours,
      );
    this.memory = memory;
    const lasting = {
      store,
      model,
      tags,
      handBacks: new HandBacks(memory),
      flows: memory && new Tracker(memory),
      history: new History(this.tools, store),
    };
    this.context = { ...lasting, ...this.setUp(config) };
  }

  get config(): Config {
    return this.context.config;
  }

  get redactor(): Redactor {
    return this.context.redactor;
  }

  reconfigure(config: Config): void {
    this.context = { ...this.context, ...this.setUp(config) };
    this.tools.reconsider();
  }

  judge(event: GuardEvent): Verdict {
    if (event.kind !== 'fault') return this.conclude(event, this.inspect(event));
    const findings = [faultFinding(event, this.config), ...checkLock(event, this.context)];
    return this.conclude(event, this.unexcepted(event, findings));
  }

  /** The verdict on a held message, or `undefined` while nobody has answered. */
  answerTo({ id, event, findings }: Question): Verdict | undefined {
    try {
      const state = this.store?.approvals.claim(id) ?? 'expired';
      if (state === 'pending') return undefined;
      const isApproved = state === 'approved' || state === 'stripped';
      const sinceAsked = [...checkLock(event, this.context), ...checkKnownTool(this.tools, event, this.context)];
      const verdict = this.conclude(
        event,
        this.unexcepted(event, sinceAsked).concat(answered(findings, isApproved ? state : 'denied')),
        id,
      );
      return isApproved || verdict.type !== 'refuse'
        ? verdict
        : { ...verdict, advice: state === 'denied' ? DENIED_ADVICE : SPENT_ADVICE };
    } catch (error) {
      return this.conclude(event, [failureFinding(event, error, this.config), ...answered(findings, 'denied')]);
    }
  }

  /** For a call that ends with no reply for the guard to see. */
  noteOutcome(subject: Subject, outcome: Outcome): void {
    this.recorder?.noteOutcome(subject, outcome, this.context);
  }

  /** Goes up whenever a client that lists tools again may be shown something else. */
  toolsRevision(): number {
    return this.tools.revision();
  }

  /** Writes what is waiting to be recorded. Unless the process goes on, that includes the counts of repeated findings. */
  flush({ goesOn = false } = {}): void {
    this.recorder?.flush(!goesOn);
    this.context.flows?.flush();
  }

  private inspect(event: ContentEvent): Finding[] {
    const findings = this.check(event);
    if (event.kind === 'call') return findings;
    try {
      const reviewed = this.pinning.review(event, findings, this.context);
      return reviewed === findings ? findings : this.unexcepted(event, reviewed);
    } catch (error) {
      return findings.concat(this.unexcepted(event, [failureFinding(event, error, this.config)]));
    }
  }

  private check(event: ContentEvent): Finding[] {
    let findings: Finding[] = [];
    for (const check of this.checks) {
      try {
        const found = check(event, this.context);
        if (found.length > 0) findings = findings.concat(found);
      } catch (error) {
        findings.push(failureFinding(event, error, this.config));
      }
    }
    return this.unexcepted(event, withoutHomecomings(event, findings, this.context));
  }

  private unexcepted(event: GuardEvent, findings: Finding[]): Finding[] {
    const { isExcepted, tags } = this.context;
    const cwd = event.kind === 'call' ? event.cwd : event.kind === 'reply' ? event.call?.cwd : undefined;
    return findings.filter((finding) => {
      const subject = finding.definition ? { ...event.subject, tool: finding.definition.name } : event.subject;
      return finding.binding || !isExcepted(finding.rule, subject, () => fingerprintsOf(event, finding, tags), cwd);
    });
  }

  /** Decides, records, and asks if need be. `question` is the one whose answer the findings already reflect. */
  private conclude(event: GuardEvent, findings: readonly Finding[], question?: number): Verdict {
    let decision: Decision | undefined;
    try {
      decision = this.decide(event, findings);
      const isOurs = decision.type === 'hold' && event.kind !== 'fault' && !(event.kind === 'call' && event.asker);
      const earlier = isOurs && this.questions?.claimEarlier(event, decision.findings, this.context);
      if (earlier) return this.conclude(event, answered(findings, earlier.answer), earlier.id);

      // The findings of an answered message were recorded when it was held.
      const described = question === undefined ? entriesOf(event, decision.findings, this.redactor) : [];
      const ids = this.recorder?.record(event, decision, described, this.context, question);
      for (const { entry, finding } of described) this.options.log?.({ ...entry, id: ids?.get(finding) });
      this.context.flows?.remember(event, decision, question !== undefined, ids, this.context);
      if (decision.type === 'pass' || decision.type === 'edit') return decision;
      const asked = isOurs ? this.questions?.ask(event, decision.findings, this.context) : undefined;
      if (asked) this.options.asked?.(asked);
      return this.inWords(event, decision, ids?.get(decision.cause), asked);
    } catch (error) {
      return this.concludeUnrecorded(event, decision ? findings : [], error);
    }
  }

  // The failure adds to the findings, so that what would have been stopped still is.
  private concludeUnrecorded(event: GuardEvent, findings: readonly Finding[], error: unknown): Verdict {
    const failure = failureFinding(event, error, this.config);
    const others = findings.filter(({ rule }) => rule !== failure.rule);
    const decision = this.decide(event, others.concat(this.unexcepted(event, [failure])));
    for (const { entry } of entriesOf(event, decision.findings, this.redactor)) this.options.log?.(entry);
    return decision.type === 'pass' || decision.type === 'edit' ? decision : this.inWords(event, decision);
  }

  private inWords(
    event: GuardEvent,
    { type, cause, findings }: Extract<Decision, { cause: Finding }>,
    record?: number,
    question?: Question,
  ): Verdict {
    const advice = question ? pendingAdvice(question.id) : refusalAdvice(cause, record);
    return { type, findings, reason: reasonOf(event, cause, this.redactor), advice, question };
  }

  private decide(event: GuardEvent, findings: readonly Finding[]): Decision {
    if (findings.length === 0) return CLEAN;
    // Edits add and remove nodes only inside the content or tool array, so that array and the body round it keep their numbers.
    return decide(event, findings, this.context, (stripped, bytes) =>
      this.check({ ...stripped, document: readJson(bytes, this.config.limits.max_depth) }).every(
        ({ action }) => !STOPPING.includes(action),
      ),
    );
  }

  private setUp(config: Config) {
    const scanner = new Scanner(rulesOf(config, this.options.environment, this.options.headers));
    const redactor = new Redactor(scanner, () => this.credentials());
    return {
      config,
      scanner,
      redactor,
      cleanDefinitions: new CleanDefinitions(this.memory, config),
      isExcepted: compileExceptions(config.exceptions),
    };
  }
}
