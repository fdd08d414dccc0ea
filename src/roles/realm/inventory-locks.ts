// Lets the realm edit the stored gold and items of characters who are in play, in any zones, in one transaction.
import type { CharacterState } from '../../contracts/characters.ts';
import type { SendOrder } from '../../contracts/orders.ts';
import type { Save } from '../../contracts/realm.ts';
import { Mutex } from './mutex.ts';
import { loadState } from './roster.ts';
import type { Store } from './store/store.ts';

/**
 * A zone locks a character's inventory, and saves it with the lock's name. From then on the stored gold and items count,
 * and not the zone's, until the zone is sent them. The store decides all of this, so any process may die at any point.
 */
export class InventoryLocks {
  private readonly store: Store;
  private readonly order: SendOrder;
  /** The edits under way, by character id. */
  private readonly edits = new Map<number, { readonly lock: string; readonly stopWaiting: () => void }>();
  private readonly mutex = new Mutex();

  constructor(store: Store, order: SendOrder) {
    this.store = store;
    this.order = order;
  }

  /** Resolves to whether the character is saved as locked. Call `release` in either case. */
  async acquire(playerId: number, lock: string): Promise<boolean> {
    const saved = new Promise<void>((stopWaiting) => this.edits.set(playerId, { lock, stopWaiting }));
    if ((await this.order({ kind: 'lock', playerId, lock })) !== 'done') return false;
    await saved;
    return loadState(this.store, playerId).lock === lock;
  }

  /** Resolves once the zone has the stored gold and items. */
  async release(playerId: number): Promise<void> {
    this.edits.delete(playerId);
    const { lock, gold, items } = loadState(this.store, playerId);
    if (lock !== undefined) await this.order({ kind: 'unlock', playerId, lock, gold, items });
  }

  /** The save that `acquire` waits for may never come. */
  stopWaiting(id: number): void {
    this.edits.get(id)?.stopWaiting();
  }

  /** Edits and locked characters' saves read the store before they write to it, so they take turns. */
  inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.mutex.take('', work);
  }

  /** What to store for a save. */
  merge({ id, state }: Save): CharacterState {
    const stored = state.lock === undefined ? undefined : loadState(this.store, id);
    return stored && stored.lock === state.lock ? { ...state, gold: stored.gold, items: stored.items } : state;
  }

  noteSaved({ id, state: { lock } }: Save): void {
    const edit = this.edits.get(id);
    if (lock !== undefined && !edit) void this.release(id);
    else if (edit?.lock === lock) edit?.stopWaiting();
  }

  /** A character stays locked only if it changes zones during an edit. */
  stateForAdmission(id: number): CharacterState {
    const state = loadState(this.store, id);
    return state.lock === undefined || state.lock === this.edits.get(id)?.lock ? state : { ...state, lock: undefined };
  }
}
