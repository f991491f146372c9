import { Destinations, type Planted } from '../../flows/destinations.ts';
import type { Memory } from '../../flows/memory.ts';
import { Secrets } from '../../flows/secrets.ts';
import { type Completed, followFiles } from '../../flows/sequences.ts';
import { onlyParses } from '../../policy/shell/launches.ts';
import type { Mark } from '../../store/marks.ts';
import type { Source } from '../../store/records.ts';
import { Attachment } from '../attachment.ts';
import type { CheckContext } from '../checks/check.ts';
import { intentOf } from '../checks/policy.ts';
import type { Decision } from '../decision.ts';
import type { CallEvent, GuardEvent, ReplyEvent, Subject, ToolListEvent } from '../events.ts';
import type { Finding } from '../findings.ts';
import { destinationsOf, fileStepsOf } from './calls.ts';
import { deedsPlantedBy, isPassage, wasExcepted } from './passages.ts';
import { stagingSteps } from './scripts.ts';
import { SecretSearch } from './search.ts';
import { secretsShown } from './secrets.ts';

/** What a call has to do with earlier messages, and what is to be remembered if it runs. */
export interface Links {
  readonly planted: readonly Planted[];
  readonly completed: readonly Completed[];
  readonly used: readonly number[];
  readonly keys: readonly number[];
  readonly files: readonly Mark[];
  /** The keys of the marks that no longer hold once it has succeeded. */
  readonly outdated: readonly number[];
  /** Kept for its reply, unless it is large. */
  readonly call?: CallEvent;
  forwarded?: () => void;
}

const LARGEST_KEPT_CALL = 16_384;
// More from one call would push out the destinations that really are in use.
const MOST_USED = 500;

/** Remembers what came in and what went out, in the store that all of a user's gateways share. */
export class Tracker {
  readonly search: SecretSearch;
  private readonly secrets: Secrets;
  private readonly destinations: Destinations;
  private readonly underWay = new Attachment<Subject, Links>();

  constructor(readonly memory: Memory) {
    this.secrets = new Secrets(memory);
    this.search = new SecretSearch(memory.marks, this.secrets);
    this.destinations = new Destinations(memory);
  }

  linksOf(event: CallEvent, context: CheckContext): Links {
    const intent = intentOf(event, context.history);
    const named = destinationsOf(event, intent);
    // Padding must not hide a planted one, so a long list is cut only while nothing is planted.
    const targets = named.length > MOST_USED && !this.destinations.areAnyPlanted ? named.slice(0, MOST_USED) : named;
    const keys = targets.map((target) => this.destinations.keyOf(target));
    const commands = intent.commands.filter((command) => !onlyParses(command));
    const steps = intent.paths.length + commands.length > 0 ? fileStepsOf(event, { ...intent, commands }) : [];
    if (intent.paths.length > 0) steps.push(...stagingSteps(event, intent, context));
    const files = steps.length > 0 ? followFiles(steps, sourceOf(event, context), this.memory) : undefined;
    const planted = this.destinations.plantedAmong(targets, keys);
    // One that stands is enough to hold the call, so the record is searched no further.
    const standing = planted.findIndex(({ source }) => !wasExcepted(source, context));
    const links = {
      planted: standing < 0 ? [] : planted.slice(standing),
      completed: files?.completed ?? [],
      used: keys.slice(0, MOST_USED).filter((_, index) => targets[index].act !== 'say'),
      keys,
      files: files?.marks ?? [],
      outdated: files?.outdated ?? [],
      call: event.document.source.length <= LARGEST_KEPT_CALL ? event : undefined,
    };
    this.underWay.set(event.subject, links);
    return links;
  }

  /** For a message whose verdict is final. `records` has the ids of its findings. */
  remember(
    event: GuardEvent,
    decision: Decision,
    isAnswered: boolean,
    records: ReadonlyMap<Finding, number> | undefined,
    context: CheckContext,
  ): void {
    if (event.kind === 'fault' || decision.type === 'hold' || !context.config.flows.enabled) return;
    if (event.kind !== 'call') this.received(event, decision, records, context);
    else if (event.isAction && decision.type !== 'refuse') this.ran(this.underWay.get(event.subject), isAnswered);
  }

  flush(): void {
    this.destinations.flush();
  }

  private ran(links: Links | undefined, isApproved: boolean): void {
    if (!links) return;
    links.forwarded?.();
    this.memory.marks.add(links.files);
    if (isApproved) this.memory.marks.remove(links.completed.map(({ key }) => key));
    if (isApproved && links.planted.length > 0) this.destinations.settle(links.keys);
    else this.destinations.noteUse(links.used);
  }

  private received(
    event: ReplyEvent | ToolListEvent,
    { type, findings }: Decision,
    records: ReadonlyMap<Finding, number> | undefined,
    context: CheckContext,
  ): void {
    const { config, history, scanner } = context;
    const passages = findings.filter(isPassage);
    let call = this.underWay.get(event.subject)?.call;
    if (event.kind === 'reply') {
      if (event.web?.request.isConversation) return;
      // The client asked its user about any hold, so a call that has run was approved.
      const asks =
        event.call?.asker === 'client' && config.mode === 'enforce' && config.mcp_input_scanning.action !== 'warn';
      if (event.call) this.ran(this.linksOf(event.call, context), asks);
      if (!event.failed) this.memory.marks.remove(this.underWay.get(event.subject)?.outdated ?? []);
      call = event.call ?? call;
      const [intent, source] = [call && intentOf(call, history), sourceOf(event, context)];
      this.secrets.remember(secretsShown(event, intent, source, passages.length === 0, this.memory, context));
    }
    if (passages.length === 0) return;
    const source = sourceOf(event, context);
    // Of what the model never saw, only addresses are worth a question: their owner may try again in other words.
    const wasSeen = ({ action }: Finding) => type !== 'refuse' && action !== 'strip' && action !== 'block';
    this.destinations.plant(
      deedsPlantedBy(event, passages, call, scanner)
        .filter(({ finding, noun }) => wasSeen(finding) || (noun !== 'name' && noun !== 'text'))
        .map(({ finding, ...deed }) => ({ ...deed, source: { ...source, record: records?.get(finding) } })),
    );
  }
}

function sourceOf({ subject }: GuardEvent, { redactor }: CheckContext): Source {
  return { server: subject.server, tool: redactor.toolLabel(subject.tool), time: Date.now() };
}
