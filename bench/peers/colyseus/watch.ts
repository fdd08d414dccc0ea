// What a bot that decodes everything knows of the players round it.
import type { Schema } from '@colyseus/schema';
import { Callbacks, type Room } from '@colyseus/sdk';
import { decodeEvents, EVENTS, Kind } from './events.ts';
import type { ViewState } from './view-room.ts';

/** Everyone in view, and whether they were heard to move since they came into it. */
export type Sight = Map<string | number, boolean>;

export function watchState(room: Room<unknown, ViewState<Schema>>): Sight {
  const sight: Sight = new Map();
  const callbacks = Callbacks.get(room);
  callbacks.onAdd('players', (entry, id) => {
    // The fields that an entry arrives with are reported as a change too.
    const onArrival = JSON.stringify(entry);
    sight.set(id, false);
    callbacks.onChange(entry, () => {
      if (sight.get(id) === false) sight.set(id, JSON.stringify(entry) !== onArrival);
    });
  });
  callbacks.onRemove('players', (_entry, id) => sight.delete(id));
  return sight;
}

export function watchMessages(room: Room): Sight {
  const sight: Sight = new Map();
  room.onMessage(EVENTS, (message: Uint8Array) => {
    for (const { kind, id } of decodeEvents(message)) {
      if (sight.has(id) === (kind === Kind.appeared)) throw new Error(`An event for player ${id} is out of order.`);
      if (kind === Kind.vanished) sight.delete(id);
      else sight.set(id, kind === Kind.moved);
    }
  });
  return sight;
}
