import type { Store } from '../store/store.ts';

const BLOCK = 4_096;

/** R-GROUP-1. Ids are reserved on disk a block at a time, well ahead, so that forming a party waits for no write. */
export class GroupIds {
  private readonly store: Store;
  private last: number;
  private reservedTo: number;
  private isReserving = false;

  private constructor(store: Store, reservedTo: number) {
    this.store = store;
    this.reservedTo = reservedTo;
    this.last = reservedTo - BLOCK;
  }

  static async open(store: Store): Promise<GroupIds> {
    return new GroupIds(store, await store.transaction(() => store.next('group', BLOCK)));
  }

  /** Returns undefined if the reserved ids have run out because the store cannot be written. */
  take(): number | undefined {
    if (this.reservedTo - this.last < BLOCK / 2 && !this.isReserving) void this.reserve();
    return this.last < this.reservedTo ? ++this.last : undefined;
  }

  private async reserve(): Promise<void> {
    const { store } = this;
    this.isReserving = true;
    // The store reports a failure itself.
    this.reservedTo = await store.transaction(() => store.next('group', BLOCK)).catch(() => this.reservedTo);
    this.isReserving = false;
  }
}
