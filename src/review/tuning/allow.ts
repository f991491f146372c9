import { addExceptions } from '../../config/edit.ts';
import { UserError } from '../../config/errors.ts';
import type { Exception } from '../../config/schema.ts';
import { compileExceptions, lifts } from '../../guard/exceptions.ts';
import type { FindingRecord } from '../../store/findings.ts';
import type { Store } from '../../store/store.ts';
import { adviceFor, isNote } from './advice.ts';
import type { ApplyOptions } from './apply.ts';
import { Configs } from './configs.ts';
import { passageKey } from './groups.ts';
import { proposalsFor } from './proposals.ts';
import { onSamePassage } from './same-passage.ts';

/** What allowing one finding comes to. */
export interface Allowance {
  readonly file: string;
  /** The finding, and those of other rules on the same passage. */
  readonly findings: readonly FindingRecord[];
  /** Empty where the config lifts them already. */
  readonly exceptions: readonly Exception[];
  /** What else was found in the same message, and still stands. */
  readonly remaining: readonly FindingRecord[];
}

/** Writes nothing. `id` is a finding's, or that of a call in which just one passage was found. */
export async function allowanceFor(store: Store, id: number, options: ApplyOptions = {}): Promise<Allowance> {
  const finding = findingMeant(store, id);
  const configs = new Configs(options.config);
  const others = store.findings.beside(finding).filter((other) => !isNote(other));
  await configs.load([finding, ...others]);
  const obstacle = adviceFor(finding) ?? configs.problemOf(finding);
  if (obstacle) throw new UserError(`finding ${finding.id} (${finding.rule}) takes no exception: ${obstacle}`);

  const findings = distinct(onSamePassage(finding, others));
  // Widening is worth doing even for a passage that is already excepted.
  const isWidened = (options.scope ?? 'passage') !== 'passage';
  const exceptions = proposalsFor(
    findings.filter((each) => isWidened || !configs.lifts(each)),
    options,
  );
  const isExcepted = compileExceptions(exceptions);
  const remaining = distinct(others.filter((other) => !configs.lifts(other) && !lifts(isExcepted, other)));
  return { file: configs.fileOf(finding), findings, exceptions, remaining };
}

/** In what it returns, `exceptions` are those that it added. */
export async function allowFinding(store: Store, id: number, options: ApplyOptions = {}): Promise<Allowance> {
  const allowance = await allowanceFor(store, id, options);
  const { file, exceptions } = allowance;
  return exceptions.length === 0 ? allowance : { ...allowance, exceptions: await addExceptions(file, exceptions) };
}

function findingMeant({ audit, findings }: Store, id: number): FindingRecord {
  const record = audit.get(id);
  if (!record) throw new UserError(`there is no record ${id}; \`sluice tune\` lists the findings`);
  if (record.kind === 'finding') return record as FindingRecord;
  if (record.kind === 'approval') {
    const question = audit.get(record.question ?? id) ?? record;
    const asked = findings.askedIn(question);
    const forGood = asked ? `, and \`sluice allow ${asked.id}\` stops Sluice from asking again` : '';
    throw new UserError(
      `${question.id} is a question: \`sluice approve ${question.id}\` lets it through once${forGood}`,
    );
  }
  const call = record.kind === 'call' ? id : record.call;
  const found = distinct(call === undefined ? [] : findings.ofCall(call).filter((each) => !isNote(each)));
  if (found.length === 0) throw new UserError(`record ${id} (${record.kind}) has no finding to allow`);
  if (onSamePassage(found[0], found).length === found.length) return found[0];
  const lines = found.map((each) => `  sluice allow ${each.id}  (${each.rule} at ${each.place})`);
  throw new UserError([`call ${call} has several findings; run the one that you mean:`, ...lines].join('\n'));
}

function distinct(findings: readonly FindingRecord[]): FindingRecord[] {
  const seen = new Set<string>();
  return findings.filter((finding) => {
    const key = `${finding.rule} ${passageKey(finding)}`;
    return !seen.has(key) && seen.add(key);
  });
}
