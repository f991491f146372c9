import { structuredPatch } from 'diff';
import { UserError } from '../config/errors.ts';
import type { Pin, PinStatus } from '../store/pin-table.ts';
import type { Store } from '../store/store.ts';
import { canonical, fingerprintOf } from './canonical.ts';
import { recordPin } from './compare.ts';

export const STATUS_MEANINGS: Record<PinStatus, string> = {
  pinned: 'as pinned',
  changed: 'changed, and scans clean; calls go on',
  flagged: 'changed, and the new text looks like an attack; calls are refused unless the config only warns',
  breaking: 'changed, and the pinned arguments no longer fit; calls are refused unless the config only warns',
  held: 'waits for approval; calls are refused unless the config only warns',
};

export type Change = Pin & { readonly offered: string };

export const isChange = (pin: Pin): pin is Change => pin.offered !== null;

// Past this, finding the shortest diff takes too long, and the whole of both is shown.
const MOST_EDITS = 2000;

/** The pins of a server, by its label or its identity, or of one of its tools. */
export function selectPins(store: Store, server?: string, tool?: string): Pin[] {
  const ofServer = store.pins
    .all()
    .filter((pin) => server === undefined || pin.server === server || pin.identity === server);
  const pins = ofServer.filter((pin) => tool === undefined || pin.tool === tool);
  if (server === undefined || pins.length > 0) return pins;
  const unknown = ofServer.length > 0 ? `${server} has no pinned tool called ${tool}` : `no server is called ${server}`;
  throw new UserError(`${unknown}; \`sluice pins list\` shows what is pinned`);
}

/** Lines that start with `-`, `+` or a space, and `…` for what is left out. They are outside text. */
export function diffOf({ pinned, offered }: Change): string[] {
  // A description's own lines are compared one by one.
  const [before, after] = [pinned, offered].map((text) =>
    text === null
      ? ''
      : `${canonical(text, 2).replace(/\\./g, (escaped) => (escaped === '\\n' ? '\\n\n    ' : escaped))}\n`,
  );
  const patch = structuredPatch('', '', before, after, '', '', { context: 3, maxEditLength: MOST_EDITS });
  const marked = (sign: string, text: string) =>
    text
      .split('\n')
      .slice(0, -1)
      .map((line) => sign + line);
  if (!patch) return marked('-', before).concat(marked('+', after));
  return patch.hunks.flatMap(({ lines }, index) => (index > 0 ? ['…', ...lines] : lines));
}

/** Notes which version a person has seen, so that their approval cannot fall on a later one. */
export function markShown(store: Store, change: Change): void {
  store.database.transaction(() => {
    const pin = store.pins.get(change.identity, change.tool);
    if (pin) store.pins.put({ ...pin, shown: fingerprintOf(change.offered) });
  });
}

/** Pins the offer that has this fingerprint, and no other. */
export function approveChange(
  store: Store,
  { identity, tool }: Pick<Pin, 'identity' | 'tool'>,
  fingerprint: string,
  by: string,
): void {
  store.database.transaction(() => {
    const pin = store.pins.get(identity, tool);
    if (!pin || !isChange(pin)) throw new UserError(`${tool} has no change that waits for approval`);
    if (fingerprintOf(pin.offered) !== fingerprint)
      throw new UserError(`${tool} is no longer the version that you saw; review it again with \`sluice pins diff\``);
    store.pins.put({
      ...pin,
      pinned: pin.offered,
      approved: 1,
      offered: null,
      status: 'pinned',
      shown: null,
      time: Date.now(),
    });
    recordPin(store, pin, 'approved', { fingerprint, by });
  });
}

export function forgetPins(store: Store, pins: readonly Pin[]): void {
  store.database.transaction(() => {
    for (const pin of pins) {
      store.pins.remove(pin);
      recordPin(store, pin, 'forgotten');
    }
  });
}
