import { GroupIds } from '../../roles/realm/social/group-ids.ts';
import { Store } from '../../roles/realm/store/store.ts';

/** What a realm needs from the disk before it can start. */
export interface RealmStore {
  readonly store: Store;
  readonly epoch: number;
  readonly groupIds: GroupIds;
}

export async function openRealmStore(dataFolder: string, clock: () => number): Promise<RealmStore> {
  const store = await Store.open(dataFolder, { clock });
  const epoch = await store.transaction(() => store.next('epoch'));
  return { store, epoch, groupIds: await GroupIds.open(store) };
}
