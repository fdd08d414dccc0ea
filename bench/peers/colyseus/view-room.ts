import type { Client } from '@colyseus/core';
import { type MapSchema, type Schema, StateView } from '@colyseus/schema';
import type { Player } from './player.ts';
import { WalkRoom } from './walk-room.ts';
import type { Spot } from './walker.ts';

export interface ViewState<Entry> extends Schema {
  readonly players: MapSchema<Entry>;
}

/** Keeps an entry in the state for each player, and shows it to others through their StateView, but not to itself. */
export abstract class ViewRoom<Entry extends Schema> extends WalkRoom<Entry> {
  declare state: ViewState<Entry>;

  protected abstract createEntry(start: Spot): Entry;

  protected createSync(client: Client, start: Spot): Entry {
    const entry = this.createEntry(start);
    this.state.players.set(client.sessionId, entry);
    client.view = new StateView();
    return entry;
  }

  override onLeave(client: Client): void {
    super.onLeave(client);
    this.state.players.delete(client.sessionId);
  }

  show(viewer: Player<Entry>, other: Player<Entry>): void {
    viewer.client.view?.add(other.sync);
  }

  hide(viewer: Player<Entry>, other: Player<Entry>): void {
    viewer.client.view?.remove(other.sync);
  }
}
