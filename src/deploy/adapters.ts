// Every adapter, as the roles are handed them.

import type { Listener } from '../contracts/adapter.ts';
import type { ZoneCodecFactory } from '../engine/zone-codec.ts';
import * as aupacket from '../protocols/aupacket/adapter/index.ts';
import * as dfc from '../protocols/dfc/adapter/index.ts';
import * as ffxiv1 from '../protocols/ffxiv1/adapter/index.ts';
import type { PortName } from '../settings/ports.ts';
import type { Settings } from '../settings/schema.ts';

/** In the order of `Dialect`. */
export const ZONE_CODECS: readonly ZoneCodecFactory[] = [
  aupacket.createZoneCodec,
  aupacket.createZoneCodec32,
  dfc.createZoneCodec,
  ffxiv1.createZoneCodec,
  aupacket.createZoneCodecUtf8,
];

export type ListenerName = Exclude<PortName, 'http' | 'ffxiv1_http'>;

/** `portOf` gives the port that clients are to be sent to. A listener costs nothing until a client connects to it. */
export function createListeners(
  settings: Settings,
  portOf: (name: ListenerName) => number,
): Record<ListenerName, Listener> {
  const { lobby, world } = ffxiv1.createListeners({ settings, worldPort: () => portOf('ffxiv1_world') });
  return {
    ...aupacket.createListeners({ settings, worldPort: () => portOf('world') }),
    dfc: dfc.createListener(settings),
    ffxiv1_lobby: lobby,
    ffxiv1_world: world,
  };
}
