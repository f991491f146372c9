import { hash } from 'node:crypto';
import type { Config } from '../config/schema.ts';
import type { Memory } from '../flows/memory.ts';
import { StoreError } from '../store/database.ts';

const LIFETIMES = 30;

/**
 * The tools' definitions in which a scan has found nothing. A server lists the same ones at every start, and scanning
 * them would be much of what Sluice adds to it. Each is known only to this build with these patterns of the user's own.
 */
export class CleanDefinitions {
  private readonly judge: string;

  constructor(
    private readonly memory: Memory | undefined,
    config: Config,
  ) {
    // Read now: by the first list, an upgrade may have put another build's digest in its place.
    this.judge = `${require('#built/digest.json')}${JSON.stringify(config.response_scanning.patterns)}`;
  }

  /** Gives what `scan` finds in each definition that is not known to be clean. */
  scanUnknown<Found>(definitions: readonly Buffer[], scan: (index: number) => Found[]): Found[] {
    const { memory, judge } = this;
    if (!memory) return definitions.flatMap((_, index) => scan(index));
    const keys = definitions.map((bytes) => memory.print('clean', judge + hash('sha256', bytes)));
    const known = new Set(ifStoreWorks(() => memory.marks.find('clean', keys))?.map(({ key }) => key));
    const found = keys.map((key, index) => (known.has(key) ? [] : scan(index)));
    const clean = keys.filter((key, index) => found[index].length === 0 && !known.has(key));
    ifStoreWorks(() => memory.marks.add(clean.map((key) => memory.mark('clean', key, undefined, LIFETIMES))));
    return found.flat();
  }
}

// The scan needs no store, and the pins report its failure.
function ifStoreWorks<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof StoreError) return undefined;
    throw error;
  }
}
