import { Store } from '../store/store.ts';
import { complain, print } from './terminal.ts';

export function setLocked(locked: boolean): void {
  const store = new Store();
  try {
    store.setLocked(locked);
  } catch (error) {
    if (store.isLocked !== locked) throw error;
    complain(`not recorded: ${(error as Error).message}`);
  }
  print(
    locked
      ? 'Locked. Every gateway of yours refuses calls until `sluice unlock`.'
      : 'Unlocked. Calls go through again.',
  );
}
