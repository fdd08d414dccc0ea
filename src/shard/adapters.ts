// Every adapter, as the roles are handed them.
import * as aupacket from '../adapters/aupacket/index.ts';
import * as dfc from '../adapters/dfc/index.ts';
import * as ffxiv1 from '../adapters/ffxiv1/index.ts';
import type { PlayMaker } from '../engine/play.ts';
import type { Door } from '../messages/adapter.ts';
import type { PortName } from '../settings/ports.ts';
import type { Settings } from '../settings/schema.ts';

/** In the order of `Dialect`. */
export const PLAYS: readonly PlayMaker[] = [
  aupacket.createPlay,
  aupacket.createPlay32,
  dfc.createPlay,
  ffxiv1.createPlay,
  aupacket.createPlayUtf8,
];

export type DoorName = Exclude<PortName, 'http' | 'ffxiv1_http'>;

/** `portOf` gives the port that clients are to be sent to. A door costs nothing until a client comes through it. */
export function createDoors(settings: Settings, portOf: (name: DoorName) => number): Record<DoorName, Door> {
  const { lobby, world } = ffxiv1.createDoors({ settings, worldPort: () => portOf('ffxiv1_world') });
  return {
    ...aupacket.createDoors({ settings, worldPort: () => portOf('world') }),
    dfc: dfc.createDoor(settings),
    ffxiv1_lobby: lobby,
    ffxiv1_world: world,
  };
}
