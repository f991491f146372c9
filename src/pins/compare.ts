import { INSTRUCTIONS, type Pin, type PinStatus } from '../store/pin-table.ts';
import type { Store } from '../store/store.ts';
import { areSame, differOnlyInDates, fingerprintOf } from './canonical.ts';
import { argumentsFit } from './fit.ts';

/** A definition as a server gives it now. */
export interface Offer {
  readonly tool: string;
  readonly definition: string;
  /** Whether the scanner would withhold it. */
  readonly isFlagged: boolean;
  /** Whether the user has excepted its changes. */
  readonly isTrusted: boolean;
}

export interface Listing {
  readonly identity: string;
  readonly server: string;
  readonly offers: readonly Offer[];
  /** Whether every change and every new tool waits for a person. */
  readonly holdsChanges: boolean;
  /** Whether this is a further page of the first list that the server ever gave. */
  readonly continuesFirstSight: boolean;
}

export interface Comparison {
  /** The pin as it now stands. A flagged tool that was never pinned has none. */
  readonly pin?: Pin;
  /** Set for a tool that was pinned just now, on a server that was known before. */
  readonly isNew?: boolean;
  /** Another server that had a tool of this name first. */
  readonly shadows?: string;
}

const BLANK = { pinned: null, approved: 0, offered: null, status: 'pinned', shown: null } as const;

/** Holds each offer against its pin, and stores and records what is new. */
export function compareWithPins(store: Store, listing: Listing): { isFirstSight: boolean; comparisons: Comparison[] } {
  const { identity, server, offers, holdsChanges } = listing;
  return store.database.transaction(() => {
    const pins = new Map(store.pins.ofServer(identity).map((pin) => [pin.tool, pin]));
    const isFirstSight = listing.continuesFirstSight || [...pins.keys()].every((tool) => tool === INSTRUCTIONS);
    const pinnedNow: string[] = [];
    const listed = new Set<string>();

    const comparisons = offers.map((offer): Comparison => {
      const { tool, definition } = offer;
      const before = pins.get(tool);
      const isRepeated = listed.size === listed.add(tool).size;
      if (!before?.pinned && offer.isFlagged) return {};
      const isExpected = isFirstSight || tool === INSTRUCTIONS;
      const status = statusOf(before?.pinned, offer, holdsChanges, isExpected);
      // A name that is listed twice cannot clear its own change.
      if (before && status === 'same' && (before.offered === null || isRepeated)) return { pin: before };
      if (before?.offered && before.status === status && areSame(before.offered, definition)) return { pin: before };

      const pin: Pin = {
        ...(before ?? BLANK),
        identity,
        server,
        tool,
        time: Date.now(),
        ...changes(status, definition),
      };
      store.pins.put(pin);
      pins.set(tool, pin);
      if (status === 'pinned' && !before?.pinned) {
        pinnedNow.push(tool);
        return { pin, isNew: !isExpected, shadows: tool === INSTRUCTIONS ? undefined : store.pins.otherOwner(pin) };
      }
      const verdict = status === 'same' ? 'reverted' : status === 'pinned' ? 'updated' : status;
      recordPin(store, pin, verdict, { fingerprint: fingerprintOf(definition) });
      return { pin };
    });

    if (pinnedNow.length > 0)
      store.chain.append({
        kind: 'pin',
        server,
        verdict: 'pinned',
        count: pinnedNow.length,
        detail: { identity, tools: pinnedNow },
      });
    return { isFirstSight, comparisons };
  });
}

export function recordPin(store: Store, { identity, server, tool }: Pin, verdict: string, detail = {}): void {
  store.chain.append({ kind: 'pin', server, tool, verdict, detail: { identity, ...detail } });
}

function statusOf(
  pinned: string | null | undefined,
  offer: Offer,
  holdsChanges: boolean,
  isExpected: boolean,
): PinStatus | 'same' {
  const { tool, definition, isFlagged, isTrusted } = offer;
  if (!pinned) return holdsChanges && !isExpected && !isTrusted ? 'held' : 'pinned';
  if (areSame(pinned, definition)) return 'same';
  if (isFlagged) return 'flagged';
  if (isTrusted || differOnlyInDates(pinned, definition)) return 'pinned';
  if (tool !== INSTRUCTIONS && !argumentsFit(pinned, definition)) return 'breaking';
  return holdsChanges ? 'held' : 'changed';
}

function changes(status: PinStatus | 'same', definition: string): Partial<Pin> {
  if (status === 'same') return { status: 'pinned', offered: null };
  if (status === 'pinned') return { status, pinned: definition, approved: 0, offered: null };
  return { status, offered: definition };
}
