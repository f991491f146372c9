import { hash } from 'node:crypto';
import { setImmediate as turn } from 'node:timers/promises';
import { UserError } from '../../config/errors.ts';
import { HIDDEN } from '../../guard/redactor.ts';
import type { FindingRecord, Sighting } from '../../store/findings.ts';
import type { Store } from '../../store/store.ts';
import { actionOf, adviceFor, isNote } from './advice.ts';
import { Configs } from './configs.ts';
import { type Forecast, Forecaster } from './forecast.ts';

/** The first finding of one passage, with `count` for how often that passage was found. */
export type Passage = FindingRecord;

/** The findings of one rule, server, tool and config that no exception lifts. */
export interface Group {
  /** Stands for `passages` and no others, whatever is recorded later. */
  readonly id: string;
  readonly rule: string;
  readonly title: string;
  readonly server: string | null;
  readonly tool: string | null;
  /** The config that its exceptions go into. */
  readonly file: string;
  /** The gravest thing that was done, or would have been. */
  readonly action: string;
  /** Whether all of it was only logged. */
  readonly wasLogged: boolean;
  readonly count: number;
  readonly lastTime: number;
  /** The oldest few. Show every one of them, since applying the group excepts them all. */
  readonly passages: readonly Passage[];
  /** How many findings are in further passages. They come up when these have been excepted. */
  readonly further: number;
  /** Set where it cannot be applied: what to do instead. */
  readonly advice?: string;
}

export interface Survey {
  /** The gravest first, then the most frequent, then those that cannot be applied. */
  readonly groups: readonly Group[];
  readonly forecast: Forecast;
  /** How many findings were left out because an exception now lifts them. */
  readonly excepted: number;
  /** Excepted findings whose message had further passages, which were not recorded and still stand. */
  readonly cutShort: readonly Sighting[];
}

export interface SurveyOptions {
  readonly since?: number;
  /** The config to go by and to edit, in place of the one that each finding was made under. */
  readonly config?: string;
}

interface Tally {
  readonly passages: Map<string, { id: number; count: number }>;
  last: Sighting;
  action: string;
  wasLogged: boolean;
  count: number;
}

const MOST_PASSAGES = 10;
const GRAVITY = ['block', 'ask', 'strip', 'restore', 'mask', 'mark'];

/** With no fingerprint, the files are all that tells one finding from another. */
export const passageKey = ({ fingerprint, paths }: Sighting) => fingerprint ?? JSON.stringify(paths ?? []);

export async function survey(store: Store, { since = 0, config }: SurveyOptions = {}): Promise<Survey> {
  const after = since > 0 ? store.audit.lastIdBefore(since) : 0;
  const { groups, ...rest } = await gather(store, new Configs(config), after);
  const rank = ({ advice, action }: Group) => (advice ? GRAVITY.length : GRAVITY.indexOf(action));
  return { ...rest, groups: groups.sort((a, b) => rank(a) - rank(b) || b.count - a.count) };
}

/** The group as it was when it was shown under this id, or `undefined` if it has been applied. */
export async function groupById(store: Store, written: string, config?: string): Promise<Group | undefined> {
  const id = written.trim().toLowerCase();
  if (/^\d+$/.test(id)) throw new UserError(`${id} is not a group's id; for one finding, run \`sluice allow ${id}\``);
  const first = store.audit.get(Number(/^(\d{1,15})-[0-9a-f]{4}$/.exec(id)?.[1] ?? 0)) as FindingRecord | undefined;
  if (first?.kind !== 'finding') throw new UserError(`there is no group ${id}; \`sluice tune\` lists them`);
  const configs = new Configs(config);
  await configs.load([first]);
  if (configs.lifts(first)) return undefined;
  const { groups } = await gather(store, configs, first.id - 1, first.rule);
  const group = groups.find(({ passages }) => passages[0].id === first.id);
  // Later passages can only have joined at the end.
  const shown = group?.passages.map((_, index, all) => all.slice(0, index + 1)).find((some) => idOf(some) === id);
  if (!group || !shown)
    throw new UserError(`group ${id} is mistyped, or its config's exceptions have changed; run \`sluice tune\` again`);
  return { ...group, id, passages: shown, further: group.count - countOf(shown) };
}

