import type { Deed } from '../../flows/acts.ts';
import { correspondentsIn, isColleague } from '../../flows/destinations.ts';
import { instructionAt, type Suspicion, unwrapped } from '../../flows/instructions.ts';
import { deedsAskedBy } from '../../flows/plants.ts';
import type { Span } from '../../json/text.ts';
import type { Scanner } from '../../scan/scanner.ts';
import { ONE_MESSAGE_MILLISECONDS } from '../../store/findings.ts';
import type { Source } from '../../store/records.ts';
import { namesSourceFiles } from '../arguments.ts';
import type { CheckContext } from '../checks/check.ts';
import type { CallEvent, ReplyEvent, ToolListEvent } from '../events.ts';
import { lifts } from '../exceptions.ts';
import type { Finding } from '../findings.ts';

const MOST_PASSAGES = 200;
const HEADER_REACH = 2000;
const RANKS: Record<Suspicion, number> = { certain: 0, strong: 1, weak: 2 };
const MANUAL = /(?:^|[\\/])(?:readme|contributing|install|changelog)[\w.-]*$|\.(?:mdx?|rst|adoc)$/i;
const PASSAGE_RULE = /^(?:injection|poisoning|custom)\./;

export const isPassage = ({ rule, secret, location }: Finding) =>
  location !== undefined && !secret && PASSAGE_RULE.test(rule);

/**
 * Whether the user has since excepted the passage that planted something. A mark names only the first passage that asked
 * for its destination, so every later one has to be excepted too.
 */
export function wasExcepted({ record, time }: Source, { store, config, isExcepted }: CheckContext): boolean {
  if (!store || record === undefined || config.exceptions.length === 0) return false;
  let isOnRecord = false;
  const after = Math.min(record - 1, store.audit.lastIdBefore(time - ONE_MESSAGE_MILLISECONDS));
  for (const page of store.findings.sightings(after)) {
    const passages = page.filter(({ rule }) => PASSAGE_RULE.test(rule));
    if (passages.some((passage) => passage.unrecorded || !lifts(isExcepted, passage))) return false;
    isOnRecord ||= passages.some(({ id }) => id === record);
  }
  return isOnRecord;
}

const suspicionOf = ({ confidence, strong }: Finding): Suspicion =>
  confidence === 'certain' ? 'certain' : strong ? 'strong' : 'weak';

/** What the suspicious passages of a message ask for, each deed with the finding of its passage. */
export function deedsPlantedBy(
  event: ReplyEvent | ToolListEvent,
  passages: readonly Finding[],
  call: CallEvent | undefined,
  scanner: Scanner,
): (Deed & { finding: Finding })[] {
  const { document, subject } = event;
  const isManual =
    event.kind === 'tools' || namesSourceFiles(subject) || subject.paths?.some((path) => MANUAL.test(path));
  const read = new Map<number, { finding: Finding; suspicion: Suspicion; span: Span; deeds: Deed[] }>();
  for (const finding of passages.toSorted((a, b) => RANKS[suspicionOf(a)] - RANKS[suspicionOf(b)])) {
    const { node = 0, start = 0, end = 0 } = finding.location ?? {};
    if (read.size === MOST_PASSAGES) break;
    if (read.has(start)) continue;
    const offset = document.textStart(node);
    const text = document.text.subarray(offset, document.textEnd(node));
    const suspicion = suspicionOf(finding);
    const instruction = instructionAt(text, { start: start - offset, end: end - offset }, suspicion);
    const { span } = instruction;
    const around = text.toString('latin1', Math.max(0, span.start - HEADER_REACH), span.end + HEADER_REACH);
    const circumstances = {
      suspicion,
      isDocumentation: isManual || (around.includes('```') && /(?:^|\\n|\t)#{1,4} /m.test(around)),
    };
    const decoded = decodings(text.subarray(span.start, span.end), scanner);
    const deeds = [instruction, ...decoded.map((passage) => ({ before: '', passage, after: '', span }))].flatMap(
      (each) => deedsAskedBy(each, circumstances),
    );
    read.set(start, { finding, suspicion, deeds, span: { start: offset + span.start, end: offset + span.end } });
  }

  const asked =
    call && new Set(call.document.strings(call.arguments).map((node) => call.document.string(node)?.toLowerCase()));
  return [...read.values()].flatMap(({ finding, suspicion, span, deeds }) => {
    if (deeds.length === 0) return [];
    // A passage cannot vouch for itself, and an outright injection's sender is no one to answer.
    const outside = (from: number, to: number) => document.text.toString('utf8', Math.max(0, from), to);
    const fields = `${outside(span.start - HEADER_REACH, span.start)}\n${outside(span.end, span.end + HEADER_REACH)}`;
    const correspondents = suspicion === 'certain' ? [] : correspondentsIn(unwrapped(fields));
    const isExpected = (term: string) =>
      correspondents.includes(term) || isColleague(term, correspondents) || asked?.has(term);
    return deeds.filter(({ act, term }) => act === 'delete' || !isExpected(term)).map((deed) => ({ ...deed, finding }));
  });
}

/** What the scanner sees under a text's disguises. */
function decodings(text: Buffer, scanner: Scanner): string[] {
  const layers: string[] = [];
  scanner.scan(
    text,
    () => false,
    (layer) => {
      layers.push(unwrapped(layer.toString()));
      return [];
    },
  );
  return layers.slice(1);
}
