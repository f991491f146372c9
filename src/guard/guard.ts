import { causeOf } from '../config/errors.ts';
import type { Config } from '../config/schema.ts';
import { readJson } from '../json/reader.ts';
import { environmentRules } from '../scan/environment.ts';
import { MODEL_RULES, Model } from '../scan/model/model.ts';
import { builtInRules, customRule, type Rule } from '../scan/rules.ts';
import { Scanner } from '../scan/scanner.ts';
import { checkCall } from './checks/call.ts';
import type { Check, CheckContext } from './checks/check.ts';
import { checkFlows } from './checks/flows.ts';
import { checkPolicy } from './checks/policy.ts';
import { checkReply } from './checks/reply.ts';
import { checkToolList } from './checks/tool-list.ts';
import { checkWeb } from './checks/web.ts';
import { canStrip, edited } from './edits.ts';
import type { ContentEvent, FaultEvent, GuardEvent } from './events.ts';
import { compileExceptions, type IsExcepted } from './exceptions.ts';
import type { Finding, Verdict } from './findings.ts';
import { HandBacks } from './hand-backs.ts';
import { History } from './history.ts';
import { entriesOf, entryOf, type Recorder } from './record.ts';
import { Redactor } from './redactor.ts';
import { TAG_RULE, Tags } from './tags.ts';
import { WithheldTools } from './withheld-tools.ts';

export interface GuardOptions {
  /** Where `dlp.scan_env` looks for secret values. */
  readonly environment?: NodeJS.ProcessEnv;
  readonly record?: Recorder;
  /** Gives the key that signs masks, when the first is needed. Without it, masks are known to this guard alone. */
  readonly tagKey?: () => Buffer;
  readonly model?: Model;
}

interface Setup extends CheckContext {
  readonly redactor: Redactor;
  readonly isExcepted: IsExcepted;
}

const ADVICE =
  'Do not retry it or work around this. Tell the user, who can review it with `sluice scan` and allow it under `exceptions`.';
const CLEAN: Verdict = { type: 'pass', findings: [] };

/** The one place that decides. An event goes through the checks, then exceptions, the mode and the record. */
export class Guard {
  private setup: Setup;
  private readonly withheld = new WithheldTools();
  private readonly checks: Check[] = [
    (event, context) => this.withheld.check(event, context),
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
    const lasting = {
      model: options.model ?? new Model(),
      tags: new Tags(options.tagKey),
      handBacks: new HandBacks(),
      history: new History(),
    };
    this.setup = { ...lasting, ...setUp(config, options.environment) };
  }

  get config(): Config {
    return this.setup.config;
  }

  get redactor(): Redactor {
    return this.setup.redactor;
  }

  reconfigure(config: Config): void {
    this.setup = { ...this.setup, ...setUp(config, this.options.environment) };
  }

  /** Writes what is waiting to be recorded. */
  flush(): void {}

  judge(event: GuardEvent): Verdict {
    if (event.kind === 'fault') return this.recorded(event, this.judgeFault(event));
    try {
      return this.recorded(event, this.judgeContent(event));
    } catch (error) {
      const direction = event.kind === 'call' ? 'call' : 'reply';
      const cause = `it could not be scanned: ${causeOf(error)}`;
      return this.judge({
        kind: 'fault',
        subject: event.subject,
        direction,
        fault: 'scan-failed',
        cause,
        forwardable: true,
      });
    }
  }

  private judgeContent(event: ContentEvent): Verdict {
    const found = this.inspect(event);
    if (event.kind === 'tools') this.withheld.update(event, found);
    if (found.length === 0) return CLEAN;
    if (this.config.mode === 'monitor') return { type: 'pass', findings: found.map(monitored) };

    const findings = found.map((finding) =>
      finding.action === 'strip' && !canStrip(event.document, finding) ? blocked(finding) : finding,
    );
    const refusal = findings.find(({ action, definition }) => action === 'block' && !definition);
    if (refusal) return { type: 'refuse', reason: this.reason(event, refusal), advice: ADVICE, findings };
    const question = findings.find(({ action }) => action === 'ask');
    if (question) return { type: 'hold', reason: this.reason(event, question), advice: ADVICE, findings };

    const bytes = edited(event, findings, this.setup);
    const stripped = findings.find(({ action }) => action === 'strip');
    if (!stripped) return bytes ? { type: 'edit', bytes, findings } : { type: 'pass', findings };
    if (bytes && this.isCleanAfterStripping(event, bytes)) return { type: 'edit', bytes, findings };
    return { type: 'refuse', reason: this.reason(event, stripped), advice: ADVICE, findings: findings.map(blocked) };
  }

  private judgeFault({ subject, direction, fault, cause, forwardable }: FaultEvent): Verdict {
    const { mode, mcp_input_scanning: calls, response_scanning: replies } = this.config;
    const finding: Finding = {
      rule: `message.${fault}`,
      title: cause,
      confidence: 'certain',
      via: [],
      action: 'block',
    };
    if (forwardable && this.setup.isExcepted(finding.rule, subject)) return CLEAN;
    const onlyWarns = mode === 'monitor' || (direction === 'call' ? calls : replies).action === 'warn';
    if (forwardable && onlyWarns) return { type: 'pass', findings: [monitored(finding)] };
    return { type: 'refuse', reason: `${cause} (rule ${finding.rule})`, advice: '', findings: [finding] };
  }

  private inspect(event: ContentEvent): Finding[] {
    const findings = this.checks.flatMap((check) => check(event, this.setup));
    return findings.filter(({ rule, definition }) => {
      const subject = definition ? { ...event.subject, tool: definition.name } : event.subject;
      return !this.setup.isExcepted(rule, subject);
    });
  }

  // Edits add and remove nodes only inside the content or tool array, so that array and the body round it keep their numbers.
  private isCleanAfterStripping(event: ContentEvent, bytes: Buffer): boolean {
    const document = readJson(bytes, this.config.limits.max_depth);
    return this.inspect({ ...event, document }).every(({ action }) => action !== 'strip');
  }

  private reason(event: ContentEvent, finding: Finding): string {
    const { rule, title, place } = entryOf(event, finding, this.redactor);
    return `rule ${rule} (${title}) matched${finding.location ? ` at ${place}` : ''}`;
  }

  private recorded(event: GuardEvent, verdict: Verdict): Verdict {
    const { record } = this.options;
    if (!record || verdict.findings.length === 0) return verdict;
    for (const { entry } of entriesOf(event, verdict.findings, this.redactor)) record(entry);
    return verdict;
  }
}

export function rulesOf(config: Config, environment: NodeJS.ProcessEnv = {}): Rule[] {
  return [
    ...builtInRules().filter(({ pack }) => pack === undefined || config.dlp.packs.includes(pack)),
    ...Object.values(MODEL_RULES),
    TAG_RULE,
    ...config.dlp.patterns.map((pattern) => customRule('secret', pattern)),
    ...config.response_scanning.patterns.map((pattern) => customRule('injection', pattern)),
    ...(config.dlp.scan_env ? environmentRules(environment) : []),
  ];
}

function setUp(config: Config, environment: NodeJS.ProcessEnv | undefined) {
  const scanner = new Scanner(rulesOf(config, environment));
  return { config, scanner, redactor: new Redactor(scanner), isExcepted: compileExceptions(config.exceptions) };
}

function monitored(finding: Finding): Finding {
  return finding.action === 'warn' ? finding : { ...finding, action: 'warn', would: finding.action };
}

function blocked(finding: Finding): Finding {
  return finding.action === 'strip' ? { ...finding, action: 'block' } : finding;
}