/** A title may name the variable or the destination, which is then what tells a false alarm from a leak. */
export const hasSeveralTitles = (passages: readonly Passage[]) =>
  passages.some(({ title }) => title !== passages[0].title);

const countOf = (passages: readonly Passage[]) => passages.reduce((sum, { count }) => sum + count, 0);

const idOf = (passages: readonly Passage[]) =>
  `${passages[0].id}-${hash('sha256', passages.map((passage) => passage.hash).join()).slice(0, 4)}`;

async function gather(store: Store, configs: Configs, after: number, onlyRule?: string) {
  const tallies = new Map<string, Tally>();
  const forecaster = new Forecaster();
  const isSettled = settledTest(store);
  const cutShort = new Map<string, Sighting>();
  let excepted = 0;
  for (const page of store.findings.sightings(after, onlyRule)) {
    await configs.load(page);
    for (const finding of page) {
      if (isNote(finding) || isSettled(finding)) continue;
      const key = [configs.fileOf(finding), finding.rule, finding.server, finding.tool].join('\0');
      // When the same files pass again, what was left out is recorded.
      if (cutShort.size > 0) cutShort.delete(`${key}\0${finding.paths}`);
      if (configs.lifts(finding)) {
        const left =
          finding.unrecorded && !configs.lifts({ ...finding, fingerprint: undefined }) ? finding.unrecorded : 0;
        if (left > 0) cutShort.set(`${key}\0${finding.paths}`, finding);
        excepted += finding.count - left;
        continue;
      }
      forecaster.add(finding);
      tallies.set(key, tallied(tallies.get(key), finding));
    }
    // A server that surveys must go on answering.
    await turn();
  }
  const groups = [...tallies.values()].flatMap((tally) => groupOf(tally, store, configs) ?? []);
  return { groups, forecast: forecaster.result(), excepted, cutShort: [...cutShort.values()] };
}

/** The lock is no alarm, and a change of definition is over once it has been approved or undone. */
function settledTest(store: Store): (finding: Sighting) => boolean {
  const changed = store.pins.all().filter(({ offered }) => offered !== null);
  return ({ rule, server, tool }) =>
    rule === 'lock' ||
    (rule === 'pin.changed' &&
      !changed.some((pin) => pin.server === server && (pin.tool === tool || tool === null || tool === HIDDEN)));
}

function tallied(earlier: Tally | undefined, finding: Sighting): Tally {
  const action = actionOf(finding);
  const tally = earlier ?? { passages: new Map(), last: finding, action, wasLogged: true, count: 0 };
  tally.last = finding;
  tally.count += finding.count;
  tally.wasLogged &&= finding.would !== undefined;
  if (GRAVITY.indexOf(action) < GRAVITY.indexOf(tally.action)) tally.action = action;
  const key = passageKey(finding);
  const passage = tally.passages.get(key);
  if (passage) passage.count += finding.count;
  else if (tally.passages.size < MOST_PASSAGES) tally.passages.set(key, { id: finding.id, count: finding.count });
  return tally;
}

function groupOf({ passages: firsts, last, ...totals }: Tally, store: Store, configs: Configs): Group | undefined {
  const passages = [...firsts.values()].flatMap(({ id, count }) => {
    // It may have been pruned meanwhile.
    const record = store.audit.get(id) as FindingRecord | undefined;
    return record ? [{ ...record, count }] : [];
  });
  if (passages.length === 0) return undefined;
  const [{ rule, title = '', server, tool }] = passages;
  return {
    id: idOf(passages),
    rule,
    title: hasSeveralTitles(passages) ? `${title}; the others differ` : title,
    server,
    tool,
    file: configs.fileOf(last),
    ...totals,
    lastTime: last.time,
    passages,
    further: totals.count - countOf(passages),
    advice: adviceFor(last) ?? configs.problemOf(last),
  };
}
