import type { Listener } from '../../../contracts/adapter.ts';
import type { Settings } from '../../../settings/schema.ts';
import { Admissions } from './admissions.ts';
import { WorldEntry } from './entry.ts';
import { CharacterLobby } from './lobby.ts';
import { createLobbyWire } from './lobby-wire.ts';
import { createWorldWire, type WorldSession } from './world-wire.ts';

export { createZoneCodec } from './zone-codec.ts';

export interface ListenerOptions {
  readonly settings: Settings;
  readonly worldPort: () => number;
}

/** One gateway's lobby and world listeners. The lobby grants the admissions that the world listener checks. */
export function createListeners({ settings, worldPort }: ListenerOptions): { lobby: Listener; world: Listener } {
  const admissions = new Admissions(1_000 * settings['auth.ticket_seconds'], () => performance.now());
  return {
    lobby: {
      name: 'ffxiv1_lobby',
      wire: createLobbyWire(settings),
      openLobby: (peer, session) => new CharacterLobby(peer, session, { settings, admissions, worldPort }),
    },
    world: {
      name: 'ffxiv1_world',
      wire: createWorldWire(settings),
      openLobby: (peer, session) => new WorldEntry(peer, session as WorldSession, admissions),
    },
  };
}
