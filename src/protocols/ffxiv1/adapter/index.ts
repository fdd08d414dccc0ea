import type { Listener } from '../../../contracts/adapter.ts';
import { Admissions } from './admissions.ts';
import { WorldEntry } from './entry.ts';
import { CharacterLobby, type LobbyOptions } from './lobby.ts';
import { createLobbyWire } from './lobby-wire.ts';
import { createWorldWire, type WorldSession } from './world-wire.ts';

export { createZoneCodec } from './zone-codec.ts';

/** One gateway's lobby and world listeners. The lobby grants the admissions that the world listener checks. */
export function createListeners(options: Omit<LobbyOptions, 'admissions'>): { lobby: Listener; world: Listener } {
  const { settings } = options;
  const admissions = new Admissions(1_000 * settings['auth.ticket_seconds'], () => performance.now());
  return {
    lobby: {
      name: 'ffxiv1_lobby',
      wire: createLobbyWire(settings),
      openLobby: (peer, session) => new CharacterLobby(peer, session, { ...options, admissions }),
    },
    world: {
      name: 'ffxiv1_world',
      wire: createWorldWire(settings),
      openLobby: (peer, session) => new WorldEntry(peer, session as WorldSession, admissions),
    },
  };
}
