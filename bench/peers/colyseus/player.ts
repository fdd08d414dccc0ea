import type { Client } from '@colyseus/core';
import { type Spot, Walker } from './walker.ts';

/** A plain object, so that the simulation does not pay for Schema's accessors. */
export class Player<Sync> extends Walker {
  readonly id: number;
  readonly client: Client;
  /** What the room's style keeps for this player. */
  readonly sync: Sync;
  /** Sight is mutual, so these are also the players who see this one. */
  readonly seen: Player<Sync>[] = [];
  cell = -1;
  lastScanSeenIn = 0;

  constructor(id: number, client: Client, start: Spot, sync: Sync) {
    super(start);
    this.id = id;
    this.client = client;
    this.sync = sync;
  }
}
