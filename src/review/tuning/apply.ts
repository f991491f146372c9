import { addExceptions } from '../../config/edit.ts';
import { UserError } from '../../config/errors.ts';
import type { Exception } from '../../config/schema.ts';
import type { Store } from '../../store/store.ts';
import { type Group, groupById } from './groups.ts';
import { type Choice, proposalsFor } from './proposals.ts';

export interface ApplyOptions extends Choice {
  /** The config to edit, in place of the one that the findings were made under. */
  readonly config?: string;
}

export interface Applied {
  readonly id: string;
  /** Missing where the group had been applied before. */
  readonly group?: Group;
  readonly added: readonly Exception[];
}

/** Excepts the passages that these ids were shown with. If one id is wrong, nothing is written. */
export async function applyGroups(
  store: Store,
  ids: readonly string[],
  options: ApplyOptions = {},
): Promise<Applied[]> {
  const plans = [];
  for (const id of new Set(ids)) {
    const group = await groupById(store, id, options.config);
    if (group?.advice) throw new UserError(`group ${id} takes no exception: ${group.advice}`);
    plans.push({ id, group, exceptions: proposalsFor(group?.passages ?? [], options) });
  }
  const applied: Applied[] = [];
  for (const { id, group, exceptions } of plans)
    applied.push({ id, group, added: group ? await addExceptions(group.file, exceptions) : [] });
  return applied;
}
